#include "bench/ratios.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace refute::bench {
namespace {

// Ratios differ widely between instruction sets, so the goals are judged on this one only.
constexpr std::string_view goal_target = "AVX2";

// NaN if it did not run, which carries into every ratio and mean that needs it.
double median_time(const Timings& timings, const std::string& name) {
  if (!timings.contains(name)) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  std::vector<double> times = timings.at(name);
  std::ranges::sort(times);
  return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

// One shape's times, or their geometric means.
struct Times {
  double solution;
  double baseline;
  double reference;
  double copy;

  double speedup() const { return baseline / solution; }
  double copy_ratio() const { return solution / copy; }
};

Times geometric_mean(const std::vector<Times>& rows) {
  const auto mean = [&](double Times::*kind) {
    double logarithms = 0;
    for (const Times& row : rows) {
      logarithms += std::log(row.*kind);
    }
    return std::exp(logarithms / static_cast<double>(rows.size()));
  };
  return {mean(&Times::solution), mean(&Times::baseline), mean(&Times::reference),
          mean(&Times::copy)};
}

std::string line(std::string_view label, std::string_view time, std::string_view baseline,
                 std::string_view reference, std::string_view copy) {
  return fmt::format("{:<30}{:>12}{:>12}{:>12}{:>12}\n", label, time, baseline, reference, copy);
}

std::string ratio_text(double ratio) {
  return std::isnan(ratio) ? "-" : fmt::format("{:.1f}x", ratio);
}

std::string row_text(std::string_view label, const Times& times) {
  return line(label, fmt::format("{:.0f} ns", times.solution), ratio_text(times.speedup()),
              ratio_text(times.reference / times.solution), ratio_text(times.copy_ratio()));
}

std::string goals_text(Goals goals, const Times& mean, std::string_view target) {
  const auto goal_text = [&](std::string_view goal, double limit, double ratio, bool met) {
    if (limit == 0 || std::isnan(ratio)) {
      return std::string();
    }
    const std::string_view verdict = met ? "met" : "MISSED";
    return fmt::format("  goal for {}: {} {}x: {} ({:.2f}x on {})\n", goal_target, goal, limit,
                       target == goal_target ? verdict : "not judged", ratio, target);
  };
  return goal_text("baseline / solution at least", goals.min_speedup, mean.speedup(),
                   mean.speedup() >= goals.min_speedup) +
         goal_text("solution / copy at most", goals.max_copy_ratio, mean.copy_ratio(),
                   mean.copy_ratio() <= goals.max_copy_ratio);
}

std::string rows_of(const Suite& suite, const Timings& timings, std::string_view target) {
  std::string text;
  std::string sweep;
  std::vector<Times> counted;
  std::size_t goal_shapes = 0;
  for (const Shape& shape : suite.shapes) {
    const bool in_sweep = shape.name.starts_with(sweep_prefix);
    goal_shapes += in_sweep ? 0 : 1;
    const auto time = [&](std::string_view kind) {
      return median_time(timings, benchmark_name(kind, suite.number, shape.name));
    };
    const Times times{time("solution"), time("baseline"), time("reference"), time("copy")};
    if (std::isnan(times.solution)) {
      continue;
    }
    (in_sweep ? sweep : text) += row_text(fmt::format("{}/{}", suite.number, shape.name), times);
    if (!in_sweep) {
      counted.push_back(times);
    }
  }
  // A filter may leave only the fastest shapes, so a goal is judged on all of them or not at all.
  if (counted.size() == goal_shapes) {
    const Times mean = geometric_mean(counted);
    text += row_text(fmt::format("{} geometric mean", suite.number), mean) +
            goals_text(suite.goals, mean, target);
  } else if (counted.size() > 1) {
    text +=
        row_text(fmt::format("{} mean, {} of {} shapes", suite.number, counted.size(), goal_shapes),
                 geometric_mean(counted));
  }
  text += sweep;
  return text.empty() ? "" : "\n" + text;
}

}  // namespace

std::string benchmark_name(std::string_view kind, std::string_view number, std::string_view shape) {
  return fmt::format("{}/{}/{}", kind, number, shape);
}

std::string ratio_table(const std::vector<Suite>& suites, const Timings& timings,
                        std::string_view target) {
  std::string rows;
  for (const Suite& suite : suites) {
    rows += rows_of(suite, timings, target);
  }
  if (rows.empty()) {
    return "";
  }
  const std::string builds = fmt::format(
      "\nThe solutions and the baselines ({}) are both compiled for {}.\n"
      "The reference is the portable build that refute ships, and copy is the C library's "
      "memcpy.\n\n",
      REFUTE_BASELINE_FLAGS, target);
  return builds + line("", "solution,", "baseline /", "reference /", "solution /") +
         line(fmt::format("On {}", target), "CPU time", "solution", "solution", "copy") + rows;
}

}  // namespace refute::bench
