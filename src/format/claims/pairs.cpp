#include "format/claims/claims.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>

#include <numeric>

#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "format/graph.h"

namespace refute::format::claim {
namespace {

using Pair = std::pair<Value, Value>;

// The standard hash of a long double is slow.
struct HashValue {
  std::size_t operator()(Value value) const {
    return std::abs(value) < 9e18L ? std::llrint(value) : 0;
  }
};

enum class Direction : std::uint8_t { forward, backward, both };

// Two columns as edges, on the vertices that some edge touches.
class Graph {
 public:
  Graph(Values from, Values to) {
    const auto vertex_of = [&](Value label) {
      const auto [found, is_new] = vertices_.try_emplace(label, std::ssize(arcs_));
      arcs_.resize(vertices_.size());
      return found->second;
    };
    for (std::size_t row = 0; row < from.size(); ++row) {
      const Edge edge = edges_.emplace_back(Edge{vertex_of(from[row]), vertex_of(to[row])});
      arcs_[edge.from].push_back({edge.to, Direction::forward});
      arcs_[edge.to].push_back({edge.from, Direction::backward});
    }
    depths_.assign(size(), -1);
    for (std::size_t root = 0; root < size(); ++root) {
      components_ += depths_[root] < 0 ? 1 : 0;
      explore(root, Direction::both, depths_);
    }
  }

  std::size_t size() const { return arcs_.size(); }
  std::size_t degree(std::size_t vertex) const { return arcs_[vertex].size(); }
  std::size_t components() const { return components_; }
  bool is_acyclic() const { return !has_directed_cycle(edges_); }
  bool is_bipartite() const {
    return std::ranges::none_of(edges_,
                                [&](Edge edge) { return depths_[edge.from] == depths_[edge.to]; });
  }

  // The labels that a walk from `start` can reach.
  std::unordered_set<Value, HashValue> reachable(Value start, Direction direction) const {
    std::vector<int> depths(size(), -1);
    if (const auto root = vertices_.find(start); root != vertices_.end()) {
      explore(root->second, direction, depths);
    }
    std::unordered_set<Value, HashValue> reached;
    for (const auto& [label, vertex] : vertices_) {
      if (depths[vertex] >= 0) {
        reached.insert(label);
      }
    }
    return reached;
  }

 private:
  struct Arc {
    std::int64_t end;
    Direction direction;
  };

  // Breadth first, through the vertices that have no depth yet.
  void explore(std::size_t root, Direction direction, std::vector<int>& depths) const {
    depths[root] = std::max(depths[root], 0);
    std::vector<std::size_t> queue{root};
    for (std::size_t done = 0; done < queue.size(); ++done) {
      for (const Arc& arc : arcs_[queue[done]]) {
        if (depths[arc.end] < 0 && (direction == Direction::both || direction == arc.direction)) {
          depths[arc.end] = depths[queue[done]] + 1;
          queue.push_back(arc.end);
        }
      }
    }
  }

  std::unordered_map<Value, std::int64_t, HashValue> vertices_;  // By label.
  std::vector<Edge> edges_;
  std::vector<std::vector<Arc>> arcs_;
  std::vector<int> depths_;  // In an undirected spanning forest.
  std::size_t components_ = 0;
};

std::vector<Pair> sorted_pairs(const Series& x, const Series& y, bool unordered) {
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < x.values.size(); ++i) {
    const bool swap = unordered && y.values[i] < x.values[i];
    pairs.emplace_back((swap ? y : x).values[i], (swap ? x : y).values[i]);
  }
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

// Whether each of the user's values is in stock when its line comes.
bool always_in_stock(const Series& user, const Series& source, bool in_time, bool consumes) {
  std::unordered_map<Value, int, HashValue> stock;
  std::size_t added = 0;
  return for_all(user.values.size(), [&](std::size_t i) {
    for (; added < source.values.size() && (!in_time || source.lines[added] < user.lines[i]);
         ++added) {
      ++stock[source.values[added]];
    }
    int& left = stock[user.values[i]];
    const bool is_in_stock = left > 0;
    left -= consumes ? 1 : 0;
    return is_in_stock;
  });
}

void claim_paths(Claims& claims, Key key, const std::function<const Graph&()>& graph,
                 const Scalars& scalars) {
  Scalars starts{{Key{} / 0, 0}, {Key{} / 1, 1}};
  starts.insert(starts.end(), scalars.begin(), scalars.end());
  for (const Scalar& start : starts) {
    claims.claim(key / "spans" / start.key,
                 [&] { return std::max<std::size_t>(graph().size(), 1) >= start.value; });
    for (const auto direction : {Direction::forward, Direction::backward, Direction::both}) {
      const Key way = key / start.key / static_cast<std::uint64_t>(direction);
      auto reached = lazily([&] { return graph().reachable(start.value, direction); });
      claims.claim(way, [&] { return reached().size() == graph().size(); });
      for (const Scalar& goal : scalars) {
        claims.claim(way / goal.key,
                     [&] { return start.value == goal.value || reached().contains(goal.value); });
      }
    }
  }
}

}  // namespace

void claim_graph(Claims& claims, const Series& from, const Series& to, const Scalars& scalars) {
  const Key key = from.key / to.key / "graph";
  const std::size_t edges = from.values.size();
  claims.claim(key / "symmetric",
               [&] { return sorted_pairs(from, to, false) == sorted_pairs(to, from, false); });
  auto graph = lazily([&] { return Graph(from.values, to.values); });
  claims.claim(key / "connected", [&] { return graph().components() <= 1; });
  claims.claim(key / "forest", [&] { return edges + graph().components() == graph().size(); });
  claims.claim(key / "acyclic", [&] { return graph().is_acyclic(); });
  claims.claim(key / "bipartite", [&] { return graph().is_bipartite(); });
  const auto all_degrees = [&](auto test) {
    return for_all(graph().size(), [&](std::size_t at) { return test(graph().degree(at)); });
  };
  claims.claim(key / "even", [&] { return all_degrees([](auto d) { return d % 2 == 0; }); });
  claims.claim(key / "no leaves", [&] { return all_degrees([](auto d) { return d > 1; }); });
  for (const std::size_t most : {2, 3, 4}) {
    claims.claim(key / "degree" / most,
                 [&] { return all_degrees([&](auto d) { return d <= most; }); });
  }
  claim_paths(claims, key, std::ref(graph), scalars);
}

void claim_geometry(Claims& claims, const Series& x, const Series& y) {
  const Key key = x.key / y.key / "geometry";
  const std::size_t count = x.values.size();
  if (count < 2) {
    return;
  }
  for (const bool unordered : {false, true}) {
    claims.claim(key / "no repeats" / (unordered ? 1 : 0), [&] {
      const auto pairs = sorted_pairs(x, y, unordered);
      return std::adjacent_find(pairs.begin(), pairs.end()) == pairs.end();
    });
  }
  const auto point = [&](std::size_t i) { return Pair{x.values[i % count], y.values[i % count]}; };
  const auto next = [&](std::size_t i) { return point(i + 1); };
  claims.compare(key / "sorted", count - 1, point, next);
  claims.compare(
      key / "chained", count - 1, [&](std::size_t i) { return y.values[i]; },
      [&](std::size_t i) { return x.values[i + 1]; });
  for (const int gap : {0, 1}) {
    claims.claim(key / "disjoint" / gap, [&] {
      const auto spans = sorted_pairs(x, y, true);
      return for_all(count - 1,
                     [&](std::size_t i) { return spans[i].second + gap <= spans[i + 1].first; });
    });
  }
  for (const std::size_t closing : {0, 1}) {
    claims.claim_all(key / "along the axes" / closing, count - 1 + closing, [&](std::size_t i) {
      return point(i).first == next(i).first || point(i).second == next(i).second;
    });
  }
  const auto turn = [&](std::size_t i) {
    const auto [x0, y0] = point(i);
    return (next(i).first - x0) * (point(i + 2).second - y0) -
           (next(i).second - y0) * (point(i + 2).first - x0);
  };
  claims.compare(key / "turns", count > 2 ? count : 0, turn, [](std::size_t) { return 0; });
}

void claim_references(Claims& claims, const Series& user, const Series& source) {
  const Key key = user.key / source.key / "references";
  claims.claim(key / "known", [&] { return always_in_stock(user, source, false, false); });
  claims.claim(key / "matched", [&] { return always_in_stock(user, source, false, true); });
  claims.claim(key / "known by then", [&] { return always_in_stock(user, source, true, false); });
  claims.claim(key / "still there", [&] { return always_in_stock(user, source, true, true); });
  claims.claim(key / "apart", [&] {
    const std::unordered_set<Value, HashValue> taken(source.values.begin(), source.values.end());
    return for_all(user.values.size(),
                   [&](std::size_t i) { return !taken.contains(user.values[i]); });
  });
  const auto added_before = [&](std::size_t i) -> Value {
    return std::lower_bound(source.lines.begin(), source.lines.end(), user.lines[i]) -
           source.lines.begin();
  };
  for (const int spare : {0, 1, 2}) {
    claims.claim_all(key / "numbers one" / spare, user.values.size(),
                     [&](std::size_t i) { return user.values[i] < added_before(i) + spare; });
  }
  const auto sum = [](const Series& of) {
    return std::accumulate(of.values.begin(), of.values.end(), Value{0});
  };
  claims.claim(key / "sum", [&] { return sum(user) <= sum(source); });
  claims.claim(key / "within the sum", [&] {
    return user.values.empty() ||
           *std::max_element(user.values.begin(), user.values.end()) <= sum(source);
  });
}

}  // namespace refute::format::claim
