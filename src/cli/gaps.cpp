#include "cli/gaps.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "cli/advice.h"
#include "cli/plan.h"

namespace refute::cli {
namespace {

// A rule such as `n % 2 == 1` or `u < v` keeps a value a little below its bound.
bool falls_short(std::int64_t reached, std::int64_t wanted) {
  return reached < wanted - std::max<std::int64_t>(1, wanted / 10);
}

// "n > 3,000 or a > 1,000", for the limits at which one count falls short of another.
std::string beyond(const Summary& summary, std::int64_t LimitReached::*got,
                   std::int64_t LimitReached::*wanted) {
  constexpr std::size_t max_named = 3;
  std::vector<std::string> phrases;
  for (const LimitReached& reached : summary.reached) {
    if (falls_short(reached.*got, reached.*wanted) && phrases.size() < max_named) {
      phrases.push_back(fmt::format("{} > {}", reached.name, with_commas(reached.*got)));
    }
  }
  return fmt::to_string(fmt::join(phrases, " or "));
}

}  // namespace

std::vector<Gap> gaps_of(const Summary& summary, const Problem& problem, const Setup& setup,
                         const Arguments& arguments) {
  const auto with = [&](const Words& flags) {
    return command_line(with_flags(arguments.typed, flags));
  };
  const std::string longer =
      fmt::format("{:g}", std::max(60.0, 10 * arguments.seconds.value_or(0)));
  const std::uint64_t uncompared =
      summary.uncompared_cases + summary.large.cases - summary.large.compared;
  const bool is_wrong = summary.has_warning(Warning::Kind::reference_is_wrong);
  const bool is_at_fault = is_wrong || summary.has_warning(Warning::Kind::reference_crashed);
  std::vector<Gap> gaps;

  if (!problem.oracle.can_judge()) {
    gaps.push_back(
        {"the answers to generated inputs, since there is no brute force to compare with",
         with({"--ref", reference_name_for(setup)})});
  } else if (is_wrong || (uncompared > 0 && !problem.inputs->guesses_legality())) {
    const std::string which = beyond(summary, &LimitReached::compared, &LimitReached::run);
    gaps.push_back({fmt::format("the answers {}, where {} {}",
                                which.empty() ? "to some inputs" : "for " + which,
                                problem.title_is_reference ? problem.title : "the reference",
                                is_at_fault ? "fails" : "is too slow"),
                    is_at_fault ? "" : with({"--jury-time-limit", "20", "--time", longer})});
  }

  if (problem.inputs->guesses_legality()) {
    gaps.push_back(
        {"inputs beyond the samples' sizes and values, since the format is a draft; put the "
         "statement's limits in it"});
  } else if (const std::string which = beyond(summary, &LimitReached::run, &LimitReached::limit);
             !which.empty() && !summary.listed_every_input) {
    Words typed = arguments.typed;
    std::erase(typed, "--no-large");
    const bool is_fixed = arguments.cases || !arguments.profile.empty();
    gaps.push_back({"inputs with " + which,
                    is_fixed ? "" : command_line(with_flags(typed, {"--time", longer}))});
  } else if (!problem.inputs->knows_limits()) {
    gaps.push_back(
        {"sizes and values that the generator does not print; with --format in its place, refute "
         "goes up to the limits"});
  }
  return gaps;
}

}  // namespace refute::cli
