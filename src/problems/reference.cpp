#include "problems/reference.h"

#include <algorithm>

#include "runner/abnormal_end.h"

namespace refute {
namespace {

bool is_too_slow(const ProcessResult& result) {
  return result.ending == Ending::out_of_time || result.ending == Ending::stalled;
}

}  // namespace

// As long as an accepted solution may take.
Reference::Reference(const ProblemFiles& files)
    : JuryProgram(JuryRole::reference, files.reference, files),
      full_seconds_(files.setup.jury_seconds > 0 ? files.setup.jury_seconds
                                                 : std::max(2.0, files.limits.seconds)),
      is_budget_given_(files.setup.jury_seconds > 0) {}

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

Inspector* Reference::inspector() {
  std::call_once(has_inspector_, [&] {
    if (runner().executable().is_native()) {
      inspector_ = std::make_unique<Inspector>(
          build_request(), [this] { return runner().executable().entries.front().is_current(); });
    }
  });
  return inspector_.get();
}

bool Reference::can_overflow() const {
  const Language* const language = runner().executable().language;
  return language == nullptr || language->hosting != Hosting::python;
}

// One time-out shows a brute force, for which waiting as long again would be in vain.
double Reference::budget_seconds(Patience patience) const {
  const bool is_full = patience == Patience::full && (!has_timed_out_ || is_budget_given_);
  return is_full ? full_seconds_
                 : std::clamp(2 * slowest_answer_seconds_, full_seconds_ / 4, full_seconds_);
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

}  // namespace refute
