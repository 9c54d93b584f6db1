#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "base/random.h"

namespace refute {

// One way of drawing cases. Its bytes are frozen once released: a better one is a new version,
// listed after the old one, which stays so that its seeds keep working.
template <class Case>
struct Profile {
  std::string_view name;
  int version = 1;
  std::string_view summary;
  // A campaign gives each profile consecutive numbers, so `number % k` visits k variants in turn.
  std::function<Case(Random& random, std::uint64_t number)> make;
};

// The stream that a profile draws one case from.
inline Random case_random(std::string_view profile, int version, std::uint64_t number) {
  return Random(hash_text(profile, version) ^ scramble(number));
}

// The default campaign, as profile names: the opening once, then the cycle for ever.
struct Schedule {
  std::vector<std::string_view> opening;
  std::vector<std::string_view> cycle;
};

// A run of consecutive cases in the offline judge's test set.
struct JudgeCases {
  std::string_view profile;
  int version = 1;
  std::uint64_t first_number = 0;
  int count = 1;
};

struct JudgeSet {
  int version = 1;
  std::vector<JudgeCases> cases;
};

template <class Case>
struct Generators {
  std::vector<Profile<Case>> profiles;  // Always with "tiny", "small" and "max".
  Schedule schedule;
  std::vector<std::string_view> largest;  // The profiles at the limits, to be used in turn.
  JudgeSet judge_set;
};

}  // namespace refute
