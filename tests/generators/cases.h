#pragma once

// Draws cases the way a campaign and the offline judge do.

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "input/board/profile.h"

namespace refute {

template <class Case>
Case draw_case(const Generators<Case>& generators, std::string_view name, std::uint64_t number) {
  return find_named(generators.profiles, "profile", name).draw(number);
}

template <class Case>
std::vector<Case> profile_cases(const Generators<Case>& generators, std::string_view name,
                                int count) {
  std::vector<Case> cases;
  cases.reserve(count);
  for (int number = 0; number < count; ++number) {
    cases.push_back(draw_case(generators, name, number));
  }
  return cases;
}

// The opening of a campaign whose base number comes from the seed.
template <class Case>
std::vector<Case> opening_cases(const Generators<Case>& generators, std::uint64_t seed) {
  const std::uint64_t base = Random(seed).next() % 1'000'000'000'000;
  std::map<std::string_view, int> used;
  std::vector<Case> cases;
  cases.reserve(generators.schedule.opening.size());
  for (const std::string_view name : generators.schedule.opening) {
    cases.push_back(draw_case(generators, name, base + used[name]++));
  }
  return cases;
}

template <class Case>
std::vector<Case> judge_cases(const Generators<Case>& generators) {
  std::vector<Case> cases;
  for (const Share& run : generators.judge_set) {
    for (int index = 0; index < run.cases; ++index) {
      cases.push_back(draw_case(generators, run.profile, index));
    }
  }
  return cases;
}

}  // namespace refute
