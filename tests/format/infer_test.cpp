#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/text.h"
#include "format/draft/draft.h"
#include "format/make/recipe.h"
#include "format/parse.h"
#include "format/read.h"
#include "tests/format/examples.h"

namespace refute::format {
namespace {

std::string draft_of(const std::vector<std::string>& inputs) {
  std::vector<Sample> samples(inputs.size());
  std::ranges::transform(inputs, samples.begin(), [](const auto& input) { return Sample{input}; });
  return draft_format(samples).value_or(Draft{"no draft"}).print();
}

TEST(Inference, FindsTheLayout) {
  const std::vector<std::pair<std::string, std::string>> layouts{
      {"4 9\n31 7 12 50\n", "n k\na[n]\n"},
      {"2\n3\n11 52 13\n4\n41 15 92 65\n", "t\nrepeat t:\n  n\n  a[n]\n"},
      {"2 4\n11 52 13 70\n41 15 92 36\n", "n m\nrepeat n: a[m]\n"},
      {"4\n1 2\n3 2\n2 4\n", "n\nrepeat n-1: x y\n"},
      {"6\n1\n2\n1\n4\n3\n", "n\nrepeat i = 2..n: x\n"},
      {"4\n17\n23 38\n41 15 92\n61 70 22 13\n", "n\nrepeat i = 1..n: a[i]\n"},
      {"4\n41 15 92\n23 38\n17\n", "n\nrepeat i = 1..n-1: a[n-i]\n"},
      {"3\n41 15 92 70\n23\n41 18\n", "n\nrepeat n: a[1..4 until eol]\n"},
      {"3\n17\n18\n19\n9000\n", "n\nrepeat n: x\nk\n"},
      {"4\npush 17\npop\npush 40\npop\n", "n\nrepeat n: \"push\" x | \"pop\"\n"},
      {"17 25\n33 12\n9 40\n0 0\n", "repeat 1..3 until \"0 0\":\n"},
  };
  for (const auto& [sample, layout] : layouts) {
    EXPECT_THAT(draft_of({sample}), testing::StartsWith(layout));
  }
}

TEST(Inference, GuessesTheRulesThatSamplesShow) {
  const std::vector<std::pair<std::string, std::string>> rules{
      {"4\n1 2\n3 2\n2 4\n", "tree(x, y)"},
      {"6\n1\n2\n1\n4\n3\n", "x < i"},
      {"5\n2 5 1 4 3\n", "permutation(a)"},
      {"5\n10 25 31 47 80\n", "increasing(a)"},
      {"3 4\nS..#\n.#..\n...#\n", "count(s, \"S\") == 1"},
      {"4\n3 8 3 1\n", "<= a <= 9 "},
      {"3\n4\n0110\n2\n10\n5\n11011\n", "s ~ [01]{k}"},
      {"8 4\n3 2 4 5 1 1 5 3\n2 1 4\n2 5 6\n1 3 1\n2 1 4\n", "x != 2 or y < z <= n"},
  };
  for (const auto& [sample, rule] : rules) {
    EXPECT_THAT(draft_of({sample}), testing::HasSubstr(rule));
  }
}

TEST(Inference, MarksEveryRuleAsAGuess) {
  const std::string draft = draft_of({"4 9\n31 7 12 50\n"});
  EXPECT_THAT(draft, testing::HasSubstr("<="));
  for (const std::string_view line : split_lines(draft)) {
    EXPECT_EQ(contains(line, "<"), line.ends_with(guess_mark)) << line;
  }
}

TEST(Inference, GivesAFormatThatReadsItsSamplesAndGenerates) {
  for (const Example& example : documented_examples()) {
    const Format format = parse_format(example.format);
    std::vector<std::string> inputs(3);
    for (std::uint64_t number = 0; number < inputs.size(); ++number) {
      inputs[number] = make_input(format, {.number = number, .size = 6}).text;
    }
    const Format draft = parse_format(draft_of(inputs));
    inputs.push_back(make_input(draft, {.size = 4}).text);
    for (const std::string& input : inputs) {
      EXPECT_NO_THROW(read_instance(draft, input)) << example.format;
    }
  }
}

TEST(Drafts, ReadBackAndLoosenOnlyTheirGuesses) {
  const Draft draft =
      read_draft("n\na[n]\n3 <= n <= 8  # guess\n5 <= a <= 99\nx != 2 or y < z <= n # guess\n");
  EXPECT_EQ(draft.rules.at(1).origin, Origin::user);
  EXPECT_EQ(draft.rules.at(2).subject, "x != 2 or y");

  std::vector<std::string> guesses;
  const std::string source = draft_of({"5\n10 25 31 47 80\n"});
  EXPECT_EQ(read_draft(source).print(), source);
  for (const LoosenedDraft& loosened : loosened_drafts(read_draft(source))) {
    guesses.push_back(loosened.guess);
  }
  EXPECT_THAT(guesses, testing::IsSupersetOf({"increasing(a)", "10 <= a <= 99"}));
}

TEST(Inference, GivesNoDraftForASizeThatItCannotExplain) {
  EXPECT_EQ(draft_of({"1\n15 26\n", "2\n15 26 37 48\n", "3\n1 2 3 4 5 6 7 8\n", "0\n4\n"}),
            "no draft");
}

TEST(Inference, GivesNoDraftForAnEmptySample) {
  EXPECT_EQ(draft_of({"1\n", "\n"}), "no draft");
}

}  // namespace
}  // namespace refute::format
