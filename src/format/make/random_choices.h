#pragma once

#include <vector>

#include "format/make/choices.h"
#include "format/make/graph_shapes.h"
#include "format/make/styles.h"

namespace refute::format {

struct Extent {
  int size = 1;          // The longest that an array, a text or a repeat should be.
  Wide room = 1;         // About how many values the whole input should have at most.
  Wide reach = 1;        // How far from 0, or from its nearest bound, a value should be at most.
  bool is_full = false;  // Every size goes as far as these allow.
};

// Gives each variable a style for the whole input, and plans a span's columns before its rows are
// built.
class RandomChoices : public Choices {
 public:
  RandomChoices(const Format& format, const Extent& extent, Random& random);

  int attempts() const override { return 30; }
  void start_span(int scope, int rows, Solver& solver) override;
  void start_row(int scope, int index, int attempt) override;
  bool has_planned(const Property& property) const override;
  std::span<const std::int64_t> plan(int variable) const override {
    return columns_[variable].plan;
  }
  std::optional<Wide> planned_number(int variable) const override;
  std::optional<Wide> required_number(int variable) const override;
  Wide number(int variable, Range range) override;
  Range share(Range allowed, Range term, Range rest, Wide rows) override;
  char symbol(int variable, std::size_t place, std::string_view symbols) override;
  std::size_t index(std::size_t count) override { return random_.below(static_cast<int>(count)); }

 protected:
  virtual std::vector<std::int64_t> values_for(int variable, Range range, int rows,
                                               bool are_distinct);
  // `last_end` is the later of the two variables that the edges are for.
  virtual std::vector<Edge> edges_for(const GraphRequest& request, int last_end);

  // Only the count of a repeat for which the format gives none has such a limit.
  Wide most_rows_for(int variable) const;

  const Format& format_;
  Random& random_;
  std::vector<int> row_index_;  // By scope.
  std::vector<int> attempt_;    // By scope.

 private:
  struct Column {
    ValueStyle values;
    TextStyle text;
    std::vector<std::int64_t> plan;  // For the current span. It may be empty.
    Wide grain = 1;  // Its decimals are multiples of this, so that some are as short as 7.5.
    bool has_property = false;  // The plan was made for one.
  };

  void plan_column(int variable, int rows, Range range);
  void plan_tuples(const Property& property, int rows, Solver& solver);
  void plan_graph(const Property& property, int rows, Solver& solver);
  Wide size(int variable, Range range);
  // The quotient, rounded up with a chance that is its fraction.
  Wide rounded_at_random(Wide dividend, Wide divisor);

  Extent extent_;
  Echoes echoes_;
  std::vector<Column> columns_;    // By variable.
  std::vector<Wide> room_in_row_;  // By scope.
};

}  // namespace refute::format
