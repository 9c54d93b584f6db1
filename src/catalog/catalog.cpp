#include "catalog/catalog.h"

#include "base/errors.h"
#include "catalog/bind.h"
#include "generators/arduino.h"
#include "generators/bomberman.h"
#include "generators/shark.h"
#include "reference/arduino.h"
#include "reference/bomberman.h"
#include "reference/shark.h"
#include "solutions/arduino.h"
#include "solutions/bomberman.h"
#include "solutions/shark.h"
#include "solutions/wrong/mistakes.h"

namespace refute {
namespace {

BuiltinProblem arduino_problem() {
  using namespace arduino;
  return bind<Format>({reference_answer, reference_trace, one_turn_later, solve, generators(),
                       planted_mistakes(),
                       [](Scanner& scanner) { return Format::parse(scanner, player_loses); }});
}

template <CaseFormat Format>
BuiltinProblem bomberman_problem(const IntBounds& seconds) {
  using namespace bomberman;
  return bind<Format>({reference_answer, reference_trace, one_turn_later, solve,
                       generators(seconds), planted_mistakes(seconds)});
}

BuiltinProblem shark_problem() {
  using namespace shark;
  return bind<Format>(
      {reference_answer, reference_trace, one_turn_later, solve, generators(), planted_mistakes()});
}

}  // namespace

const std::vector<BuiltinProblem>& catalog() {
  static const std::vector<BuiltinProblem> problems{
      arduino_problem(),
      bomberman_problem<bomberman::ShortFormat>(bomberman::short_game),
      bomberman_problem<bomberman::LongFormat>(bomberman::long_game),
      shark_problem(),
  };
  return problems;
}

const BuiltinProblem* find_builtin(std::string_view name) {
  for (const BuiltinProblem& builtin : catalog()) {
    if (name == builtin.info.number || name == builtin.info.name) {
      return &builtin;
    }
  }
  return nullptr;
}

const BuiltinProblem& builtin_named(std::string_view name) {
  if (const BuiltinProblem* builtin = find_builtin(name)) {
    return *builtin;
  }
  std::vector<std::string_view> known;
  for (const BuiltinProblem& builtin : catalog()) {
    known.insert(known.end(), {builtin.info.number, builtin.info.name});
  }
  throw unknown_name("problem", name, known);
}

}  // namespace refute
