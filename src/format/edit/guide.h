#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "format/make/builder.h"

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

}  // namespace refute::format
