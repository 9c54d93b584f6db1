#pragma once

// Draws cases the way a campaign and the offline judge do.

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "input/board/profile.h"

namespace refute {

template <class Case>
Case draw_case(const Generators<Case>& generators, std::string_view name, std::uint64_t number,
               int version = 1) {
  for (const Profile<Case>& profile : generators.profiles) {
    if (profile.name == name && profile.version == version) {
      Random random = case_random(name, version, number);
      return profile.make(random, number);
    }
  }
  throw std::invalid_argument("no profile " + std::string(name));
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
  for (const JudgeCases& run : generators.judge_set.cases) {
    for (int index = 0; index < run.count; ++index) {
      cases.push_back(draw_case(generators, run.profile, run.first_number + index, run.version));
    }
  }
  return cases;
}

}  // namespace refute
