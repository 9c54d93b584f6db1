#pragma once

#include <vector>

#include "format/sizes.h"

namespace refute::format {

// Two neighbours on a line that stand for an edge, or for the ends of a range.
struct Pair {
  int first = none;
  int second = none;
  bool is_ordered = false;  // A rule keeps the first from passing the second.
};

// What a format's variables seem to stand for. This only decides which inputs are worth trying, so
// a wrong guess cannot make an illegal one.
struct Roles {
  enum class Role : std::uint8_t {
    value,
    size,   // Also a number of things that are only named, as union-find's elements are.
    limit,  // It bounds other values, and is too large to count anything.
    index,  // It is at most some size.
    kind,   // Of a query.
    other,  // A text, or something that is not written.
  };

  explicit Roles(const Format& format);

  // The first value after the ends of an edge, in their scope. Otherwise none.
  int weight_after(const Format& format, int end) const;

  // Whether the input's size is measured by it.
  bool gives_size(const Format& format, int variable) const;

  std::vector<Role> of;  // By variable.
  std::vector<Pair> pairs;
  // Of any size or text. Where the format has neither, the largest number is its size.
  Wide largest_size = 0;
  bool is_sized_by_values = false;
};

}  // namespace refute::format
