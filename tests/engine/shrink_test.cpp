#include "input/board/simpler.h"

#include <gtest/gtest.h>

#include "base/text.h"
#include "tests/engine/planted.h"

namespace refute {
namespace {

// Steps through all strings over an alphabet, like an odometer. False after the last.
template <class Symbols>
bool advance(Symbols& symbols, std::string_view alphabet) {
  for (char& symbol : symbols) {
    const std::size_t next = alphabet.find(symbol) + 1;
    symbol = alphabet[next % alphabet.size()];
    if (next < alphabet.size()) {
      return true;
    }
  }
  return false;
}

bool fails_somewhere(const Planted& planted, Parts parts) {
  const BuiltinProblem& builtin = planted.builtin;
  const int variants = parts.point ? parts.board.area() : 9;
  do {
    do {
      for (int variant = 0; variant < variants; ++variant) {
        if (parts.point) {
          parts.point = parts.board.point_at(variant);
        } else {
          parts.integers = {variant + 1};
        }
        const std::optional<Parts> legal = builtin.repair(parts);
        if (legal && planted.tester.run({builtin.print(*legal)}, RunMode::fast).verdict !=
                         Verdict::accepted) {
          return true;
        }
      }
    } while (advance(parts.sequence, builtin.schema.sequence_symbols));
  } while (advance(parts.board, builtin.schema.cells));
  return false;
}

// Tries every case of exactly this size, with its integer from 1 to 9.
bool fails_at_size(const Planted& planted, int size) {
  const Schema& schema = planted.builtin.schema;
  const bool has_moves = !schema.sequence_symbols.empty();
  for (int length = has_moves ? 1 : 0; length < (has_moves ? size : 1); ++length) {
    const int area = size - length;
    for (int rows = 1; rows <= area; ++rows) {
      if (area % rows == 0 && (!schema.square || rows * rows == area) &&
          fails_somewhere(planted, {Board(rows, area / rows, schema.cells[0]),
                                    has_moves ? std::optional(Point{}) : std::nullopt,
                                    std::string(length, '5')})) {
        return true;
      }
    }
  }
  return false;
}

struct Smallest {
  std::string_view problem;
  std::string_view mistake;
  int size;
};

class ShrinksToTheSmallest : public testing::TestWithParam<Smallest> {};

TEST_P(ShrinksToTheSmallest, FromManySeeds) {
  const auto [problem, mistake, size] = GetParam();
  const Planted planted(builtin_named(problem), mistake);
  for (int smaller = 1; smaller < size; ++smaller) {
    ASSERT_FALSE(fails_at_size(planted, smaller)) << "a case of size " << smaller << " fails too";
  }
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Failure failure = planted.shrunk_failure(seed, "medium");
    EXPECT_EQ(size_of(planted.builtin.to_parts(failure.shrunk.input)), size)
        << failure.shrunk.input;
  }
}

INSTANTIATE_TEST_SUITE_P(Mistakes, ShrinksToTheSmallest,
                         testing::Values(Smallest{"8972", "staying-skips-robots", 3},
                                         Smallest{"8972", "kraj-from-zero", 3},
                                         Smallest{"8972", "explosion-before-catch", 4},
                                         Smallest{"8972", "robots-merge", 7},
                                         Smallest{"16918", "chain-reaction", 3},
                                         Smallest{"16918", "diagonal-blast", 4},
                                         Smallest{"16919", "fifth-second-like-first", 2},
                                         Smallest{"16919", "odd-phases-swapped", 1},
                                         Smallest{"21609", "single-block-is-group", 1},
                                         Smallest{"21609", "rainbow-stays-visited", 4},
                                         Smallest{"21609", "no-rainbow-tie-break", 9}),
                         [](const auto& test) { return replaced(test.param.mistake, "-", "_"); });

TEST(Shrinker, OnlyEverTriesLegalInputs) {
  for (const BuiltinProblem& builtin : catalog()) {
    for (const auto& mistake : builtin.mistakes) {
      const Planted planted(builtin, mistake.name);
      const Inputs& inputs = planted.problem.inputs;
      const std::string original = planted.first_failure(2).value().original.input;
      int calls = 0;
      const auto still_fails = [&](const std::string& input) {
        ++calls;
        EXPECT_EQ(inputs.validator->flaw_in(input, RunMode::fast), std::nullopt);
        return mistake.solve(input, nullptr) != builtin.reference(input);
      };
      const int max_calls = mistake.large_only ? 12 : 200;
      Shrinker shrinker({original, std::bind_front(&InputEditor::is_simpler, inputs.editor),
                         still_fails, [&] { return calls > max_calls; }, 100});
      inputs.editor->offer_simpler(shrinker);
      const std::string shrunk = shrinker.best();
      EXPECT_TRUE(still_fails(shrunk)) << mistake.name;
      EXPECT_LE(size_of(builtin.to_parts(shrunk)), size_of(builtin.to_parts(original)));
    }
  }
}

TEST(Shrinker, StopsAtTheEdgeThatALargeMistakeNeeds) {
  const Planted planted(builtin_named("16919"), "blast-stops-at-word-edge");
  const Failure failure = planted.shrunk_failure(1);
  EXPECT_TRUE(failure.shrunk.input.str().starts_with("1 65 3\n")) << failure.shrunk.input;
}

}  // namespace
}  // namespace refute
