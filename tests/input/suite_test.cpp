#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tests/input/suite.h"
#include "tests/input/text_task.h"

namespace refute::suite {
namespace {

constexpr int seeds = 5;

struct Setting {
  bool validator = false;
  int samples = 0;
};

std::vector<Puzzle> all_puzzles() {
  std::vector<Puzzle> puzzles;
  for (const auto& group : {array_puzzles(), graph_puzzles(), text_puzzles()}) {
    puzzles.insert(puzzles.end(), group.begin(), group.end());
  }
  return puzzles;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

struct Figures {
  std::vector<double> before;  // Sizes, as multiples of the smallest.
  std::vector<double> after;
  std::vector<double> calls;
};

// Shrinks the first failure that the generator makes, checking the contract on the way.
void measure(const Puzzle& puzzle, Setting setting, int seed, Figures& figures) {
  Random random(hash_text(puzzle.name, seed));
  TextShrinkTask task;
  while (!puzzle.fails(task.input)) {
    task.input = puzzle.generate(random);
  }
  while (std::ssize(task.samples) < setting.samples) {
    task.samples.push_back(puzzle.generate(random));
  }
  if (setting.validator) {
    task.is_legal = [&](const std::string& text) { return puzzle.is_legal(text); };
  }
  std::set<std::string> tested{task.input};
  task.still_fails = [&](const std::string& text) {
    EXPECT_TRUE(tested.insert(text).second) << "tested twice:\n" << text;
    const bool fails = puzzle.fails(text);
    EXPECT_TRUE(fails || puzzle.is_legal(text)) << "illegal:\n" << text;
    return fails;
  };
  const std::string result = shrink_text(task);
  EXPECT_TRUE(puzzle.fails(result)) << result;
  const double smallest = puzzle.size_of(puzzle.smallest);
  EXPECT_GE(puzzle.size_of(result), smallest) << "smaller than the smallest:\n" << result;
  figures.before.push_back(puzzle.size_of(task.input) / smallest);
  figures.after.push_back(puzzle.size_of(result) / smallest);
  figures.calls.push_back(tested.size() - 1);
}

// Prints a table, and returns each puzzle's median ratio.
std::vector<double> measure_suite(Setting setting) {
  constexpr std::string_view row = "{:30} {:>8} {:8.2f} {:8.2f} {:8.2f} {:6}\n";
  fmt::print("{:30} smallest   before    after    worst  calls\n", "problem");
  std::vector<double> ratios;
  for (const Puzzle& puzzle : all_puzzles()) {
    SCOPED_TRACE(puzzle.name);
    Figures figures;
    for (int seed = 0; seed < seeds; ++seed) {
      measure(puzzle, setting, seed, figures);
    }
    ratios.push_back(median(figures.after));
    fmt::print(row, puzzle.name, puzzle.size_of(puzzle.smallest), median(figures.before),
               ratios.back(), *std::max_element(figures.after.begin(), figures.after.end()),
               median(figures.calls));
  }
  fmt::print("median of the medians: {:.2f}\n", median(ratios));
  return ratios;
}

void expect_all_within_twice(const std::vector<double>& ratios) {
  EXPECT_LE(*std::max_element(ratios.begin(), ratios.end()), 2);
}

TEST(TextShrinkSuite, SmallestInputsFailAndGeneratorsAreLegal) {
  for (const Puzzle& puzzle : all_puzzles()) {
    EXPECT_TRUE(puzzle.fails(puzzle.smallest)) << puzzle.name;
    Random random(1);
    for (int i = 0; i < 20; ++i) {
      EXPECT_TRUE(puzzle.is_legal(puzzle.generate(random))) << puzzle.name;
    }
  }
}

TEST(TextShrinkSuite, WithValidatorAndSamples) {
  expect_all_within_twice(measure_suite({.validator = true, .samples = 100}));
}

TEST(TextShrinkSuite, WithValidatorAlone) {
  expect_all_within_twice(measure_suite({.validator = true}));
}

TEST(TextShrinkSuite, WithSamplesAlone) {
  expect_all_within_twice(measure_suite({.samples = 100}));
}

TEST(TextShrinkSuite, WithFewSamplesAlone) {
  EXPECT_LE(median(measure_suite({.samples = 12})), 2);
}

}  // namespace
}  // namespace refute::suite
