#include "engine/submissions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "engine/tester.h"
#include "problems/load.h"
#include "process/cores.h"

namespace refute {
namespace {

// While the limit is not known yet.
constexpr double patient_seconds = 60;

class Contender {
 public:
  explicit Contender(const Submission& submission)
      : submission_(submission),
        row_{.name = submission.name,
             .expected = submission.expectation.words,
             .skipped = submission.obstacle} {}

  void compile(const Problem& problem, ProgramSetup setup) {
    if (row_.skipped.empty() && fs::exists(submission_.path) &&
        language_of(submission_.path) == nullptr) {
      row_.skipped = "unsupported language";
    }
    if (!row_.skipped.empty()) {
      return;
    }
    setup.path = submission_.path;
    setup.options.flags = submission_.flags + setup.options.flags;
    setup.options.fast_runners = false;
    try {
      program_ = load_program(problem, setup);
      program_->compile();
      row_.is_as_expected = should_pass();
    } catch (const MissingTool& error) {
      row_.skipped = error.what();
      program_.reset();
    } catch (const UsageError& error) {
      refuse(error);
    }
  }

  bool should_pass() const { return submission_.expectation.required.empty(); }
  bool is_open() const { return program_ != nullptr; }
  const JudgedSubmission& row() const { return row_; }

  void run(const Problem& problem, const TestCase& test, const std::string& name) {
    try {
      on_result(Tester(problem, *program_).run(test, RunMode::fresh), name);
    } catch (const UsageError& error) {
      refuse(error);
    } catch (const JuryError& error) {
      throw JuryError(fmt::format("with {} on {}, {}", row_.name, name, error.what()),
                      error.input());
    }
  }

 private:
  void on_result(const Run& run, const std::string& name) {
    constexpr int max_time_outs = 3;
    const Expectation& expectation = submission_.expectation;
    row_.seconds = std::max(row_.seconds, run.seconds);
    if (!run.failed()) {
      return;
    }
    const bool is_required = std::ranges::count(expectation.required, run.verdict) > 0;
    const bool decides = is_required || std::ranges::count(expectation.tolerated, run.verdict) == 0;
    if (decides || row_.test.empty()) {
      row_.verdict = run.verdict;
      row_.test = name;
    }
    row_.is_as_expected = decides ? is_required : row_.is_as_expected;
    time_outs_ += run.verdict == Verdict::time_limit ? 1 : 0;
    if (decides || (should_pass() && time_outs_ == max_time_outs)) {
      program_.reset();
    }
  }

  void refuse(const UsageError& error) {
    row_.refusal = error.what();
    row_.is_as_expected = false;
    program_.reset();
  }

  const Submission& submission_;
  JudgedSubmission row_;
  std::unique_ptr<Program> program_;  // Null once there is no more to learn.
  int time_outs_ = 0;
};

// Case by case, so that each input and its answer are made once. Gives the number of cases.
std::uint64_t run_round(const Problem& problem, const std::vector<Contender*>& contenders,
                        std::optional<double> seconds, Observer& observer) {
  const TestSet set = problem.inputs.generator->test_set();
  std::uint64_t index = 0;
  for (; std::ranges::any_of(contenders, &Contender::is_open); ++index) {
    std::optional<TestCase> test = set.cases->case_at(index);
    if (!test) {
      break;
    }
    if (!test->answer && problem.oracle.reference) {
      test->answer = problem.oracle.answer(test->input, RunMode::fresh);
    }
    test->seconds = seconds;
    const std::string name = set.cases->name_at(index);
    for (Contender* const contender : contenders) {
      if (contender->is_open()) {
        observer.on_step(fmt::format("{}: {}", name, contender->row().name));
        contender->run(problem, *test, name);
      }
    }
  }
  return index;
}

double limit_by(const TimeRule& rule, const std::vector<Contender*>& accepted) {
  double slowest = 0;
  for (const Contender* const contender : accepted) {
    slowest = std::max(slowest, contender->row().is_as_expected ? contender->row().seconds : 0);
  }
  return std::max(1.0, std::ceil(rule.factor * slowest / rule.step_seconds)) * rule.step_seconds;
}

}  // namespace

Summary judge_submissions(const Problem& problem, const ProgramSetup& flags, Observer& observer) {
  std::vector<Contender> contenders(problem.package.submissions.begin(),
                                    problem.package.submissions.end());
  observer.on_step("compiling " + counted(contenders.size(), "submission"));
  problem.compile();
  Tasks builds;
  for (Contender& contender : contenders) {
    builds.emplace_back([&] { contender.compile(problem, flags); });
  }
  run_in_parallel(builds);

  const std::optional<TimeRule>& stated = problem.package.time_rule;
  const TimeRule* const rule = stated && flags.options.seconds == 0 ? &*stated : nullptr;
  std::vector<Contender*> first;
  std::vector<Contender*> second;
  for (Contender& contender : contenders) {
    (rule == nullptr || contender.should_pass() ? first : second).push_back(&contender);
  }
  Summary summary{.problem = problem.label,
                  .program = "its submissions",
                  .heading = problem.title,
                  .problem_id = problem.id,
                  .applied = {std::string(problem.judge->name), problem.oracle.words()},
                  .runner = "process"};
  const Stopwatch clock;
  summary.cases = run_round(
      problem, first, rule != nullptr ? std::optional(patient_seconds) : std::nullopt, observer);
  if (rule != nullptr) {
    summary.derived_time_limit = limit_by(*rule, first);
    summary.cases =
        std::max(summary.cases, run_round(problem, second, summary.derived_time_limit, observer));
  }
  summary.seconds = clock.seconds();
  std::ranges::transform(contenders, std::back_inserter(summary.submissions), &Contender::row);
  return summary;
}

}  // namespace refute
