#include "input/test_list.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "tests/input/suite.h"
#include "tests/input/text_task.h"

namespace refute::suite {
namespace {

// 100 tests, each a size and that many numbers. Those of `marked` tests start with 77.
std::string hundred_arrays(Random& random, const Numbers& marked = {}) {
  std::string text = "100\n";
  for (int test = 0; test < 100; ++test) {
    Numbers values = draw(random, random.between(1, 5), 1, 9);
    values[0] = std::ranges::count(marked, test) > 0 ? 77 : values[0];
    text += line_of({std::ssize(values)}) + line_of(values);
  }
  return text;
}

Numbers sums_of_arrays(const std::string& input) {
  Reader in(input);
  Numbers sums(in.integer(1, 100));
  for (std::int64_t& sum : sums) {
    const Numbers values = in.line(in.integer(1, 5), 1, 99);
    sum = std::accumulate(values.begin(), values.end(), std::int64_t{0});
  }
  Reader::require(in.at_end());
  return sums;
}

TextShrinkTask hundred_arrays_task(const Numbers& marked) {
  Random random(1);
  TextShrinkTask task{.input = hundred_arrays(random, marked)};
  std::generate_n(std::back_inserter(task.samples), 10, [&] { return hundred_arrays(random); });
  task.still_fails = [needed = std::ssize(marked)](const std::string& text) {
    EXPECT_NO_THROW(sums_of_arrays(text)) << text;
    return std::ranges::count(split_tokens(text), "77") - (text.starts_with("77\n") ? 1 : 0) >=
           needed;
  };
  task.answer_to = [](const std::string& input) { return line_of(sums_of_arrays(input)); };
  return task;
}

std::string_view first_word(std::string_view text) {
  return take_token(text);
}

TEST(TestLists, ShrinkToTheTestsThatMatter) {
  EXPECT_EQ(shrink_text(hundred_arrays_task({40})), "1\n1\n77\n");
  EXPECT_EQ(shrink_text(hundred_arrays_task({3, 90})), "2\n1\n77\n1\n77\n");
}

TEST(TestLists, MayNumberTheirAnswers) {
  TextShrinkTask task = hundred_arrays_task({40});
  task.answer_to = [](const std::string& input) {
    std::string answer;
    int number = 0;
    for (const std::int64_t sum : sums_of_arrays(input)) {
      answer += fmt::format("Case #{}: {}\n", ++number, sum);
    }
    return answer;
  };
  EXPECT_EQ(shrink_text(task), "1\n1\n77\n");
}

TEST(TestLists, KeepTheirCountIfOneAnswerDependsOnAnother) {
  TextShrinkTask task = hundred_arrays_task({40});
  task.answer_to = [](const std::string& input) {
    Numbers sums = sums_of_arrays(input);
    std::ranges::sort(sums);
    return line_of(sums);
  };
  EXPECT_EQ(first_word(shrink_text(task).str()), "100");
}

TEST(TestLists, GiveTheReferenceNoPartOfAListWithOneAnswer) {
  TextShrinkTask task = hundred_arrays_task({40});
  task.answer_to = [](const std::string& input) {
    EXPECT_EQ(first_word(input), "100");
    return "5\n";
  };
  EXPECT_EQ(first_word(shrink_text(task).str()), "100");
}

TEST(TestLists, KeepToWhatAValidatorAccepts) {
  TextShrinkTask task = hundred_arrays_task({40});
  task.is_legal = [](const std::string& text) {
    try {
      return sums_of_arrays(text).size() >= 3;
    } catch (const Reader::Illegal&) {
      return false;
    }
  };
  EXPECT_EQ(first_word(shrink_text(task).str()), "3");
}

TEST(TestLists, AreNotShownByAnswersThatAreAllAlike) {
  const std::vector<TestList> lists{{{"1\n", "2\n"}}, {{"4\n", "5\n", "6\n"}}};
  EXPECT_FALSE(are_independent_tests(
      lists, [](const std::string& input) { return line_of(Numbers(std::stoi(input), 0)); }));
}

}  // namespace
}  // namespace refute::suite
