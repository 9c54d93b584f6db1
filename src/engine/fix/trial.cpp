#include "engine/fix/trial.h"

#include <algorithm>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "process/cores.h"
#include "runtime/switchboard/protocol.h"

namespace refute::fix {
namespace {

// The right edit meets hundreds of cases, and a busy machine would hold it up on one of them.
ProcessResult run_patiently(Switchboard& board, Choice choice, std::string_view input,
                            double seconds) {
  constexpr double longest_hold_up_seconds = 0.05;
  ProcessResult result = board.run({&choice, 1}, input, seconds).front();
  if (result.ending == Ending::out_of_time || result.code == switchboard::out_of_time_code) {
    result = board.run({&choice, 1}, input, seconds + longest_hold_up_seconds).front();
  }
  return result;
}

}  // namespace

Trial::Trial(std::unique_ptr<Outline> outline, const BuildRequest& request, const Tester& tester,
             const Corpus& corpus)
    : outline_(std::move(outline)), slots_(*outline_), tester_(tester), runs_(corpus.runs()) {
  const auto build = [&] {
    return std::make_unique<Switchboard>(*outline_, slots_, request, std::vector<Edit>{});
  };
  try {
    unedited_ = build();
  } catch (const UsageError&) {
    slots_.clear();  // Every edit then gets a build of its own.
    unedited_ = build();
  }
  update();
  std::ranges::stable_sort(failing_, {},
                           [&](std::size_t index) { return runs_[index].input.size(); });
  if (has_failures()) {
    time_case(failing_.front());  // Again, now that the host is warm.
  }
}

double Trial::seconds_for(std::size_t index) const {
  constexpr double least = 0.003;
  const auto known = case_seconds_.find(index);
  const double usual = known != case_seconds_.end()                  ? known->second
                       : runs_[index].verdict == Verdict::time_limit ? 0.02
                                                                     : 3 * runs_[index].seconds;
  // A JVM does not compile a method as long as a switchboard's.
  const int slowdown = outline_->syntax() == Syntax::java ? 5 : 1;
  return std::min(slowdown * (least + 4 * usual), 3 * tester_.limit_seconds());
}

bool Trial::is_right(Switchboard& board, Choice choice, ProcessResult& result,
                     std::size_t index) const {
  if (!result.succeeded()) {
    return false;
  }
  const Run& known = runs_[index];
  Run run{.input = known.input,
          .expected = known.expected,
          .actual = std::move(result.output),
          .compared = known.compared,
          .has_answer = known.has_answer,
          .self_checks = std::min(known.self_checks, SelfChecks::without_builds)};
  const auto rerun = [&](const SharedText& input) {
    ProcessResult other = run_patiently(board, choice, input, seconds_for(index));
    return other.succeeded() ? SharedText(std::move(other.output)) : "(it fails)";
  };
  try {
    tester_.triage.give_verdict(run, RunMode::fast, rerun);
  } catch (const JuryError&) {
    return false;  // A checker may not be ready for what an edited program prints.
  }
  return !run.failed();
}

bool Trial::passes(Switchboard& board, Choice choice, std::size_t index) const {
  ProcessResult result = run_patiently(board, choice, runs_[index].input, seconds_for(index));
  return is_right(board, choice, result, index);
}

ProcessResult Trial::time_case(std::size_t index) {
  const Choice none;
  ProcessResult result = unedited_->run({&none, 1}, runs_[index].input, seconds_for(index)).front();
  if (result.succeeded()) {
    case_seconds_[index] = result.seconds;
    fastest_seconds_ = std::min(fastest_seconds_, result.seconds);
  }
  return result;
}

// A slow case is left to the verification, unless failures are few.
void Trial::update() {
  constexpr std::size_t enough_failures = 4;
  for (; taken_ < runs_.size(); ++taken_) {
    ProcessResult result = time_case(taken_);
    const bool is_slow = result.succeeded() && result.seconds > 0.001 + 3 * fastest_seconds_;
    const bool is_passed = is_right(*unedited_, {}, result, taken_);
    if (!is_slow || (!is_passed && failing_.size() < enough_failures)) {
      (is_passed ? passing_ : failing_).push_back(taken_);
    }
  }
}

void Trial::update_with_breaking_case() {
  taken_ = runs_.size();
  ProcessResult result = time_case(taken_ - 1);
  std::deque<std::size_t>& cases =
      is_right(*unedited_, {}, result, taken_ - 1) ? passing_ : failing_;
  cases.insert(cases.begin() + (cases.empty() ? 0 : 1), taken_ - 1);
}

Spectrum Trial::spectrum() {
  constexpr std::size_t most_of_each = 20;
  constexpr double slowdown = 8;
  Spectrum spectrum(*outline_);
  const auto add = [&](std::size_t index, bool fails) {
    spectrum.add(
        unedited_->lines_run(runs_[index].input, std::min(slowdown * seconds_for(index), 2.0)),
        fails);
  };
  add(has_failures() ? failing_.front() : 0, true);
  const Stopwatch clock;
  for (std::size_t at = 1; has_failures() && at < most_of_each && clock.seconds() < 0.3; ++at) {
    if (at < failing_.size()) {
      add(failing_[at], true);
    }
    if (at <= passing_.size()) {
      add(passing_[(at - 1) * std::max<std::size_t>(1, passing_.size() / most_of_each)], false);
    }
  }
  return spectrum;
}

Clues Trial::clues() const {
  constexpr std::size_t most_failures = 5;
  Clues clues;
  for (std::size_t at = 0; at < std::min(failing_.size(), most_failures); ++at) {
    clues.failures.push_back(runs_[failing_[at]]);
  }
  if (const auto& scaler = tester_.problem.inputs.scaler) {
    std::ranges::transform(scaler->limits_reached(), std::back_inserter(clues.limits),
                           &LimitReached::limit);
  }
  for (const Run& known : runs_) {
    for (const std::string_view word :
         split_tokens(std::string_view(known.expected).substr(0, readable_bytes))) {
      clues.answer_words.emplace(lower_case(word), word);
    }
  }
  return clues;
}

std::size_t Trial::chunk_size() const {
  constexpr double longest_chunk_seconds = 0.4;
  return static_cast<std::size_t>(
      std::clamp(longest_chunk_seconds / seconds_for(failing_.front()), 1.0, 128.0));
}

std::vector<const Variant*> Trial::fix_first_failure(Switchboard& board,
                                                     std::span<const Variant> variants) const {
  const std::size_t target = failing_.front();
  std::vector<Choice> choices;
  std::ranges::transform(variants, std::back_inserter(choices), &Variant::choice);
  std::vector<ProcessResult> results(choices.size());
  Tasks tasks;
  for (std::size_t first = 0; first < choices.size(); first += chunk_size()) {
    tasks.emplace_back([&, first] {
      const auto chunk =
          std::span(choices).subspan(first, std::min(chunk_size(), choices.size() - first));
      std::ranges::move(board.run(chunk, runs_[target].input, seconds_for(target)),
                        &results[first]);
    });
  }
  run_in_parallel(tasks);
  throw_if_interrupted();
  std::vector<const Variant*> fixing;
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (is_right(board, choices[index], results[index], target)) {
      fixing.push_back(&variants[index]);
    }
  }
  return fixing;
}

std::optional<Trial::Score> Trial::score(Switchboard& board, Choice choice) {
  // Once it is clear that an edit is only a part of the fix.
  constexpr std::size_t enough_cases = 16;
  Score score;
  for (std::size_t at = 0;
       at < std::max(failing_.size(), passing_.size()) && (score.unfixed == 0 || at < enough_cases);
       ++at) {
    if (at < passing_.size() && !passes(board, choice, passing_[at])) {
      // A case that has broken one edit is likely to break the next.
      const auto breaking = passing_.begin() + static_cast<int>(at);
      std::rotate(passing_.begin(), breaking, breaking + 1);
      return std::nullopt;
    }
    if (at < failing_.size()) {
      ++(passes(board, choice, failing_[at]) ? score.fixed : score.unfixed);
    }
  }
  return score;
}

}  // namespace refute::fix
