#include "engine/drivers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "problems/load.h"
#include "process/cores.h"

namespace refute {
namespace {

constexpr int max_time_outs = 3;

// While the limit is not known yet.
constexpr double provisional_limit_seconds = 60;

class SubmissionRun {
 public:
  explicit SubmissionRun(const Submission& submission)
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
  bool is_undecided() const { return program_ != nullptr; }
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
std::uint64_t run_round(const Problem& problem, const std::vector<SubmissionRun*>& submissions,
                        std::optional<double> seconds, Observer& observer) {
  const TestSet set = problem.inputs.generator->test_set();
  std::uint64_t index = 0;
  for (; std::ranges::any_of(submissions, &SubmissionRun::is_undecided); ++index) {
    std::optional<TestCase> test = set.cases->case_at(index);
    if (!test) {
      break;
    }
    if (!test->answer && problem.oracle.reference) {
      test->answer = problem.oracle.answer(test->input, RunMode::fresh);
    }
    test->seconds = seconds;
    const std::string name = set.cases->name_at(index);
    for (SubmissionRun* const submission : submissions) {
      if (submission->is_undecided()) {
        observer.on_step(fmt::format("{}: {}", name, submission->row().name));
        submission->run(problem, *test, name);
      }
    }
  }
  return index;
}

double limit_by(const TimeRule& rule, const std::vector<SubmissionRun*>& accepted) {
  double slowest = 0;
  for (const SubmissionRun* const submission : accepted) {
    slowest = std::max(slowest, submission->row().is_as_expected ? submission->row().seconds : 0);
  }
  return std::max(1.0, std::ceil(rule.factor * slowest / rule.step_seconds)) * rule.step_seconds;
}

// Fills in the table, and confirms the first failure. It uses fresh processes throughout, since the
// time and the memory of each case are shown.
void run_test_set(const Tester& tester, CaseSource& cases, Summary& summary, Observer& observer,
                  std::optional<Failure>& first_failure) {
  std::vector<JudgedCase>& table = summary.test_set.value().tests;
  while (std::optional<TestCase> test = cases.case_at(table.size())) {
    throw_if_interrupted();
    if (std::ranges::count(table, Verdict::time_limit, &JudgedCase::verdict) == max_time_outs) {
      notice(fmt::format("stopping after {} time-outs", max_time_outs));
      return;
    }
    const std::string name = cases.name_at(table.size());
    observer.on_step(name);
    Run run = tester.run(*test, RunMode::fresh);
    if (run.failed() && !first_failure) {
      test->compared = run.compared;
      run = tester.confirm(*test, run);
      first_failure = failure_at(cases, table.size(), *test, run, tester.problem);
    }
    table.push_back({name, run.verdict, run.seconds, run.memory_kb, run.compared});
    observer.on_judged(table);
    summary.cases += table.back().was_only_run() ? 0 : 1;
    summary.add_warnings(run.warnings);
    if (run.compared) {
      summary.outputs.add(run.actual);
    }
  }
}

}  // namespace

void judge_program(Pipeline& pipeline, const TestSet& set) {
  Observer& observer = pipeline.observer();
  Summary& summary = pipeline.summary();
  summary.test_set = {set.version};
  std::optional<Failure> failure;
  const Stopwatch clock;
  try {
    run_test_set(pipeline.tester(), *set.cases, summary, observer, failure);
  } catch (const Interrupted&) {
    observer.on_step("interrupted");
  } catch (const JuryError&) {
    if (!failure) {
      throw;
    }
    summary.later_error = std::current_exception();
  }
  summary.seconds = clock.seconds();
  observer.on_all_judged(summary.test_set->tests);
  if (failure) {
    pipeline.shrink_and_report(pipeline.tester(), *failure);
  }
}

Summary judge_submissions(const Problem& problem, const ProgramSetup& flags, Observer& observer) {
  std::vector<SubmissionRun> submissions(problem.package.submissions.begin(),
                                         problem.package.submissions.end());
  observer.on_step("compiling " + counted(submissions.size(), "submission"));
  problem.prepare_jury();
  Tasks builds;
  for (SubmissionRun& submission : submissions) {
    builds.emplace_back([&] { submission.compile(problem, flags); });
  }
  run_in_parallel(builds);

  const std::optional<TimeRule>& stated = problem.package.time_rule;
  const TimeRule* const rule = stated && flags.options.seconds == 0 ? &*stated : nullptr;
  std::vector<SubmissionRun*> first;
  std::vector<SubmissionRun*> second;
  for (SubmissionRun& submission : submissions) {
    (rule == nullptr || submission.should_pass() ? first : second).push_back(&submission);
  }
  Summary summary{.subject = subject_of(problem, "its submissions"), .runner = "process"};
  PackageResult& result = summary.package.emplace();
  const Stopwatch clock;
  summary.cases = run_round(
      problem, first, rule != nullptr ? std::optional(provisional_limit_seconds) : std::nullopt,
      observer);
  if (rule != nullptr) {
    result.derived_time_limit = limit_by(*rule, first);
    summary.cases =
        std::max(summary.cases, run_round(problem, second, result.derived_time_limit, observer));
  }
  summary.seconds = clock.seconds();
  std::ranges::transform(submissions, std::back_inserter(result.submissions), &SubmissionRun::row);
  return summary;
}

}  // namespace refute
