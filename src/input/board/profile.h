#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "base/random.h"

namespace refute {

// Seeds and reports name these. Released bytes are frozen, so a better profile gets a new name.
inline constexpr int profile_version = 1;
inline constexpr int judge_set_version = 1;

// One way of drawing cases.
template <class Case>
struct Profile {
  std::string_view name;
  std::string_view summary;
  // A campaign gives each profile consecutive numbers, so `number % k` visits k variants in turn.
  std::function<Case(Random& random, std::uint64_t number)> make;

  Case draw(std::uint64_t number) const {
    Random random(hash_text(name, profile_version) ^ scramble(number));
    return make(random, number);
  }
};

struct Share {
  std::string_view profile;
  int cases = 1;
};

// The stages one after another. Within a stage, each profile's cases are spread evenly.
std::vector<std::string_view> mix(std::initializer_list<std::initializer_list<Share>> stages);

// The default campaign, as profile names: the opening once, then the cycle for ever.
struct Schedule {
  std::vector<std::string_view> opening;
  std::vector<std::string_view> cycle;
};

template <class Case>
struct Generators {
  std::vector<Profile<Case>> profiles;  // Always with "tiny", "small" and "max".
  Schedule schedule;
  std::vector<std::string_view> largest;  // The profiles at the limits, to be used in turn.
  std::vector<Share> judge_set;           // The first cases of each of these profiles.
};

}  // namespace refute
