#pragma once

// Writes the source of a switchboard. In C, C++ and Java, each slot becomes a choice:
//
//   if (refute_at(7) == 0) { sum += a[i]; } else if (refute_variant == 1) { sum -= a[i]; } else ...

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "engine/fix/slots.h"

namespace refute::fix {

struct SwitchSource {
  std::string text;
  // What is on each line. The variant is 0 for a slot's own code, and the slot too for the user's.
  std::vector<Choice> lines;
};

// What a leaf evaluates in place of its test.
using Opening = std::function<std::string(const Node&)>;

SwitchSource switch_source(const Outline& outline, const Slots& slots,
                           const std::vector<Variant>& variants,
                           const std::set<std::size_t>& banned_slots = {}, Opening opening = {});

}  // namespace refute::fix
