#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

#include "base/limits.h"

namespace refute {

// The finalizer of SplitMix64: a bijection in which every input bit reaches every output bit.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// FNV-1a, scrambled. Seeds depend on it, so its values never change.
constexpr std::uint64_t hash_text(std::string_view text, std::uint64_t salt = 0) {
  std::uint64_t hash = 0xcbf29ce484222325 ^ salt;
  for (const char byte : text) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  }
  return scramble(hash);
}

// SplitMix64 with integer-only draws, so a seed gives the same values under every compiler.
// Never draw twice in one call's arguments or on both sides of an operator: the order is
// unspecified.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }

  // From 0 to bound - 1. The bias, under bound / 2^32, does not matter to a test generator.
  int below(int bound) {
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
  }

  // Both ends included.
  int between(int low, int high) { return low + below(high - low + 1); }

  // As between(), for bounds of any width. The bias is under width / 2^64.
  std::int64_t within(const Bounds& bounds) {
    const auto low = static_cast<std::uint64_t>(bounds.min);
    const std::uint64_t width = static_cast<std::uint64_t>(bounds.max) - low + 1;
    return static_cast<std::int64_t>(low + (width == 0 ? next() : next() % width));
  }

  bool one_in(int odds) { return below(odds) == 0; }

  template <class Items>
  auto pick(const Items& items) {
    return std::data(items)[below(static_cast<int>(std::size(items)))];
  }

  template <class Items>
  void shuffle(Items& items) {
    const auto first = std::begin(items);
    for (auto left = static_cast<int>(std::end(items) - first); left > 1; --left) {
      std::swap(first[left - 1], first[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace refute
