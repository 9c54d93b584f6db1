#include "problems/reference.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "input/ladder.h"
#include "runner/abnormal_end.h"

namespace refute {
namespace {

bool is_too_slow(const ProcessResult& result) {
  return result.ending == Ending::out_of_time || result.ending == Ending::stalled;
}

// Without one, nothing overflows or is narrowed, and a build that would show it is not waited for.
bool has_large_number(const Run& run) {
  constexpr std::size_t many_bytes = 1000;
  const auto is_long = [](std::string_view token) { return token.size() > 4; };
  const auto has_long_token = [&](const SharedText* text) {
    return text->size() > many_bytes || std::ranges::any_of(split_tokens(*text), is_long);
  };
  return std::ranges::any_of(std::array{&run.input, &run.expected, &run.actual}, has_long_token);
}

class Examination {
 public:
  Examination(const Problem& problem, const Run& run)
      : problem_(problem),
        reference_(*problem.oracle.reference_program),
        inspector_(reference_.inspector()),
        run_(run) {}

  std::optional<ReferenceFault> run() {
    // A fault only counts if a build without it answers otherwise, or does not get to an answer.
    const Inspection inspection = inspector_ != nullptr
                                      ? inspector_->inspect(own_run(), has_large_number(run_))
                                      : Inspection{};
    std::optional<ReferenceFault> suspicion;
    for (const Fault& fault : inspection.faults) {
      if (fault.kind == Fault::Kind::other) {
        continue;
      }
      const bool is_untestable = fault.is_overflow() ? !inspector_->can_widen()
                                                     : !inspection.output && !fault.is_overrun();
      if (is_untestable) {
        suspicion = found("may be wrong itself: " + fault.words(), false);
      } else if (fault.is_overflow() ? changes_when_widened() : differs(inspection.output)) {
        return found("has a fault of its own: " + fault.words(), true);
      }
    }
    if (gives_up_silently()) {
      return found("prints nothing for a large input", true);
    }
    if (const auto size =
            reference_.can_overflow() ? smaller_size_that_is_slower() : std::nullopt) {
      return found(fmt::format("answers a large input at once, but not one of size {}", *size),
                   true);
    }
    const bool may_overflow =
        inspector_ != nullptr ? suspicion.has_value() : reference_.can_overflow();
    const std::optional<ReferenceFault> cut = may_overflow ? answer_cut_to_32_bits() : std::nullopt;
    return cut && (cut->is_proven || !suspicion) ? cut : suspicion;
  }

 private:
  ReferenceFault found(std::string_view words, bool is_proven) const {
    return {fmt::format("{} {}", reference_.name(), words), is_proven};
  }

  Run own_run() const { return {.input = run_.input, .actual = run_.expected, .seconds = 1}; }

  bool differs(const std::optional<std::string>& other) const {
    return !other || problem_.oracle.tells_apart(run_.input, *other, run_.expected);
  }

  bool changes_when_widened() {
    if (!changes_when_widened_) {
      changes_when_widened_ =
          inspector_->can_widen() && differs(inspector_->widened_output(own_run()));
    }
    return *changes_when_widened_;
  }

  // This needs no sanitizer, so it works for Java too.
  std::optional<ReferenceFault> answer_cut_to_32_bits() const {
    const auto [expected, actual] = first_difference(run_.expected, run_.actual);
    const auto narrow = parse_number<std::int32_t>(expected);
    const auto wide = parse_number<std::int64_t>(actual);
    if (!narrow || !wide || std::in_range<std::int32_t>(*wide)) {
      return std::nullopt;
    }
    // A small answer is no accident: 4294967295 for -1 is the program's own mistake.
    constexpr Bounds small{"", -(1 << 16), 1 << 16};
    const bool is_cut = static_cast<std::int32_t>(*wide) == *narrow;
    if (is_cut && small.admits(*narrow)) {
      return std::nullopt;
    }
    return is_cut ? found(fmt::format("overflows: its {} is {} cut to 32 bits", expected, actual),
                          true)
                  : found(fmt::format("may overflow, since {} needs more than 32 bits", actual),
                          false);
  }

  // As with `if (n > 20) return 0;`. If an empty answer is right, small inputs give it too.
  bool gives_up_silently() {
    constexpr std::int64_t small_size = 7;
    Ladder ladder(problem_.inputs, {run_.input});
    const bool is_suspect = trim_end(run_.expected).empty() && ladder.top_size() > small_size;
    const auto& small = is_suspect ? ladder.at(small_size) : std::nullopt;
    return small &&
           !trim_end(reference_.try_answer(small->input, RunMode::fast).text.value_or("")).empty();
  }

  // A brute force whose bit mask overflows answers a large input at once, and wrongly.
  std::optional<std::int64_t> smaller_size_that_is_slower() {
    constexpr Bounds mask_bits{"", 10, 64};
    constexpr std::int64_t first_shifted_out = 31;
    Ladder ladder(problem_.inputs, {run_.input});
    if (ladder.top_size() < first_shifted_out || problem_.inputs.guesses_legality()) {
      return std::nullopt;
    }
    const double slow_seconds = 0.1 + 10 * reference_.try_answer(run_.input, RunMode::fast).seconds;
    for (const std::int64_t size : ladder.rungs()) {
      if (const auto& smaller = mask_bits.admits(size) ? ladder.at(size) : std::nullopt) {
        const TimedAnswer answer =
            reference_.try_answer(smaller->input, RunMode::fast, Reference::Patience::brief);
        if (!answer.text || answer.seconds > slow_seconds) {
          return size;
        }
      }
    }
    return std::nullopt;
  }

  const Problem& problem_;
  Reference& reference_;
  Inspector* inspector_;
  const Run& run_;
  std::optional<bool> changes_when_widened_;
};

}  // namespace

TimedAnswer Reference::try_answer(std::string_view input, RunMode mode, Patience patience) {
  const Request request{.input = input, .seconds = budget_seconds(patience)};
  ProcessResult result = runner().run(request, mode);
  if (!is_settled(result)) {
    result = runner().run(request, RunMode::fresh);
  }
  has_timed_out_ = has_timed_out_ || (is_too_slow(result) && patience == Patience::full);
  return answer_in(std::move(result));
}

std::vector<TimedAnswer> Reference::try_answers(std::span<const TestCase> tests) {
  if (!runner().has_fast_runner()) {
    return {};
  }
  const double seconds = budget_seconds(Patience::full);
  std::vector<Request> requests;
  requests.reserve(tests.size());
  for (const TestCase& test : tests) {
    if (test.answer || !test.compared) {
      break;
    }
    requests.push_back({.input = test.input, .seconds = seconds});
  }
  std::vector<TimedAnswer> answers;
  answers.reserve(requests.size());
  runner().run_batch(requests, RunMode::fast, [&](ProcessResult& result) {
    const bool is_slow = is_too_slow(result);
    if (!result.succeeded() && !(tests[answers.size()].answer_is_optional && is_settled(result))) {
      return false;
    }
    has_timed_out_ = has_timed_out_ || is_slow;
    answers.push_back(answer_in(std::move(result)));
    return !is_slow;
  });
  return answers;
}

TimedAnswer Reference::second_opinion(std::string_view input, RunMode mode) {
  if (input.size() >= too_many_bytes_) {
    return {.end = ReferenceEnd::too_slow};
  }
  TimedAnswer answer = try_answer(input, mode);
  if (answer.end == ReferenceEnd::too_slow) {
    too_many_bytes_ = input.size();
  }
  return answer;
}

Inspector* Reference::inspector() {
  std::call_once(has_inspector_, [&] {
    if (runner().executable().is_native()) {
      inspector_ = std::make_unique<Inspector>(
          build_request(), [this] { return runner().executable().entries.front().is_current(); });
    }
  });
  return inspector_.get();
}

// By default, as long as an accepted solution may take. One time-out shows a brute force, so from
// then on it gets less.
double Reference::budget_seconds(Patience patience) const {
  const double given = files().setup.jury_seconds;
  const double full = given > 0 ? given : std::max(2.0, files().limits.seconds);
  const bool is_full = patience == Patience::full && (!has_timed_out_ || given > 0);
  return is_full ? full : std::clamp(2 * slowest_answer_seconds_, full / 4, full);
}

// A crash may be the fast runner's doing, until fresh processes have crashed too.
bool Reference::is_settled(const ProcessResult& result) const {
  constexpr int enough_crashes = 3;
  return result.succeeded() || result.fresh || is_too_slow(result) || crashes_ >= enough_crashes;
}

TimedAnswer Reference::answer_in(ProcessResult result) {
  if (result.succeeded()) {
    if (result.seconds > slowest_answer_seconds_) {
      slowest_answer_seconds_ = result.seconds;
    }
    return {std::move(result.output), result.seconds};
  }
  if (is_too_slow(result)) {
    return {std::nullopt, result.seconds, ReferenceEnd::too_slow};
  }
  ++crashes_;
  return {std::nullopt, result.seconds, ReferenceEnd::crashed,
          abnormal_end(runner().executable(), result).value().detail};
}

bool is_examination_slow_and_routine(const Problem& problem, const Run& run) {
  constexpr double seconds_to_find_in_cache = 0.06;
  Reference* const reference = problem.oracle.reference_program.get();
  if (reference == nullptr || reference->inspector() == nullptr || has_large_number(run)) {
    return false;
  }
  SideBuild& build = reference->inspector()->sanitized_build();
  build.start();
  return !build.ends_within(seconds_to_find_in_cache);
}

std::optional<ReferenceFault> examine_reference(const Problem& problem, const Run& run) {
  return problem.oracle.reference_program ? Examination(problem, run).run() : std::nullopt;
}

}  // namespace refute
