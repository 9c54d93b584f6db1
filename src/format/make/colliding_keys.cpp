#include "format/make/colliding_keys.h"

#include <algorithm>
#include <array>
#include <bit>

namespace refute::format {
namespace {

// libstdc++ puts an integer in the bucket of its remainder. A table that starts empty has these
// numbers of buckets, and takes the next when it has more keys than buckets.
constexpr std::array bucket_counts{1,    13,    29,    59,    127,   257,    541,    1109,  2357,
                                   5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697};

// Other keys make the table grow to its size, and then all the rest share one bucket.
struct Flood {
  std::int64_t buckets = 1;
  std::int64_t fillers = 0;
  std::int64_t colliding = 0;
  std::int64_t steps = 0;  // About twice the nodes that all the lookups pass.
};

Flood worst_flood(Wide width, int count, bool are_distinct) {
  Flood worst;
  for (std::size_t index = 1; index < bucket_counts.size(); ++index) {
    Flood flood{.buckets = bucket_counts[index]};
    const std::int64_t least_keys = bucket_counts[index - 1] + 1;
    const std::int64_t most_keys = std::min<std::int64_t>(flood.buckets, count);
    flood.colliding = static_cast<std::int64_t>(std::min<Wide>(width / flood.buckets, most_keys));
    flood.fillers = std::max<std::int64_t>(0, least_keys - flood.colliding);
    const std::int64_t repeats = are_distinct ? 0 : count - flood.fillers - flood.colliding;
    flood.steps = flood.colliding * (flood.colliding + repeats);
    if (least_keys <= most_keys && flood.steps > worst.steps) {
      worst = flood;
    }
  }
  return worst;
}

}  // namespace

std::vector<std::int64_t> keys_colliding_in_libstdcxx(Range range, int count, bool are_distinct) {
  const auto base = static_cast<std::int64_t>(std::max<Wide>(range.low, 0));
  const Wide width = range.high - base;
  const Flood flood = worst_flood(width, count, are_distinct);
  if (flood.colliding < 2 || (are_distinct && width < Wide{2} * count)) {
    return {};
  }
  std::vector<std::int64_t> keys;
  std::int64_t filler = 0;
  for (std::int64_t index = 0; index < count; ++index) {
    const std::int64_t turn = index - flood.fillers;
    if (turn >= 0 && (turn < flood.colliding || !are_distinct)) {
      keys.push_back(base + (turn % flood.colliding + 1) * flood.buckets);
    } else {
      filler += (filler + 1) % flood.buckets == 0 ? 2 : 1;
      keys.push_back(base + filler);
    }
  }
  return keys;
}

std::vector<std::int64_t> terms_colliding_in_libstdcxx(Range range, int count) {
  std::vector<std::int64_t> terms;
  for (const int buckets : bucket_counts) {
    if (buckets <= count && range.contains(buckets)) {
      terms.assign(count, buckets);
    }
  }
  return terms;
}

// CPython starts at the slot of a key's remainder. For a key below 32 it goes on from slot i to
// 5i + 1. So this fills that walk, each slot with its own number, and then asks for the key.
std::vector<std::int64_t> keys_colliding_in_python(Range range, int count) {
  constexpr Range plain_keys{0, 31};
  const auto key = static_cast<std::int64_t>(range.simplest());
  if (!plain_keys.contains(key) || range.high < 4 * plain_keys.high || count < 16) {
    return {};
  }
  // A dict has this many slots while they are between one and two thirds full.
  const auto slots = static_cast<std::int64_t>(
      std::bit_floor(static_cast<std::uint64_t>(std::min<Wide>(range.high - key, count))));
  std::vector<std::int64_t> keys;
  for (std::int64_t slot = key % slots; std::ssize(keys) < slots / 2;
       slot = (5 * slot + 1) % slots) {
    keys.push_back(slot <= key ? slot + slots : slot);
  }
  keys.resize(count, key);
  return keys;
}

}  // namespace refute::format
