#include "catalog/catalog.h"

#include "base/encoding.h"
#include "base/errors.h"
#include "generators/generators.h"
#include "reference/arduino.h"
#include "reference/bomberman.h"
#include "reference/shark.h"
#include "solutions/solutions.h"
#include "solutions/wrong/mistakes.h"

namespace refute {
namespace {

template <CaseFormat P>
Generators<std::string> printing(const Generators<typename P::Case>& typed) {
  Generators<std::string> generators{
      .schedule = typed.schedule, .largest = typed.largest, .judge_set = typed.judge_set};
  for (const auto& profile : typed.profiles) {
    generators.profiles.push_back({profile.name, profile.summary,
                                   [make = profile.make](Random& random, std::uint64_t number) {
                                     return P::print(make(random, number));
                                   }});
  }
  return generators;
}

template <CaseFormat P>
std::vector<Mistake<std::string_view>> parsing(
    const std::vector<Mistake<typename P::Case>>& typed) {
  std::vector<Mistake<std::string_view>> mistakes;
  mistakes.reserve(typed.size());
  for (const auto& mistake : typed) {
    mistakes.push_back({mistake, [solve = mistake.solve](std::string_view input, auto* path) {
                          return solve(parse_case<P>(input), path);
                        }});
  }
  return mistakes;
}

template <CaseFormat P>
std::optional<Parts> parts_if_legal(const std::optional<typename P::Case>& input) {
  return input && P::is_legal(*input) ? std::optional(P::to_parts(*input)) : std::nullopt;
}

// The reference's functions are found in the namespace of the problem's case.
template <CaseFormat P>
BuiltinProblem bind_problem(void (*solution)(std::string_view, std::string&),
                            const Generators<typename P::Case>& generators,
                            const std::vector<Mistake<typename P::Case>>& mistakes,
                            auto... parse_options) {
  const auto read = [=](std::string_view bytes) {
    const std::string text = plain_text(bytes);
    Scanner scanner(text);
    std::string input = P::print(P::parse(scanner, parse_options...));
    return Reading{std::move(input), scanner.warnings()};
  };
  const BoardFormat format{
      .number = P::info.number,
      .schema = P::schema(),
      .generators = printing<P>(generators),
      .read = read,
      .to_parts = [](auto input) { return P::to_parts(parse_case<P>(input)); },
      .print = [](const Parts& parts) { return P::print(P::from_parts(parts)); },
      .repair = [](Parts parts) { return parts_if_legal<P>(P::from_parts(std::move(parts))); },
      .one_turn_later =
          [](const Parts& parts) {
            return parts_if_legal<P>(one_turn_later(P::from_parts(parts)));
          },
  };
  return {format,
          P::info,
          [](auto input) { return reference_answer(parse_case<P>(input)); },
          [](auto input) { return reference_trace(parse_case<P>(input)); },
          solution,
          parsing<P>(mistakes)};
}

template <CaseFormat P>
BuiltinProblem bind_bomberman(const IntBounds& seconds) {
  return bind_problem<P>(bomberman::solve, bomberman::generators(seconds),
                         bomberman::planted_mistakes(seconds));
}

}  // namespace

const std::vector<BuiltinProblem>& catalog() {
  static const std::vector<BuiltinProblem> problems{
      bind_problem<arduino::Format>(arduino::solve, arduino::generators(),
                                    arduino::planted_mistakes(), arduino::player_loses),
      bind_bomberman<bomberman::ShortFormat>(bomberman::short_game),
      bind_bomberman<bomberman::LongFormat>(bomberman::long_game),
      bind_problem<shark::Format>(shark::solve, shark::generators(), shark::planted_mistakes()),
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
