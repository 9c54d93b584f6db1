#include "harness/explain/probe.h"

#include <algorithm>

#include "core/mutate.h"
#include "harness/system/interrupt.h"

namespace refute {
namespace {

constexpr int fast_cases_per_second = 10'000;
constexpr std::size_t large_input_bytes = 600;

}  // namespace

Probe::Probe(const Model& model, const Examiner& examiner, const Finding& finding)
    : model_(model), examiner_(examiner), order_(model, 0) {
  large_inputs_left_ = examiner.subject.cases_per_second() >= fast_cases_per_second ? 40 : 6;
  for (const Trial* trial : {&finding.shrunk, &finding.original}) {
    if (seen_.insert(hash_text(trial->input)).second) {
      remember(*trial);
    }
  }
}

const Observation* Probe::observe(const std::string& input) {
  if (is_spent() || !seen_.insert(hash_text(input)).second) {
    return nullptr;
  }
  Trial trial = examiner_.attempt({input}, Care::quick);
  hung_ = trial.verdict == Verdict::time_limit;
  remember(std::move(trial));
  return &observations_.back();
}

bool Probe::is_spent() const {
  const double budget_seconds =
      examiner_.subject.cases_per_second() >= fast_cases_per_second ? 0.9 : 4;
  return hung_ || interrupted() || clock_.seconds() > budget_seconds;
}

int Probe::affordable(int count) const {
  const int pace = examiner_.subject.cases_per_second();
  return pace >= 400 ? count : count / 6;
}

std::string Probe::fresh_input() {
  while (true) {
    std::string input = order_.input_at(next_index_++);
    if (input.size() < large_input_bytes || large_inputs_left_-- > 0) {
      return input;
    }
  }
}

std::string Probe::input_near_failure() {
  while (true) {
    const Parts& failure = any_failure();
    Parts parts = failure;
    for (int edits = random_.between(1, 3); edits > 0; --edits) {
      parts = mutate(model_.schema, std::move(parts), random_);
    }
    const bool grew_large = parts.board.area() > 2 * failure.board.area() + 100;
    if (const auto legal = grew_large ? std::nullopt : model_.repair(std::move(parts))) {
      return model_.print(*legal);
    }
  }
}

const Parts& Probe::any_failure() {
  // The smaller of two, as it costs less to run.
  const Observation* const one = random_.pick(failures_);
  const Observation* const other = random_.pick(failures_);
  return (one->trial.input.size() < other->trial.input.size() ? one : other)->parts;
}

void Probe::remember(Trial trial) {
  observations_.push_back({model_.to_parts(trial.input), std::move(trial)});
  if (observations_.back().failed()) {
    failures_.push_back(&observations_.back());
  }
}

}  // namespace refute
