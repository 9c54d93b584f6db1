#include "textshrink/rules/pairs.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

namespace refute::textshrink {
namespace {

using Pair = std::pair<Value, Value>;

std::vector<Pair> sorted_pairs(const Series& x, const Series& y, bool unordered) {
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < x.values.size(); ++i) {
    const bool swap = unordered && y.values[i] < x.values[i];
    pairs.emplace_back((swap ? y : x).values[i], (swap ? x : y).values[i]);
  }
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

enum class Direction : std::uint8_t { forward, backward, both };

// On the vertices that some edge touches.
class Graph {
 public:
  Graph(const Series& from, const Series& to) : labels_(from.values) {
    labels_.insert(labels_.end(), to.values.begin(), to.values.end());
    std::sort(labels_.begin(), labels_.end());
    labels_.erase(std::unique(labels_.begin(), labels_.end()), labels_.end());
    arcs_.resize(labels_.size());
    for (std::size_t i = 0; i < from.values.size(); ++i) {
      const std::size_t a = vertex(from.values[i]);
      const std::size_t b = vertex(to.values[i]);
      arcs_[a].push_back({b, Direction::forward});
      arcs_[b].push_back({a, Direction::backward});
    }
  }

  std::size_t size() const { return labels_.size(); }
  std::size_t degree(std::size_t vertex) const { return arcs_[vertex].size(); }

  bool reaches(Value start, Value goal, Direction direction) const {
    return start == goal || (has(goal) && depths_from(start, direction)[vertex(goal)] >= 0);
  }

  bool reaches_all(Value start, Direction direction) const {
    const auto depths = depths_from(start, direction);
    return std::find(depths.begin(), depths.end(), -1) == depths.end();
  }

  // Depths in an undirected spanning forest; each component has one vertex of depth 0.
  std::vector<int> forest_depths() const {
    std::vector<int> depths(size(), -1);
    for (std::size_t root = 0; root < size(); ++root) {
      if (depths[root] < 0) {
        explore(root, Direction::both, depths);
      }
    }
    return depths;
  }

  std::size_t components() const {
    const auto depths = forest_depths();
    return std::count(depths.begin(), depths.end(), 0);
  }

  bool is_bipartite() const {
    const auto depths = forest_depths();
    return for_all(size(), [&](std::size_t at) {
      return std::none_of(arcs_[at].begin(), arcs_[at].end(),
                          [&](const Arc& arc) { return depths[arc.end] == depths[at]; });
    });
  }

  bool is_acyclic() const {
    std::vector<std::size_t> waiting(size());
    std::vector<std::size_t> ready;
    for (std::size_t at = 0; at < size(); ++at) {
      waiting[at] = std::count_if(arcs_[at].begin(), arcs_[at].end(), [](const Arc& arc) {
        return arc.direction == Direction::backward;
      });
      if (waiting[at] == 0) {
        ready.push_back(at);
      }
    }
    for (std::size_t i = 0; i < ready.size(); ++i) {
      for (const Arc& arc : arcs_[ready[i]]) {
        if (arc.direction == Direction::forward && --waiting[arc.end] == 0) {
          ready.push_back(arc.end);
        }
      }
    }
    return ready.size() == size();
  }

 private:
  struct Arc {
    std::size_t end = 0;
    Direction direction = Direction::forward;
  };

  bool has(Value label) const { return std::binary_search(labels_.begin(), labels_.end(), label); }
  std::size_t vertex(Value label) const {
    return std::lower_bound(labels_.begin(), labels_.end(), label) - labels_.begin();
  }

  std::vector<int> depths_from(Value start, Direction direction) const {
    std::vector<int> depths(size(), -1);
    if (has(start)) {
      explore(vertex(start), direction, depths);
    }
    return depths;
  }

  void explore(std::size_t root, Direction direction, std::vector<int>& depths) const {
    depths[root] = 0;
    std::vector<std::size_t> queue{root};
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const Arc& arc : arcs_[queue[i]]) {
        if (depths[arc.end] < 0 && (direction == Direction::both || direction == arc.direction)) {
          depths[arc.end] = depths[queue[i]] + 1;
          queue.push_back(arc.end);
        }
      }
    }
  }

  std::vector<Value> labels_;
  std::vector<std::vector<Arc>> arcs_;
};

// Whether each of the user's values is in stock when its line comes.
bool always_in_stock(const Series& user, const Series& source, bool in_time, bool consumes) {
  std::map<Value, int> stock;
  std::size_t added = 0;
  return for_all(user.values.size(), [&](std::size_t i) {
    for (; added < source.values.size() && (!in_time || source.lines[added] < user.lines[i]);
         ++added) {
      ++stock[source.values[added]];
    }
    int& left = stock[user.values[i]];
    return (consumes ? left-- : left) > 0;
  });
}

}  // namespace

void claim_graph(Claims& claims, const Series& from, const Series& to, const Scalars& scalars) {
  const Key key = from.key / to.key / "graph";
  const std::size_t edges = from.values.size();
  for (const bool unordered : {false, true}) {
    claims.claim(key / "no repeats" / (unordered ? 1 : 0), [&] {
      const auto pairs = sorted_pairs(from, to, unordered);
      return std::adjacent_find(pairs.begin(), pairs.end()) == pairs.end();
    });
  }
  claims.claim(key / "symmetric",
               [&] { return sorted_pairs(from, to, false) == sorted_pairs(to, from, false); });
  std::optional<Graph> built;
  const auto graph = [&]() -> const Graph& { return built ? *built : built.emplace(from, to); };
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
  Scalars landmarks{{Key{} / 0, 0}, {Key{} / 1, 1}};
  landmarks.insert(landmarks.end(), scalars.begin(), scalars.end());
  for (const Scalar& start : landmarks) {
    claims.claim(key / "spans" / start.key,
                 [&] { return std::max<std::size_t>(graph().size(), 1) >= start.value; });
    for (const auto direction : {Direction::forward, Direction::backward, Direction::both}) {
      const Key way = key / start.key / static_cast<std::uint64_t>(direction);
      claims.claim(way, [&] { return graph().reaches_all(start.value, direction); });
      for (const Scalar& goal : scalars) {
        claims.claim(way / goal.key,
                     [&] { return graph().reaches(start.value, goal.value, direction); });
      }
    }
  }
}

void claim_geometry(Claims& claims, const Series& x, const Series& y) {
  const Key key = x.key / y.key / "geometry";
  const std::size_t count = x.values.size();
  if (count < 2) {
    return;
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
    std::vector<Value> taken = source.values;
    std::sort(taken.begin(), taken.end());
    return std::none_of(user.values.begin(), user.values.end(), [&](Value value) {
      return std::binary_search(taken.begin(), taken.end(), value);
    });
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

}  // namespace refute::textshrink
