#include "input/board/edits.h"

#include <gtest/gtest.h>

#include <set>

#include "catalog/catalog.h"
#include "input/board/board_inputs.h"
#include "input/board/seed.h"
#include "tests/support/boards.h"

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

TEST(Edits, SetEachQuantityAlone) {
  for (const BuiltinProblem& builtin : catalog()) {
    const Parts parts = builtin.to_parts(SeedOrder(builtin, 1, "small").input_at(0));
    const std::vector<Quantity> before = quantities_of(builtin.schema, parts);
    for (std::size_t changed = 0; changed < before.size(); ++changed) {
      const std::vector<Quantity> after =
          quantities_of(builtin.schema, with_quantity(builtin.schema, parts, changed, 5));
      for (std::size_t which = 0; which < before.size(); ++which) {
        EXPECT_EQ(after.at(which).value, which == changed ? 5 : before[which].value);
      }
    }
  }
}

TEST(Mutation, GivesOnlyLegalInputsAndReachesTheLimits) {
  for (const BuiltinProblem& builtin : catalog()) {
    const Inputs inputs = board_inputs(builtin);
    Random random(7);
    const SeedOrder order(builtin, 1, "small");
    std::set<std::string_view> at_limit;
    for (int walk = 0; walk < 150; ++walk) {
      std::string input = order.input_at(walk);
      const std::string donor = order.input_at(walk + 1);
      for (int step = 0; step < 6; ++step) {
        const Mutation mutation{.donor = step == 3 ? std::string_view(donor) : ""};
        input = inputs.editor->mutate(input, random, mutation).value_or(input);
        ASSERT_EQ(inputs.validator->flaw_in(input, RunMode::fast), std::nullopt) << input;
        for (const Quantity& quantity : inputs.editor->quantities(input)) {
          if (quantity.value == quantity.bounds.max) {
            at_limit.insert(quantity.bounds.name);
          }
        }
      }
    }
    EXPECT_EQ(at_limit.size(), inputs.editor->quantities(order.input_at(0)).size())
        << builtin.info.name;
  }
}

TEST(Mutation, KeepsAValueWithinBoundsOf64Bits) {
  constexpr std::int64_t top = std::numeric_limits<std::int64_t>::max();
  Random random(1);
  for (const Bounds bounds : {Bounds{"", -top - 1, top}, {"", top - 1, top}, {"", -top, -5}}) {
    std::set<std::int64_t> values;
    const std::array hints{bounds.min, bounds.max};
    for (int draw = 0; draw < 500; ++draw) {
      values.insert(mutated_value(bounds.max, bounds, random, hints));
    }
    EXPECT_EQ(*values.begin(), bounds.min);
    EXPECT_EQ(*values.rbegin(), bounds.max);
  }
}

TEST(Seeds, RebuildEveryCaseOfACampaignAndNeverRepeat) {
  for (const BuiltinProblem& builtin : catalog()) {
    const SeedOrder order(builtin, 42);
    std::set<std::string> words;
    for (std::uint64_t index = 0; index < 3000; ++index) {
      const std::string word = seed_word(order.seed_at(index));
      ASSERT_TRUE(words.insert(word).second) << word;
      if (index % 37 == 0) {
        ASSERT_EQ(generate(builtin, parse_seed(word).value()), order.input_at(index));
      }
    }
  }
}

TEST(Seeds, OfACampaignStayTheSame) {
  // The first number is SplitMix64's first output for 0, modulo 10^12.
  EXPECT_EQ(seed_word(SeedOrder(builtin_named("16919"), 0, "small").seed_at(2)),
            "16919.small.v1.416658607537");
}

}  // namespace
}  // namespace refute
