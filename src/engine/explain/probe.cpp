#include "engine/explain/probe.h"

#include "base/interrupt.h"

namespace refute {
namespace {

constexpr int fast_cases_per_second = 10'000;
constexpr std::size_t large_input_bytes = 600;

}  // namespace

Probe::Probe(const Tester& tester, const Failure& failure)
    : tester_(tester),
      generated_(tester.problem.inputs.generator->generate(0, "")),
      large_inputs_left_(tester.program.cases_per_second() >= fast_cases_per_second ? 40 : 6) {
  for (const Run* run : {&failure.shrunk, &failure.original}) {
    if (seen_.insert(hash_text(run->input)).second) {
      remember(*run);
    }
  }
}

const Observation* Probe::observe(const std::string& input) {
  if (is_spent() || !seen_.insert(hash_text(input)).second) {
    return nullptr;
  }
  Run run = tester_.run({input}, RunMode::fast);
  hung_ = run.verdict == Verdict::time_limit;
  remember(std::move(run));
  return &observations_.back();
}

bool Probe::is_spent() const {
  const double budget_seconds =
      tester_.program.cases_per_second() >= fast_cases_per_second ? 0.9 : 4;
  return hung_ || interrupted() || clock_.seconds() > budget_seconds;
}

int Probe::affordable(int count) const {
  return tester_.program.cases_per_second() >= 400 ? count : count / 6;
}

std::string Probe::new_input() {
  while (const std::optional<TestCase> test = generated_->case_at(next_index_++)) {
    if (test->input.size() < large_input_bytes || large_inputs_left_-- > 0) {
      return test->input.str();
    }
  }
  return input_near_failure();
}

std::string Probe::input_near_failure() {
  constexpr std::size_t spare_bytes = 150;
  const std::string& failing = any_failure().run.input;
  std::string input = failing;
  for (int edits = random_.between(1, 3); edits > 0; --edits) {
    std::optional<std::string> mutant = problem().inputs.editor->mutate(input, random_, {});
    if (mutant && mutant->size() <= 2 * failing.size() + spare_bytes) {
      input = std::move(*mutant);
    }
  }
  return input;
}

const Observation& Probe::any_failure() {
  // The smaller of two, as it costs less to run.
  const Observation* const one = random_.pick(failures_);
  const Observation* const other = random_.pick(failures_);
  return one->run.input.size() < other->run.input.size() ? *one : *other;
}

void Probe::remember(Run run) {
  observations_.push_back({problem().inputs.editor->quantities(run.input), std::move(run)});
  if (observations_.back().failed()) {
    failures_.push_back(&observations_.back());
  }
}

}  // namespace refute
