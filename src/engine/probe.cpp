#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <memory>
#include <unordered_set>

#include "base/compare.h"
#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "engine/explain.h"

namespace refute {
namespace {

constexpr int fast_cases_per_second = 10'000;
constexpr std::size_t large_input_bytes = 600;

struct Observation {
  std::vector<Quantity> quantities;
  Run run;

  bool failed() const { return run.failed(); }
};

// Runs the program on further inputs, within a budget, and remembers how it did. The diagnosis and
// the search for a pattern share these observations. The first is that of the shrunk input.
class Probe {
 public:
  Probe(const Tester& tester, const Failure& failure)
      : tester_(tester),
        generated_(tester.problem.inputs.generator->campaign(0, "")),
        large_inputs_left_(tester.program.cases_per_second() >= fast_cases_per_second ? 40 : 6) {
    for (const Run* run : {&failure.shrunk, &failure.original}) {
      if (seen_.insert(hash_text(run->input)).second) {
        remember(*run);
      }
    }
  }

  const Problem& problem() const { return tester_.problem; }
  const std::deque<Observation>& observations() const { return observations_; }
  Random& random() { return random_; }

  // Null if the input was seen before or the budget is spent.
  const Observation* observe(const std::string& input) {
    if (is_spent() || !seen_.insert(hash_text(input)).second) {
      return nullptr;
    }
    Run run = tester_.run({input}, RunMode::fast);
    hung_ = run.verdict == Verdict::time_limit;
    remember(std::move(run));
    return &observations_.back();
  }

  bool is_spent() const {
    const double budget_seconds =
        tester_.program.cases_per_second() >= fast_cases_per_second ? 0.9 : 4;
    return hung_ || interrupted() || clock_.seconds() > budget_seconds;
  }

  // A number of runs that suits a fast program, lowered to suit this one.
  int affordable(int count) const {
    return tester_.program.cases_per_second() >= 400 ? count : count / 6;
  }

  // A generated input. Only a few are large, since a slow program has no time for them.
  std::string new_input() {
    while (const std::optional<TestCase> test = generated_->case_at(next_index_++)) {
      if (test->input.size() < large_input_bytes || large_inputs_left_-- > 0) {
        return test->input.str();
      }
    }
    return input_near_failure();
  }

  // A legal, slightly changed copy of a failing input.
  std::string input_near_failure() {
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

  const Observation& any_failure() {
    // The smaller of two, as it costs less to run.
    const Observation* const one = random_.pick(failures_);
    const Observation* const other = random_.pick(failures_);
    return one->run.input.size() < other->run.input.size() ? *one : *other;
  }

 private:
  void remember(Run run) {
    observations_.push_back({problem().inputs.editor->quantities(run.input), std::move(run)});
    if (observations_.back().failed()) {
      failures_.push_back(&observations_.back());
    }
  }

  const Tester& tester_;
  Stopwatch clock_;
  Random random_{0};
  std::unique_ptr<CaseSource> generated_;
  std::uint64_t next_index_ = 0;
  int large_inputs_left_;
  bool hung_ = false;
  std::deque<Observation> observations_;
  std::vector<const Observation*> failures_;
  std::unordered_set<std::uint64_t> seen_;
};

using KnownMistake = Mistake<std::string_view>;

// The known mistakes that give the program's output on every input that it tries.
std::vector<KnownMistake> matching_mistakes(Probe& probe) {
  std::vector<KnownMistake> matching(probe.problem().mistakes.begin(),
                                     probe.problem().mistakes.end());
  const auto keep_those_like = [&](const Observation& seen) {
    const Run& run = seen.run;
    const bool has_output = !run.failed() || run.verdict == Verdict::wrong_answer;
    std::erase_if(matching, [&](const KnownMistake& mistake) {
      return !has_output || !Comparison{}.accepts(mistake.solve(run.input, nullptr), run.actual);
    });
  };
  // Runs the program on up to `count` of the inputs that `is_useful` picks out of `draws`.
  const auto narrow_down = [&](int count, int draws, auto draw, auto is_useful) {
    for (int left = probe.affordable(count);
         left > 0 && draws > 0 && !matching.empty() && !probe.is_spent(); --draws) {
      const std::string input = draw();
      if (const Observation* seen = is_useful(input) ? probe.observe(input) : nullptr) {
        keep_those_like(*seen);
        --left;
      }
    }
  };
  const auto any = [](const std::string& /*input*/) { return true; };
  const auto generated = [&] { return probe.new_input(); };
  const auto near = [&] { return probe.input_near_failure(); };
  const auto mixed = [&] { return probe.random().one_in(2) ? generated() : near(); };

  std::ranges::for_each(probe.observations(), keep_those_like);
  narrow_down(60, 200, near, any);
  narrow_down(240, 1000, generated, any);
  narrow_down(100, 1500, mixed, [&](const std::string& input) {
    return matching.front().solve(input, nullptr) !=
           probe.problem().oracle.answer(input, RunMode::fast);
  });
  if (matching.size() > 1) {
    narrow_down(30, 20'000, mixed, [&](const std::string& input) {
      const std::string first = matching.front().solve(input, nullptr);
      return std::any_of(matching.begin() + 1, matching.end(), [&](const KnownMistake& other) {
        return other.solve(input, nullptr) != first;
      });
    });
  }
  return matching;
}

Divergence first_divergence(const Trace& trace, const KnownMistake& mistake,
                            std::string_view input) {
  std::vector<Checkpoint> path;
  mistake.solve(input, &path);
  for (const Checkpoint& checkpoint : path) {
    const auto frame = std::ranges::find(trace.frames, checkpoint.step, &Frame::step);
    if (frame != trace.frames.end() && frame->board != checkpoint.board) {
      return {static_cast<std::size_t>(frame - trace.frames.begin()), checkpoint.board};
    }
  }
  // The boards agree for as long as both play, so they part where the first of them stops.
  const int last_step = path.empty() ? 0 : path.back().step;
  const auto next = std::ranges::upper_bound(trace.frames, last_step, {}, &Frame::step);
  return {std::min<std::size_t>(next - trace.frames.begin(), trace.frames.size() - 1)};
}

// The one planted mistake whose output is the program's on every input tried, if the evidence is
// enough. A wrong name costs the user more than none.
std::optional<Diagnosis> diagnose(Probe& probe, const Failure& failure) {
  constexpr std::size_t min_inputs = 40;
  constexpr int min_wrong_inputs = 10;
  const std::vector<KnownMistake> matching = matching_mistakes(probe);

  const std::size_t inputs = probe.observations().size();
  const auto wrong = std::ranges::count_if(probe.observations(), &Observation::failed);
  if (matching.size() != 1 || inputs < min_inputs || wrong < min_wrong_inputs) {
    return std::nullopt;
  }
  const KnownMistake& mistake = matching.front();
  Diagnosis diagnosis{.mistake = std::string(mistake.name),
                      .evidence = fmt::format("same output as {} on all {}, {} of them wrong",
                                              mistake.name, counted(inputs, "input"), wrong),
                      .summary = std::string(mistake.summary),
                      .rule = std::string(mistake.rule)};
  if (const auto& trace = probe.problem().trace) {
    const std::string& input = failure.shrunk.input;
    diagnosis.divergence = first_divergence(trace(input), mistake, input);
  }
  return diagnosis;
}

using Quantities = std::vector<Quantity>;

struct Condition {
  std::string words;
  std::function<bool(const Quantities&)> holds;
  std::size_t quantity = 0;  // The one to change in order to break it.
};

// The more telling ones come first.
void add_conditions_on(const Quantity& quantity, std::size_t which,
                       std::vector<Condition>& conditions) {
  // Below this, a threshold mostly says that a bug needs some room.
  constexpr int min_threshold = 10;
  const Bounds& bounds = quantity.bounds;
  const std::int64_t value = quantity.value;
  const auto add = [&](std::string_view words, auto test) {
    conditions.push_back({fmt::format("{} {}", bounds.name, words),
                          [=](const Quantities& all) { return test(all[which].value); }, which});
  };
  add(fmt::format("{} {}", value == bounds.max ? "is" : "=", value),
      [=](std::int64_t other) { return other == value; });
  if (value >= min_threshold && value < bounds.max) {
    add(fmt::format(">= {}", value), [=](std::int64_t other) { return other >= value; });
  }
  if (!quantity.is_side) {
    add(fmt::format("mod 4 = {}", value % 4),
        [=](std::int64_t other) { return other % 4 == value % 4; });
  }
  add(value % 2 == 0 ? "is even" : "is odd",
      [=](std::int64_t other) { return other % 2 == value % 2; });
}

std::vector<Condition> conditions_met_by(const Quantities& shrunk) {
  std::vector<Condition> conditions;
  std::vector<std::size_t> sides;
  for (std::size_t which = 0; which < shrunk.size(); ++which) {
    add_conditions_on(shrunk[which], which, conditions);
    if (shrunk[which].is_side) {
      sides.push_back(which);
    }
  }
  if (sides.size() == 2 && shrunk[sides[0]].value != shrunk[sides[1]].value) {
    const bool first_is_larger = shrunk[sides[0]].value > shrunk[sides[1]].value;
    const std::size_t larger = sides[first_is_larger ? 0 : 1];
    const std::size_t smaller = sides[first_is_larger ? 1 : 0];
    const auto name = [&](std::size_t which) { return shrunk[which].bounds.name; };
    conditions.push_back(
        {fmt::format("{} > {}", name(larger), name(smaller)),
         [=](const Quantities& all) { return all[larger].value > all[smaller].value; }, smaller});
    conditions.push_back(
        {fmt::format("{} and {} differ", name(sides[0]), name(sides[1])),
         [=](const Quantities& all) { return all[larger].value != all[smaller].value; }, smaller});
  }
  return conditions;
}

// Looks for a simple condition on the input's numbers that every failure meets, such as "only when
// N = 1". It must survive an attempt to break it, and be too unlikely to be chance.
class PatternSearch {
 public:
  explicit PatternSearch(Probe& probe) : probe_(probe), inputs_(probe.problem().inputs) {}

  std::string run() {
    constexpr std::size_t max_conditions = 3;
    for (int left = probe_.affordable(400) - static_cast<int>(probe_.observations().size());
         left > 0; --left) {
      probe_.observe(left % 2 == 0 ? probe_.new_input() : probe_.input_near_failure());
    }
    for (const Condition& condition : conditions_met_by(probe_.observations().front().quantities)) {
      if (accepted_.size() < max_conditions && explains_all(condition) && survives(condition)) {
        accepted_.push_back(condition);
      }
    }
    // Trying to break one condition may have broken an earlier one.
    std::vector<std::string> words;
    for (const Condition& condition : accepted_) {
      if (explains_all(condition)) {
        words.push_back(condition.words);
      }
    }
    return words.empty() ? "" : fmt::format("only when {}", fmt::join(words, " and "));
  }

 private:
  bool explains_all(const Condition& condition) const {
    return std::ranges::all_of(probe_.observations(), [&](const Observation& seen) {
      return !seen.failed() || condition.holds(seen.quantities);
    });
  }

  bool meets_accepted(const Quantities& quantities) const {
    return std::ranges::all_of(accepted_,
                               [&](const Condition& known) { return known.holds(quantities); });
  }

  // A failing input with the condition's quantity moved, mostly by a little, and perhaps with all
  // else drawn anew.
  std::optional<std::string> variant_of_failure(const Condition& condition) {
    Random& random = probe_.random();
    const Observation& failure = probe_.any_failure();
    const Quantity& moved = failure.quantities[condition.quantity];
    const std::int64_t origin =
        random.one_in(4) ? random.pick(failure.quantities).value : moved.value;
    const std::optional<std::string> variant = inputs_.editor->with_quantity(
        failure.run.input, condition.quantity,
        std::clamp(origin + random.between(-4, 4), moved.bounds.min, moved.bounds.max));
    return variant && random.one_in(2)
               ? inputs_.editor->mutate(*variant, random, {.keeps_quantities = true})
               : variant;
  }

  // Variants on both sides of the condition are alike in all else. It holds if none outside it
  // fails, while those inside fail too often for that to be luck.
  bool survives(const Condition& condition) {
    constexpr double min_failure_rate = 0.2;
    constexpr double max_chance = 1e-5;
    constexpr int per_side = 50;
    int inside = 0;
    int failed_inside = 0;
    int outside = 0;
    for (int draw = 0; draw < 20 * per_side && !probe_.is_spent(); ++draw) {
      const std::optional<std::string> variant = variant_of_failure(condition);
      const Quantities quantities = variant ? inputs_.editor->quantities(*variant) : Quantities{};
      if (!variant || !meets_accepted(quantities)) {
        continue;
      }
      const bool holds = condition.holds(quantities);
      int& side = holds ? inside : outside;
      const Observation* seen = side < per_side ? probe_.observe(*variant) : nullptr;
      if (seen == nullptr) {
        continue;
      }
      if (seen->failed() && !holds) {
        return false;
      }
      ++side;
      failed_inside += seen->failed() ? 1 : 0;
    }
    const double rate = failed_inside / (inside + 2.0);
    return rate >= min_failure_rate && std::pow(1 - rate, outside) < max_chance;
  }

  Probe& probe_;
  const Inputs& inputs_;
  std::vector<Condition> accepted_;
};

// Further runs can only lead to a known mistake, or to a condition on a quantity that has a name.
bool is_worth_probing(const Problem& problem, const Run& run) {
  const auto is_named = [](const Quantity& quantity) { return !quantity.bounds.name.empty(); };
  return !run.fault &&
         (run.verdict == Verdict::wrong_answer || run.verdict == Verdict::runtime_error) &&
         (!problem.mistakes.empty() ||
          std::ranges::any_of(problem.inputs.editor->quantities(run.input), is_named));
}

}  // namespace

void probe_failure(const Tester& tester, Failure& failure) {
  if (is_worth_probing(tester.problem, failure.shrunk)) {
    Probe probe(tester, failure);
    failure.diagnosis = diagnose(probe, failure);
    failure.pattern = PatternSearch(probe).run();
  }
}

}  // namespace refute
