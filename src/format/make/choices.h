#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "format/solver.h"

namespace refute::format {

// What the builder asks whenever the rules leave it a choice. Generating, listing the tiniest
// inputs, shrinking and mutating differ only in their answers.
class Choices {
 public:
  virtual ~Choices() = default;

  // How often the builder may ask again after an answer that led nowhere.
  virtual int attempts() const { return 1; }
  // Whether to give up once free values are hard to find, since a smaller input will do.
  virtual bool gives_up_on_collisions() const { return false; }
  // Whether an illegal number is moved to the nearest legal one. Otherwise it is a dead end.
  virtual bool takes_nearest() const { return true; }

  // The scope's rows are about to be made. The solver has the ranges that hold in all of them.
  virtual void start_span(int /*scope*/, int /*rows*/, Solver& /*solver*/) {}
  virtual void start_row(int /*scope*/, int /*index*/, int /*attempt*/) {}
  // True if the numbers that it will give for this span have the property already.
  virtual bool has_planned(const Property& /*property*/) const { return false; }
  // The numbers that it would like for the whole span, if it has planned them. Otherwise empty.
  virtual std::span<const std::int64_t> plan(int /*variable*/) const { return {}; }
  // The one for the current row, unless that has failed already.
  virtual std::optional<Wide> planned_number(int /*variable*/) const { return std::nullopt; }
  // The same, but only if a property depends on the plan. The row's other values then adapt to it.
  virtual std::optional<Wide> required_number(int /*variable*/) const { return std::nullopt; }

  // A value in the range; for a text, one of its pattern's counts.
  virtual Wide number(int variable, Range range) = 0;
  // Which part of `allowed` this row's term should keep to, if `rows` rows with terms in `term`
  // have to add up to `rest`.
  virtual Range share(Range allowed, Range /*term*/, Range /*rest*/, Wide /*rows*/) {
    return allowed;
  }

  // A text to take as it is, if it is legal.
  virtual const std::string* known_text(int /*variable*/) { return nullptr; }
  virtual char symbol(int /*variable*/, std::size_t /*place*/, std::string_view symbols) {
    return symbols[index(symbols.size())];
  }
  // From 0 to count - 1, for whatever has no style: a pattern's branch, a place in a text.
  virtual std::size_t index(std::size_t count) {
    return static_cast<std::size_t>(number(none, {0, Wide{count} - 1}));
  }
};

}  // namespace refute::format
