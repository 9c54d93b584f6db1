#include "tests/input/text_task.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/text.h"
#include "tests/input/suite.h"

namespace refute::suite {
namespace {

using Generator = std::function<std::string(Random&)>;

bool always(const std::string& /*text*/) {
  return true;
}

auto contains(std::string_view part) {
  return [part](const std::string& text) { return text.find(part) != std::string::npos; };
}

// Without a validator.
TextShrinkTask task_for(std::string input, const Generator& generate, int samples = 300) {
  TextShrinkTask task{.input = std::move(input), .still_fails = always};
  Random random(7);
  std::generate_n(std::back_inserter(task.samples), samples, [&] { return generate(random); });
  return task;
}

std::string small_array(Random& random) {
  const int n = random.between(1, 8);
  return line_of({n}) + line_of(draw(random, n, 1, 9));
}

std::string replace_newlines(std::string_view text, std::string_view ending) {
  std::string result;
  for (const std::string_view line : split_lines(text)) {
    result.append(line).append(ending);
  }
  return result;
}

TEST(TextShrink, LeavesTheInputAloneWithTooFewSamples) {
  EXPECT_EQ(shrink_text(task_for("3\n5 6 7\n", small_array, 0)), "3\n5 6 7\n");
  EXPECT_EQ(shrink_text(task_for("3\n5 6 7\n", small_array, 5)), "3\n5 6 7\n");
  EXPECT_EQ(shrink_text(task_for("3\n5 6 7\n", small_array)), "1\n1\n");
}

TEST(TextShrink, LeavesAloneASizeThatItCannotExplain) {
  for (const bool one_line : {false, true}) {
    const auto powers = [&](Random& random) {
      const int k = random.between(1, 5);
      std::string values = line_of(draw(random, 1 << k, 1, 9));
      std::replace(values.begin(), values.end(), ' ', one_line ? ' ' : '\n');
      return line_of({k}) + values;
    };
    const std::string input = one_line ? "2\n5 6 7 8\n" : "2\n5\n6\n7\n8\n";
    EXPECT_EQ(shrink_text(task_for(input, powers)), input);
  }
}

TEST(TextShrink, StaysWithinTheSamplesRanges) {
  const auto generate = [](Random& random) {
    const int n = random.between(3, 8);
    return line_of({n}) + line_of(draw(random, n, -9, -5));
  };
  EXPECT_EQ(shrink_text(task_for("5\n-9 -8 -7 -6 -9\n", generate)), "3\n-5 -5 -5\n");
}

TEST(TextShrink, UsesOnlyValuesThatTheSamplesHave) {
  const auto primes = [](Random& random) { return line_of({random.pick(Numbers{2, 3, 53, 97})}); };
  const auto two = [&](Random& random) {
    const std::string first = primes(random);
    return first + primes(random);
  };
  auto task = task_for("97\n97\n", two);
  task.still_fails = [](const std::string& text) { return std::stoi(text) > 3; };
  EXPECT_EQ(shrink_text(task), "53\n2\n");
}

TEST(TextShrink, PoolsWhatSeveralGeneratorsShow) {
  const auto ascending = [](Random& random) {
    Numbers values = draw(random, random.between(1, 8), 1, 9);
    std::sort(values.begin(), values.end());
    return line_of({std::ssize(values)}) + line_of(values);
  };
  auto task = task_for("3\n5 7 9\n", ascending);
  task.still_fails = [](const std::string& text) { return text.starts_with("3\n5 "); };
  EXPECT_EQ(shrink_text(task), "3\n5 5 5\n");
  const auto others = task_for("", small_array).samples;
  task.samples.insert(task.samples.end(), others.begin(), others.end());
  EXPECT_EQ(shrink_text(task), "3\n5 1 1\n");
}

TEST(TextShrink, KeepsTheGeneratorsLayout) {
  for (const std::string ending : {"\r\n", " \n"}) {
    const auto generate = [&](Random& random) {
      return replace_newlines(small_array(random), ending);
    };
    EXPECT_EQ(shrink_text(task_for(replace_newlines("3\n5 6 7\n", ending), generate)),
              replace_newlines("1\n1\n", ending));
  }
  auto task = task_for("3\n5\t6\t7", small_array);
  task.still_fails = [](const std::string& text) { return !text.starts_with('1'); };
  EXPECT_EQ(shrink_text(task), "2\n1\t1");
}

TEST(TextShrink, TellsALastLineFromTheListBeforeIt) {
  const auto generate = [](Random& random) {
    const int n = random.between(1, 8);
    std::string text = line_of({n});
    for (const std::int64_t value : draw(random, n, 1, 9)) {
      text += line_of({value});
    }
    return text + line_of({random.between(100, 103)});
  };
  EXPECT_EQ(shrink_text(task_for("3\n5\n6\n7\n102\n", generate)), "1\n1\n100\n");
}

TEST(TextShrink, LeavesNoGapWhereAWordWas) {
  TextShrinkTask task{.input = "ab cd ef gh\n"};
  task.still_fails = [](const std::string& text) {
    return text.starts_with(' ') || text.ends_with(" \n") || contains("  ")(text);
  };
  const auto sentence = [](Random& random) {
    std::string text;
    for (int words = random.between(1, 5); words > 0; --words) {
      for (int letters = random.between(1, 4); letters > 0; --letters) {
        text += random.pick(std::string_view("abcdefgh"));
      }
      text += words > 1 ? ' ' : '\n';
    }
    return text;
  };
  task.samples = task_for("", sentence).samples;
  EXPECT_EQ(shrink_text(task), task.input);
}

TEST(TextShrink, CutsTriangles) {
  const auto triangle = [](Random& random) {
    const int n = random.between(1, 6);
    std::string text = line_of({n});
    for (int row = 1; row <= n; ++row) {
      text += line_of(draw(random, row, 0, 9));
    }
    return text;
  };
  auto task = task_for("4\n1\n2 3\n4 5 6\n1 7 2 3\n", triangle);
  task.still_fails = contains("7 ");
  EXPECT_EQ(shrink_text(task), "2\n0\n7 0\n");
}

TEST(TextShrink, CutsTestsThatGoOnToTheEnd) {
  const auto arrays = [](Random& random) {
    std::string text;
    for (int left = random.between(1, 4); left > 0; --left) {
      text += small_array(random);
    }
    return text;
  };
  EXPECT_EQ(shrink_text(task_for("3\n5 6 7\n2\n8 9\n", arrays)), "1\n1\n");
}

TEST(TextShrink, CutsRaggedRows) {
  const auto ragged = [](Random& random) {
    const int n = random.between(1, 6);
    std::string text = line_of({n});
    for (int row = 0; row < n; ++row) {
      text += line_of(draw(random, random.between(1, 7), 10, 60));
    }
    return text;
  };
  auto task = task_for("3\n11 12\n20 47 21 30\n15\n", ragged);
  task.still_fails = contains("47");
  EXPECT_EQ(shrink_text(task), "1\n47\n");
}

TEST(TextShrink, TellsAnIndexFromAValueInQueriesOfOneWidth) {
  const auto queries = [](Random& random) {
    const int n = random.between(1, 20);
    const int q = random.between(1, 10);
    std::string text = line_of({n, q});
    text += line_of(draw(random, n, 100, 120));
    for (int query = 0; query < q; ++query) {
      const int l = random.between(1, n);
      text += random.one_in(2) ? line_of({1, l, random.between(100, 120)})
                               : line_of({2, l, random.between(l, n)});
    }
    return text;
  };
  auto task = task_for("5 3\n101 102 103 117 105\n1 2 110\n2 4 5\n1 5 111\n", queries);
  task.still_fails = [](const std::string& text) {
    return contains("117")(text) && contains("\n2 ")(text);
  };
  EXPECT_EQ(shrink_text(task), "1 1\n117\n2 1 1\n");
}

TEST(TextShrink, KeepsDecimalsAndHugeIntegersWhole) {
  const auto generate = [](Random& random) {
    std::string text = "2.5 123456789012345678901234567890\n";
    text[0] = static_cast<char>('0' + random.below(10));
    text[4] = static_cast<char>('1' + random.below(9));
    return text;
  };
  const std::string result =
      shrink_text(task_for("7.5 923456789012345678901234567890\n", generate));
  EXPECT_TRUE(result.starts_with("0.5 1")) << result;
  EXPECT_EQ(result.size(), 35U);
}

TEST(TextShrink, GuessesWhereAValidatorGuards) {
  // One line holds n * m values: no format of ours.
  TextShrinkTask task{.input = "2 3\n4 5 6 7 8 9\n", .still_fails = contains("8")};
  task.is_legal = [](const std::string& text) {
    const auto tokens = split_tokens(text);
    return tokens.size() > 2 && split_lines(text).size() == 2 &&
           std::all_of(tokens.begin(), tokens.end(),
                       [](auto token) { return token.size() == 1 && token != "0"; }) &&
           (tokens[0][0] - '0') * (tokens[1][0] - '0') + 2 == std::ssize(tokens);
  };
  EXPECT_EQ(shrink_text(task), "1 1\n8\n");
}

TEST(TextShrink, SurvivesArbitraryText) {
  const std::vector<std::string> pieces{"0",
                                        "1",
                                        "2",
                                        "3",
                                        "-1",
                                        " ",
                                        " ",
                                        "\n",
                                        "\n",
                                        "\n",
                                        "\r\n",
                                        "\t",
                                        "a",
                                        ".",
                                        "-",
                                        "(",
                                        "\xff",
                                        {'\0'},
                                        "-0",
                                        "1e9",
                                        "9223372036854775807",
                                        "4000000000000000000"};
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const int variety = random.between(8, pieces.size());
    const auto noise = [&](Random& source) {
      std::string text;
      for (int left = source.below(25); left > 0; --left) {
        text += pieces[source.below(variety)];
      }
      return text;
    };
    auto task = task_for(noise(random), noise, seed % 3 * 10);
    task.is_legal = seed % 2 == 0 ? always : nullptr;
    task.still_fails = [](const std::string& text) { return hash_text(text) % 4 == 0; };
    const std::string result = shrink_text(task);
    EXPECT_TRUE(result == task.input || task.still_fails(result));
    EXPECT_LE(split_tokens(result).size(), split_tokens(task.input).size());
    EXPECT_EQ(shrink_text(task), result);
  }
}

TEST(TextShrink, StopsWhenAskedAndKeepsItsProgress) {
  auto task = task_for("8\n1 2 3 4 5 6 7 8\n", small_array);
  int calls = 0;
  task.still_fails = [&](const std::string& /*text*/) { return ++calls > 0; };
  task.should_stop = [&] { return calls > 0; };
  EXPECT_LT(shrink_text(task).size(), task.input.size());
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(shrink_text(task), task.input);
}

TEST(TextShrink, NeedsFewCallsOnALargeInput) {
  constexpr int n = 100'000;
  Random random(3);
  Numbers values = draw(random, n, 1, 9);
  values[n / 7] = 77;
  values[n - n / 3] = 88;
  auto task = task_for(line_of({n}) + line_of(values), small_array);
  int calls = 0;
  task.still_fails = [&](const std::string& text) {
    ++calls;
    return contains("77")(text.substr(text.find('\n'))) && contains(" 88")(text);
  };
  EXPECT_EQ(shrink_text(task), "2\n77 88\n");
  EXPECT_LT(calls, 200);
}

}  // namespace
}  // namespace refute::suite
