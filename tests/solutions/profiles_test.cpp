// The generators construct what the random cases of the other tests seldom reach.

#include "bench/baseline/baselines.h"
#include "generators/generators.h"
#include "reference/arduino.h"
#include "reference/bomberman.h"
#include "reference/shark.h"
#include "solutions/solutions.h"
#include "tests/solutions/agreement.h"

namespace refute {
namespace {

template <class Format>
void expect_agreement(const Generators<typename Format::Case>& generators, Solver solution,
                      Solver baseline) {
  for (const auto& profile : generators.profiles) {
    for (std::uint64_t number = 0; number < 24; ++number) {
      const auto input = profile.draw(number);
      ASSERT_TRUE(all_answer(solution, baseline, Format::print(input), reference_answer(input)))
          << "case " << number << " of " << profile.name;
    }
  }
}

TEST(ArduinoSolution, AgreesOnEveryProfile) {
  expect_agreement<arduino::Format>(arduino::generators(), arduino::solve, arduino::solve_baseline);
}

TEST(BombermanSolution, AgreesOnEveryProfile) {
  expect_agreement<bomberman::LongFormat>(bomberman::generators(bomberman::long_game),
                                          bomberman::solve, bomberman::solve_baseline);
}

TEST(SharkSolution, AgreesOnEveryProfile) {
  expect_agreement<shark::Format>(shark::generators(), shark::solve, shark::solve_baseline);
}

}  // namespace
}  // namespace refute
