#include "engine/explain/probe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace refute {
namespace {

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

  // Variants on both sides of the condition are alike in all else. It stands if those inside fail
  // so often that none outside failing cannot be luck.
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

}  // namespace

std::string find_pattern(Probe& probe) {
  return PatternSearch(probe).run();
}

}  // namespace refute
