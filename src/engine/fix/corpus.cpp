#include "engine/fix/corpus.h"

#include "base/errors.h"
#include "base/stopwatch.h"

namespace refute::fix {

TestCase case_of(const Run& run) {
  return {.input = run.input,
          .answer = run.has_answer ? std::optional(run.expected) : std::nullopt,
          .compared = run.compared,
          .is_inspected = run.fault.has_value(),
          .self_checks = run.self_checks};
}

Corpus::Corpus(const Tester& tester, const Failure& failure, std::uint64_t seed)
    : tester_(tester),
      generated_(tester.problem.inputs.generator->campaign(seed, "")),
      random_(seed),
      counts_time_outs_(failure.shrunk.verdict == Verdict::time_limit) {
  case_seconds_ =
      std::min(tester.limit_seconds(), counts_time_outs_ ? 0.2 : 0.1 + 5 * failure.shrunk.seconds);
  // An input that may be illegal would turn the right fix away.
  if (failure.legality != Legality::unchecked_edit) {
    add(failure.shrunk);
  }
  if (runs_.empty() ||
      (failure.original.input.size() < 10 * readable_bytes && failure.is_shrunk())) {
    add(failure.original);
  }
}

void Corpus::add(Run run) {
  if (run.breach && run.breach->likely_answer && !tester_.problem.oracle.can_judge()) {
    run.expected = *run.breach->likely_answer;
    run.compared = run.has_answer = true;
  }
  seen_.insert(hash_text(run.input));
  if (run.failed()) {
    failing_inputs_.push_back(run.input);
  }
  runs_.push_back(std::move(run));
}

void Corpus::grow(double seconds) {
  constexpr std::size_t max_added = 300;
  constexpr std::size_t max_size = 3000;
  constexpr int max_tries = 2000;
  const Inputs& inputs = tester_.problem.inputs;
  const std::size_t wanted = std::min(runs_.size() + max_added, max_size);
  const Stopwatch clock;
  for (int tries = 0; tries < max_tries && runs_.size() < wanted && clock.seconds() < seconds;
       ++tries) {
    if (tries % 2 == 1 && inputs.can_validate()) {
      if (auto mutant = inputs.editor->mutate(random_.pick(failing_inputs_), random_, {})) {
        try_case({.input = std::move(*mutant), .answer_is_optional = true});
      }
    } else if (std::optional<TestCase> test = generated_->case_at(next_index_)) {
      if (const std::optional<Run> run = try_case(std::move(*test))) {
        generated_->on_result(next_index_, *run);
      }
      ++next_index_;
    }
  }
}

std::optional<Run> Corpus::try_case(TestCase test) {
  if (test.input.size() > 10 * readable_bytes || !seen_.insert(hash_text(test.input)).second) {
    return std::nullopt;
  }
  test.seconds = case_seconds_;
  const std::optional<Breach>& breach = runs_.front().breach;
  if (breach) {
    test.self_checks = breach->needs_builds() ? SelfChecks::all : SelfChecks::without_builds;
  }
  try {
    Run run = tester_.run(std::move(test), RunMode::fast);
    if (run.breach || (run.compared && (counts_time_outs_ || run.verdict != Verdict::time_limit))) {
      add(run);
    } else if (!run.failed() && !tester_.problem.oracle.can_judge() &&
               checks::covers_each_test(tester_.problem, run.input)) {
      // Many a wrong edit passes the checks. So where the program does, its output has to stay.
      add({.input = run.input,
           .expected = run.actual,
           .actual = run.actual,
           .seconds = run.seconds});
    }
    return run;
  } catch (const JuryError&) {
    return std::nullopt;  // The verification meets it too, if it matters.
  }
}

}  // namespace refute::fix
