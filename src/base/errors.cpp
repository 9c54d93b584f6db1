#include "base/errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "base/text.h"

namespace refute {

std::size_t edit_distance(std::string_view typed, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at <= name.size(); ++at) {
      const std::size_t substitution = diagonal + (std::tolower(letter) == name[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({substitution, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

UnknownName unknown_name(std::string_view kind, std::string_view typed,
                         std::vector<std::string_view> known) {
  constexpr std::size_t max_offers = 3;
  known.erase(std::unique(known.begin(), known.end()), known.end());
  std::vector<std::string_view> near;
  std::ranges::copy_if(known, std::back_inserter(near), [&](std::string_view name) {
    const bool is_part = typed.size() >= 3 && name.find(typed) != std::string_view::npos;
    return is_part || edit_distance(typed, name) <= (name.size() + 1) / 3;
  });
  std::ranges::stable_sort(near, {}, [&](auto name) { return edit_distance(typed, name); });
  near.resize(std::min(near.size(), max_offers));

  const std::string advice = near.empty()
                                 ? fmt::format("choose from {}", fmt::join(known, ", "))
                                 : fmt::format("did you mean {}?", fmt::join(near, " or "));
  UnknownName error(fmt::format("unknown {} '{}'; {}", kind, excerpt(typed, 200), advice));
  error.has_suggestion = !near.empty();
  return error;
}

}  // namespace refute
