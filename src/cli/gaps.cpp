#include "cli/gaps.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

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

class GapFinder {
 public:
  const Summary& summary;
  const Problem& problem;
  const Setup& setup;
  const Arguments& arguments;

  std::optional<Gap> in_answers() const {
    if (!problem.oracle.can_judge()) {
      return Gap{"the answers to generated inputs, since no brute force was given",
                 command({"--ref", reference_name_for(setup)})};
    }
    const std::uint64_t uncompared =
        summary.uncompared_cases + summary.large.cases - summary.large.compared;
    const bool is_wrong = summary.has_warning(Warning::Kind::reference_is_wrong);
    const std::string reference = problem.title_is_reference ? problem.title : "the reference";
    if (problem.inputs.guesses_legality() && !is_wrong) {
      return uncompared > summary.cases / 2
                 ? std::optional(Gap{fmt::format(
                       "most of the guessed inputs, since {} does not answer them; the draft may "
                       "lack a rule",
                       reference)})
                 : std::nullopt;
    }
    if (uncompared == 0 && !is_wrong) {
      return std::nullopt;
    }
    const std::string which = beyond(summary, &LimitReached::compared, &LimitReached::run);
    const std::string answers = which.empty() ? "some answers" : "the answers for " + which;
    if (is_wrong || summary.has_warning(Warning::Kind::reference_crashed)) {
      return Gap{fmt::format("{}, where {} fails", answers, reference)};
    }
    return Gap{fmt::format("{}, where {} is too slow", answers, reference),
               command({"--jury-time-limit", "20", "--time", longer_time()})};
  }

  std::optional<Gap> in_inputs() const {
    if (problem.inputs.guesses_legality()) {
      return Gap{
          "inputs beyond the samples' sizes and values, since the format is a draft; put the "
          "statement's limits in it"};
    }
    if (!problem.inputs.scaler) {
      return Gap{
          "sizes and values that the generator does not print; with --format in its place, refute "
          "goes up to the limits"};
    }
    const std::string which = beyond(summary, &LimitReached::run, &LimitReached::limit);
    if (which.empty() || summary.listed_every_input) {
      return std::nullopt;
    }
    const bool is_fixed = arguments.cases || !arguments.profile.empty();
    return Gap{"inputs with " + which, is_fixed ? "" : command({"--time", longer_time()})};
  }

  std::optional<Gap> in_variety() const {
    constexpr std::uint64_t enough_outputs = 20;
    const std::optional<std::string> only = summary.outputs.only_one_in(enough_outputs);
    if (!only) {
      return std::nullopt;
    }
    return Gap{fmt::format(
        "any answer but \"{}\", which every input had; if the programs read a file, name it with "
        "--input-file",
        excerpt(*only, 40))};
  }

  // "Every legal input passed" must not be taken for more than it is.
  std::optional<Gap> in_inspections() const {
    const bool has_more = !summary.interrupted &&
                          summary.distinct_cases.value_or(summary.cases) > summary.large.inspected;
    if (!summary.listed_every_input || summary.large.inspected == 0 || !has_more) {
      return std::nullopt;
    }
    return Gap{fmt::format("array bounds, except on {}", counted(summary.large.inspected, "input")),
               command({"--time", longer_time()}) + " --sanitize"};
  }

 private:
  std::string longer_time() const {
    return fmt::format("{:g}", std::max(60.0, 10 * arguments.seconds.value_or(0)));
  }

  // After Ctrl-C, the command that resumes is the one to run.
  std::string command(const Words& flags) const {
    Words typed = arguments.typed;
    std::erase(typed, "--no-large");
    return summary.interrupted ? "" : command_line(with_flags(typed, flags));
  }
};

}  // namespace

void add_gaps(Summary& summary, const Problem& problem, const Setup& setup,
              const Arguments& arguments) {
  const GapFinder finder{summary, problem, setup, arguments};
  const std::array gaps{finder.in_answers(), finder.in_inputs(), finder.in_variety(),
                        finder.in_inspections()};
  summary.listed_every_input = summary.listed_every_input && !gaps[0] && !gaps[1];
  for (const std::optional<Gap>& gap : gaps) {
    if (gap) {
      summary.gaps.push_back(*gap);
    }
  }
}

}  // namespace refute::cli
