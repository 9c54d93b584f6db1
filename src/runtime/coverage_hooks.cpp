// What -fsanitize-coverage=trace-pc,trace-cmp calls, linked into a program that is being fuzzed.
// The map is a shared mapping, so the snapshot host leaves it alone and forked children write to
// it.

#include <sys/mman.h>

#include <bit>
#include <cstdint>

#include "runtime/coverage_map.h"
#include "runtime/native/machine.h"

namespace refute {
namespace {

CoverageMap* map = nullptr;  // Null in a fresh process, which gets no such descriptor.
std::size_t previous_block = 0;

// Before the host's constructor, which forbids new mappings.
void attach_map(int /*count*/, char** /*arguments*/, char** /*environment*/) {
  map = host::map_file<CoverageMap>(CoverageMap::descriptor);
}
[[gnu::used, gnu::section(".preinit_array")]] const auto attach_early = attach_map;

// Relative to this file's code, so that it is the same in every run.
std::size_t place_of(const void* caller) {
  const std::uint64_t offset =
      reinterpret_cast<std::uintptr_t>(caller) - reinterpret_cast<std::uintptr_t>(&attach_map);
  return (offset * 0x9e3779b97f4a7c15) >> 40;
}

void note_block(const void* caller) {
  if (map == nullptr) {
    return;
  }
  const std::size_t block = place_of(caller);
  std::uint8_t& hits = map->counters.edges[(block ^ previous_block) % CoverageMap::edge_count];
  hits += hits < 255 ? 1 : 0;
  previous_block = block >> 1;
}

// Equality gets a counter of its own. That rewards passing one test of `a == 1 && b == 2` even
// where the compiler made one branch of both.
void note_comparison(std::size_t place, std::int64_t left, std::int64_t right) {
  if (map == nullptr) {
    return;
  }
  const std::size_t nearness = (std::bit_width(static_cast<std::uint64_t>(left ^ right)) + 3) / 4;
  map->counters.comparisons[(place + nearness) % CoverageMap::comparison_count] = 1;
  map->operands[place % CoverageMap::operand_count] = {left, right};
}

}  // namespace
}  // namespace refute

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chooses these names.
extern "C" {

void __sanitizer_cov_trace_pc() {
  refute::note_block(__builtin_return_address(0));
}

#define REFUTE_COMPARISON_HOOK(name, Type)                                               \
  void __sanitizer_cov_trace_##name(Type left, Type right) {                             \
    refute::note_comparison(refute::place_of(__builtin_return_address(0)), left, right); \
  }

// The wider ones are signed, so that a negative int keeps its value.
REFUTE_COMPARISON_HOOK(cmp1, std::uint8_t)
REFUTE_COMPARISON_HOOK(cmp2, std::uint16_t)
REFUTE_COMPARISON_HOOK(cmp4, std::int32_t)
REFUTE_COMPARISON_HOOK(cmp8, std::int64_t)
REFUTE_COMPARISON_HOOK(const_cmp1, std::uint8_t)
REFUTE_COMPARISON_HOOK(const_cmp2, std::uint16_t)
REFUTE_COMPARISON_HOOK(const_cmp4, std::int32_t)
REFUTE_COMPARISON_HOOK(const_cmp8, std::int64_t)

// cases[0] is their number, cases[1] their width, and the values follow.
void __sanitizer_cov_trace_switch(std::int64_t value, const std::int64_t* cases) {
  const std::size_t place = refute::place_of(__builtin_return_address(0));
  for (std::int64_t index = 0; index < cases[0]; ++index) {
    refute::note_comparison(place + 17 * index, cases[2 + index], value);
  }
}

// No input holds a real number, so these comparisons give no useful hint.
void __sanitizer_cov_trace_cmpf(float /*left*/, float /*right*/) {}
void __sanitizer_cov_trace_cmpd(double /*left*/, double /*right*/) {}
}
// NOLINTEND(bugprone-reserved-identifier)
