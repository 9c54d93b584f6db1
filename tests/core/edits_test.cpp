#include "core/edits.h"

#include <gtest/gtest.h>

#include <set>

#include "catalog/catalog.h"
#include "core/mutate.h"
#include "core/seed.h"

namespace refute {
namespace {

TEST(Edits, CarryThePointAlong) {
  const Parts parts{board_from("abc/def"), Point{1, 2}};
  EXPECT_EQ(without(parts, Axis::columns, 0, 1), (Parts{board_from("bc/ef"), Point{1, 1}}));
  EXPECT_EQ(without(parts, Axis::rows, 1, 1), (Parts{board_from("abc"), Point{0, 2}}));
  EXPECT_EQ(mirrored(parts, Axis::columns), (Parts{board_from("cba/fed"), Point{1, 0}}));
  EXPECT_EQ(transposed(parts), (Parts{board_from("ad/be/cf"), Point{2, 1}}));
  EXPECT_EQ(resized(parts, Axis::rows, 3), (Parts{board_from("abc/def/abc"), Point{1, 2}}));
}

TEST(Edits, SetEachNumberAlone) {
  for (const Model& model : catalog()) {
    const Parts parts = model.to_parts(SeedOrder(model, 1, "small").input_at(0));
    for (int which = 0; which < std::ssize(number_bounds(model.schema)); ++which) {
      std::vector<int> expected = numbers_of(model.schema, parts);
      expected[which] = 5;
      EXPECT_EQ(numbers_of(model.schema, with_number(model.schema, parts, which, 5)), expected);
    }
  }
}

TEST(Mutation, GivesOnlyLegalInputsAndReachesTheLimits) {
  for (const Model& model : catalog()) {
    Random random(7);
    const SeedOrder order(model, 1, "small");
    std::set<int> numbers_at_limit;
    for (int walk = 0; walk < 150; ++walk) {
      Parts parts = model.to_parts(order.input_at(walk));
      const Parts donor = model.to_parts(order.input_at(walk + 1));
      for (int step = 0; step < 6; ++step) {
        parts = model
                    .repair(step == 3 ? cross_over(parts, donor, random)
                                      : mutate(model.schema, parts, random))
                    .value_or(parts);
        const std::string input = model.print(parts);
        const Reading reading = model.read(input);
        ASSERT_EQ(reading.input, input);
        ASSERT_TRUE(reading.warnings.empty()) << input;
        for (int which = 0; which < std::ssize(number_bounds(model.schema)); ++which) {
          if (numbers_of(model.schema, parts)[which] == number_bounds(model.schema)[which].max) {
            numbers_at_limit.insert(which);
          }
        }
      }
    }
    EXPECT_EQ(numbers_at_limit.size(), number_bounds(model.schema).size()) << model.info.name;
  }
}

TEST(Seeds, RebuildEveryCaseOfACampaignAndNeverRepeat) {
  for (const Model& model : catalog()) {
    const SeedOrder order(model, 42);
    std::set<std::string> words;
    for (std::uint64_t index = 0; index < 3000; ++index) {
      const std::string word = seed_word(order.seed_at(index));
      ASSERT_TRUE(words.insert(word).second) << word;
      if (index % 37 == 0) {
        ASSERT_EQ(generate(model, parse_seed(word).value()), order.input_at(index));
      }
    }
  }
}

TEST(Seeds, OfACampaignStayTheSame) {
  // The first number is SplitMix64's first output for 0, modulo 10^12.
  EXPECT_EQ(seed_word(SeedOrder(model_named("16919"), 0, "small").seed_at(2)),
            "16919.small.v1.416658607537");
}

}  // namespace
}  // namespace refute
