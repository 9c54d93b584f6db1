#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "format/arithmetic.h"

namespace refute::format {

struct Edge {
  std::int64_t from = 0;
  std::int64_t to = 0;

  Edge ascending() const { return {std::min(from, to), std::max(from, to)}; }
  // The same for both directions.
  std::uint64_t key() const;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 in the generated comparison.
  friend auto operator<=>(const Edge&, const Edge&) = default;
};

// In either direction.
bool has_parallel_edges(std::vector<Edge> edges);
bool has_directed_cycle(std::vector<Edge> edges);
// False too if an end is not among the vertices.
bool is_connected(const std::vector<Edge>& edges, Range vertices);

}  // namespace refute::format
