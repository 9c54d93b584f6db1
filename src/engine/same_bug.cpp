#include "engine/same_bug.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "base/compare.h"
#include "base/errors.h"
#include "base/text.h"
#include "runner/abnormal_end.h"

namespace refute {
namespace {

std::string key_of(const Run& run) {
  return bug_key(verdict_id(run.verdict), run.detail, "", run.input);
}

enum class Direction : std::uint8_t { too_low, too_high, too_short, too_long, other };

Direction direction_of(const Run& run) {
  const auto [wanted, given] = first_difference(run.expected, run.actual);
  if (wanted.empty() != given.empty()) {
    return given.empty() ? Direction::too_short : Direction::too_long;
  }
  const auto right = decimal_value(wanted);
  const auto wrong = decimal_value(given);
  if (!right || !wrong) {
    return Direction::other;
  }
  return *wrong < *right ? Direction::too_low : Direction::too_high;
}

bool errs_alike(const Failure& known, const Run& run) {
  return run.verdict == Verdict::wrong_answer && known.shrunk.verdict == run.verdict &&
         !known.diagnosis && direction_of(known.shrunk) == direction_of(run);
}

// The first line is left out, since it mostly gives the sizes. A value that is near will do, since
// shrinking does not always get down to a threshold itself.
bool holds_values_of(std::string_view larger, std::string_view smaller) {
  constexpr std::size_t max_compared_tokens = 100;
  const Comparison nearly{Comparison::Mode::floats, 0.05};
  if (count_tokens(smaller) > std::min(count_tokens(larger), max_compared_tokens)) {
    return false;
  }
  take_line(larger);
  take_line(smaller);
  std::vector<std::string_view> missing = split_tokens(smaller);
  const bool has_values = !missing.empty();
  while (!missing.empty() && !larger.empty()) {
    const std::string_view token = take_token(larger);
    std::erase_if(missing, [&](std::string_view value) { return nearly.accepts(value, token); });
  }
  return has_values && missing.empty();
}

}  // namespace

std::string bug_key(std::string_view verdict, std::string_view detail, std::string_view diagnosis,
                    std::string_view input) {
  if (verdict == verdict_id(Verdict::wrong_answer)) {
    return diagnosis.empty() ? fmt::format("{} {}", verdict, hash_of_tokens(input))
                             : fmt::format("{} {}", verdict, diagnosis);
  }
  if (verdict != verdict_id(Verdict::runtime_error)) {
    return std::string(verdict);
  }
  return fmt::format("{} {}", verdict, crash_site(detail));
}

bool KnownBugs::include(const Run& run) const {
  return std::ranges::any_of(failures, [&](const Failure& known) {
    if (known.diagnosis && run.verdict == Verdict::wrong_answer) {
      const auto& mistake = find_named(mistakes, "mistake", known.diagnosis->mistake);
      return Comparison{}.accepts(mistake.solve(run.input, nullptr), run.actual);
    }
    return run.input == known.original.input || key_of(run) == key_of(known.shrunk);
  });
}

bool KnownBugs::resemble(const Run& run) const {
  return include(run) || std::ranges::any_of(failures, [&](const Failure& known) {
           return errs_alike(known, run) && (holds_values_of(run.input, known.shrunk.input) ||
                                             holds_values_of(known.shrunk.input, run.input));
         });
}

bool KnownBugs::have_size_of(const Run& run) const {
  return std::ranges::any_of(failures, [&](const Failure& known) {
    return errs_alike(known, run) && count_tokens(known.shrunk.input) == count_tokens(run.input);
  });
}

}  // namespace refute
