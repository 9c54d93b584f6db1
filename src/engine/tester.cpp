#include "engine/tester.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "problems/reference.h"

namespace refute {
namespace {

// A failure is repeated at least once, and then while both limits allow.
struct Repeats {
  int most;
  double seconds;
};
constexpr Repeats usual_repeats{6, 0.15};
// A hang that came once may be rare, and only another one, with no other case running, proves it.
constexpr Repeats repeats_of_hang{100, 1};

bool has_answer(const Problem& problem, const TestCase& test) {
  return test.compared && (test.answer || problem.oracle.reference);
}

bool is_judged(const Problem& problem, const TestCase& test) {
  return test.compared && (test.answer || problem.oracle.can_judge());
}

// An illegal input, a reference that disagrees with itself, or a checker that rejects the reference
// would make every program look wrong. So those are ruled out before the answer is used.
std::optional<SharedText> trusted_answer(const Problem& problem, const TestCase& test,
                                         const Run& suspect) {
  if (const auto flaw = problem.inputs.validator->flaw_in(test.input, RunMode::fresh)) {
    throw JuryError("an input under test is illegal: " + *flaw, test.input);
  }
  if (!has_answer(problem, test)) {
    return std::nullopt;
  }
  if (test.answer && problem.oracle.answers_may_be_hints) {
    return test.answer;
  }
  const auto answer = [&] {
    return test.answer ? *test.answer
                       : SharedText(problem.oracle.answer(test.input, RunMode::fresh));
  };
  Run twice{.input = test.input, .expected = answer()};
  twice.actual = twice.expected == suspect.expected ? twice.expected : answer();
  if (const auto objection = problem.oracle.objection(twice, RunMode::fresh)) {
    throw JuryError(twice.expected == twice.actual
                        ? "the checker rejects the reference's own answer: " + *objection
                        : "the reference gives different answers to the same input",
                    test.input);
  }
  return std::move(twice.expected);
}

// Takes the answer away if the references do not all give it. One that has none is passed over.
void require_agreement(const Oracle& oracle, RunMode mode, Run& run) {
  for (const std::shared_ptr<Reference>& other : oracle.more_references) {
    const TimedAnswer opinion =
        run.has_answer ? other->second_opinion(run.input, mode) : TimedAnswer{};
    const std::optional<std::string>& answer = opinion.text;
    if (opinion.end != ReferenceEnd::normal) {
      run.warnings.push_back(
          {Warning::Kind::reference_abstained,
           fmt::format("{} {} on some inputs, so only the other references count there",
                       other->name(),
                       opinion.end == ReferenceEnd::crashed ? "fails" : "is too slow")});
    }
    if (answer && oracle.tells_apart(run.input, run.expected, *answer)) {
      const auto [first, second] = first_difference(run.expected, *answer);
      run.warnings.push_back(
          {Warning::Kind::references_disagree,
           fmt::format(R"({} prints "{}" where {} prints "{}", on the input "{}")",
                       oracle.reference_program->name(), excerpt(first), other->name(),
                       excerpt(second), excerpt(trim_end(run.input), 200))});
      run.compared = run.has_answer = false;
      run.expected = "";
    }
  }
}

void take_answer(const Problem& problem, TimedAnswer answer, RunMode mode, Run& run) {
  // If the reference prints nothing for a guessed input, that input is illegal.
  if (answer.text == "" && problem.inputs.guesses_legality()) {
    answer = {.end = ReferenceEnd::crashed};
  }
  if (answer.end == ReferenceEnd::crashed) {
    run.warnings.push_back({Warning::Kind::reference_crashed,
                            fmt::format("{} fails on some inputs: {}",
                                        problem.oracle.reference_program->name(), answer.crash)});
  }
  run.compared = run.has_answer = answer.text.has_value();
  run.expected = std::move(answer.text).value_or("");
  run.reference_seconds = answer.seconds;
  run.reference_end = answer.end;
  require_agreement(problem.oracle, mode, run);
}

Run as_flaky(Run failed) {
  failed.detail =
      fmt::format("{} on some runs of the same input, but not on all{}{}",
                  verdict_words(failed.verdict), failed.detail.empty() ? "" : ": ", failed.detail);
  failed.verdict = Verdict::flaky;
  return failed;
}

}  // namespace

Run Tester::run(TestCase test, RunMode mode) const {
  Run run = prepare_run(std::move(test), mode);
  program.run(run, mode);
  triage.give_verdict(run, mode);
  return run;
}

void Tester::prepare_runs(std::span<TestCase> tests, RunMode mode, std::vector<Run>& runs) const {
  Reference* const reference = problem.oracle.reference_program.get();
  for (auto test = tests.begin(); test != tests.end();) {
    if (reference != nullptr && mode == RunMode::fast && tests.end() - test > 1) {
      for (TimedAnswer& answer : reference->try_answers({test, tests.end()})) {
        take_answer(problem, std::move(answer), mode,
                    runs.emplace_back(run_without_answer(*test++)));
      }
    }
    if (test != tests.end()) {
      runs.push_back(prepare_run(*test++, mode));
    }
  }
}

double Tester::waited_seconds() const {
  const auto of = [](const Inspector* one) { return one != nullptr ? one->waited_seconds() : 0; };
  Reference* const reference = problem.oracle.reference_program.get();
  return of(program.inspector()) + of(reference != nullptr ? reference->inspector() : nullptr);
}

Run Tester::run_without_answer(TestCase& test) const {
  return {.input = std::move(test.input),
          .compared = is_judged(problem, test),
          .has_answer = has_answer(problem, test),
          .is_inspected = test.is_inspected,
          .allowed_seconds = test.seconds,
          .self_checks = test.self_checks,
          .comparison = problem.oracle.comparison};
}

Run Tester::prepare_run(TestCase test, RunMode mode) const {
  Run run = run_without_answer(test);
  Reference* const reference = problem.oracle.reference_program.get();
  if (run.has_answer && !test.answer && test.answer_is_optional && reference != nullptr) {
    take_answer(problem, reference->try_answer(run.input, mode), mode, run);
  } else if (run.has_answer && !test.answer) {
    run.expected = problem.oracle.answer(run.input, mode);
    require_agreement(problem.oracle, mode, run);
  } else if (run.has_answer) {
    run.expected = *test.answer;
  }
  return run;
}

Run Tester::confirm(const TestCase& test, const Run& suspect, bool ran_alone) const {
  const TestCase checked{.input = test.input,
                         .answer = trusted_answer(problem, test, suspect),
                         .compared = is_judged(problem, test),
                         .is_inspected = test.is_inspected,
                         .self_checks = test.self_checks};
  if (suspect.breach) {
    return confirm_breach(checked, *suspect.breach);
  }
  if (ran_alone && suspect.fresh && (suspect.verdict == Verdict::time_limit || suspect.fault)) {
    return suspect;
  }
  Run first = run(checked, RunMode::fresh);
  if (first.breach) {
    return confirm_breach(checked, *first.breach);
  }
  // Other cases may have slowed the suspect run down. This one ran alone, so its time decides.
  if (first.verdict == Verdict::time_limit || first.fault) {
    return first;
  }
  // A busy machine explains a time-out, unless the program needs only a tenth of that time alone.
  const bool timed_out = suspect.verdict == Verdict::time_limit && !first.failed();
  if (timed_out && first.seconds >= suspect.seconds / 10) {
    return first;
  }

  const Repeats repeats = timed_out ? repeats_of_hang : usual_repeats;
  const Stopwatch clock;
  for (int repeat = 0; repeat == 0 || (repeat < repeats.most && clock.seconds() < repeats.seconds);
       ++repeat) {
    const Run again = run(checked, RunMode::fresh);
    if (again.failed() != first.failed() && !again.breach) {
      return as_flaky(first.failed() ? first : again);
    }
  }
  return first.failed() ? first : blame_unreproduced(checked, suspect, first);
}

// Two outputs also differ if the program draws random numbers or reads the clock. So each of them
// has to come out the same, time after time.
Run Tester::confirm_breach(TestCase test, const Breach& suspected) const {
  constexpr int least_repeats = 4;
  constexpr int most_repeats = 12;
  constexpr double enough_seconds = 0.3;
  Run first = run(test, RunMode::fresh);
  test.is_inspected = false;
  const Stopwatch clock;
  for (int repeat = 0; first.breach && repeat < most_repeats; ++repeat) {
    if (repeat >= least_repeats && clock.seconds() > enough_seconds) {
      break;
    }
    if (run(test, RunMode::fresh).breach != first.breach) {
      test.self_checks = SelfChecks::none;
      first = run(test, RunMode::fresh);
    }
  }
  if (!first.failed()) {
    triage.self_checker().doubt(suspected);
  }
  return first;
}

Run Tester::blame_unreproduced(const TestCase& test, const Run& suspect, const Run& passed) const {
  if (suspect.verdict == Verdict::time_limit) {
    // The suspect may have had only a part of the limit.
    if (!suspect.fresh && run(test, RunMode::fast).verdict == Verdict::time_limit) {
      program.drop_fast_runner();
    }
  } else if (suspect.verdict == Verdict::wrong_answer && suspect.actual == passed.actual) {
    // The program printed the same as before, so it was the reference or the checker that changed.
    problem.oracle.drop_fast_runners();
  } else if (suspect.fresh) {
    return as_flaky(suspect);
  } else {
    program.drop_fast_runner();
  }
  return passed;
}

}  // namespace refute
