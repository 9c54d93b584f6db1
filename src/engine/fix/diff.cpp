#include "engine/fix/diff.h"

#include <span>

#include "base/text.h"

namespace refute::fix {
namespace {

using Lines = std::span<const std::string_view>;

// How many lines to skip on each side until they agree again, the fewest in all.
std::pair<std::size_t, std::size_t> next_agreement(Lines before, Lines after) {
  for (std::size_t total = 1; total < before.size() + after.size(); ++total) {
    for (std::size_t removed = total - std::min(total, after.size() - 1);
         removed <= total && removed < before.size(); ++removed) {
      if (!after.empty() && before[removed] == after[total - removed]) {
        return {removed, total - removed};
      }
    }
  }
  return {before.size(), after.size()};
}

}  // namespace

std::vector<Hunk> line_diff(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = split_lines(before);
  const std::vector<std::string_view> new_lines = split_lines(after);
  std::vector<Hunk> hunks;
  for (Lines left = old_lines, right = new_lines; !left.empty() || !right.empty();) {
    std::pair<std::size_t, std::size_t> skipped{1, 1};
    if (left.empty() || right.empty() || left[0] != right[0]) {
      skipped = next_agreement(left, right);
      hunks.push_back({static_cast<int>(old_lines.size() - left.size() + 1),
                       {left.data(), left.data() + skipped.first},
                       {right.data(), right.data() + skipped.second}});
    }
    left = left.subspan(skipped.first);
    right = right.subspan(skipped.second);
  }
  return hunks;
}

}  // namespace refute::fix
