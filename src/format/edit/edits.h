#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>
#include "format/make/builder.h"
#include "format/sizes.h"
#include "input/inputs.h"

namespace refute::format {

// An input with edits that need not be legal. Rebuilding it takes each value as far as the rules
// allow, so an edit only has to say what it wants: the builder repairs the counts, bounds and sums.
class Guide {
 public:
  explicit Guide(Instance values) : values_(std::move(values)) {}

  Instance& values() { return values_; }
  const Instance& values() const { return values_; }

  // The rows that a span is to have, in order. If it needs more, they repeat.
  std::vector<int> rows(int scope, int parent_row) const;
  void set_rows(int scope, int parent_row, std::vector<int> rows) {
    rows_[{scope, parent_row}] = std::move(rows);
  }

  std::optional<Legal> rebuilt(std::size_t max_values) const;

 private:
  Instance values_;
  std::map<std::pair<int, int>, std::vector<int>> rows_;
};

// The filter may be empty. What it gives has to fit the format.
std::optional<Legal> filtered(std::optional<Legal> legal, const Shrinker::Filter& filter);

// A number or a text in one row. As a size it is a dimension of the input: the number of tests,
// elements, rows, columns or vertices, or a text's length.
struct Place {
  int variable;
  int row;
};

// What becomes of the values that name one of the things that are cut.
enum class IndexRepair : std::uint8_t {
  clamp,     // They stay, as far as their bounds allow.
  renumber,  // They follow what they name. An edge at a cut vertex is contracted.
  drop,      // The same, but a row that names a cut thing goes too.
};

// Without `count` of the dimension's things, from the one at index `first`: in every array, repeat
// and text whose length depends on it.
Guide without(const Instance& instance, Place dimension, int first, int count, IndexRepair repair);

// One small random change, repaired to be legal; nothing if that fails.
std::optional<Legal> mutant_of(const Instance& instance, Random& random,
                               std::span<const std::int64_t> hints = {});

// A few legal inputs for each of the format's symmetries. Inputs of one shape are changed alike.
std::vector<Twin> twins_of(const Instance& instance);

// The first rows of each written number, up to a few dozen in all.
std::vector<Place> leading_numbers(const Instance& instance);

std::optional<Legal> with_number(const Instance& instance, Place place, Wide value);

// As InputScaler::size_of().
std::int64_t size_of(const Instance& instance);

// With all its sizes scaled alike. What gets shorter is cut off, and what gets longer repeats.
std::optional<Legal> scaled_to(const Instance& instance, std::int64_t size);

}  // namespace refute::format
