#pragma once

#include "base/encoding.h"
#include "catalog/builtin_problem.h"

namespace refute {

// What reference/, solutions/ and generators/ provide for one problem.
template <CaseFormat P>
struct Pieces {
  using Case = typename P::Case;

  std::string (*reference)(const Case&);
  Trace (*trace)(const Case&);
  std::optional<Case> (*one_turn_later)(const Case&);
  void (*solution)(std::string_view, std::string&);
  Generators<Case> generators;
  std::vector<Mistake<Case>> mistakes;
  Case (*parse)(Scanner&) = [](Scanner& scanner) { return P::parse(scanner); };
};

template <CaseFormat P>
Generators<std::string> printing(const Generators<typename P::Case>& typed) {
  Generators<std::string> generators{
      .schedule = typed.schedule, .largest = typed.largest, .judge_set = typed.judge_set};
  for (const auto& profile : typed.profiles) {
    generators.profiles.push_back({profile.name, profile.version, profile.summary,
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

template <CaseFormat P>
BoardFormat board_format(const Pieces<P>& pieces) {
  return {
      .number = P::info.number,
      .schema = P::schema(),
      .generators = printing<P>(pieces.generators),
      .read =
          [parse = pieces.parse](std::string_view bytes) {
            const std::string text = plain_text(bytes);
            Scanner scanner(text);
            std::string input = P::print(parse(scanner));
            return Reading{std::move(input), scanner.warnings()};
          },
      .to_parts = [](auto input) { return P::to_parts(parse_case<P>(input)); },
      .print = [](const Parts& parts) { return P::print(P::from_parts(parts)); },
      .repair = [](Parts parts) { return parts_if_legal<P>(P::from_parts(std::move(parts))); },
      .one_turn_later =
          [later = pieces.one_turn_later](const Parts& parts) {
            return parts_if_legal<P>(later(P::from_parts(parts)));
          },
  };
}

template <CaseFormat P>
BuiltinProblem bind(const Pieces<P>& pieces) {
  return {board_format(pieces),
          P::info,
          [answer = pieces.reference](auto input) { return answer(parse_case<P>(input)); },
          [trace = pieces.trace](auto input) { return trace(parse_case<P>(input)); },
          pieces.solution,
          parsing<P>(pieces.mistakes)};
}

}  // namespace refute
