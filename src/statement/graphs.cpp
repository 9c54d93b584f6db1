// "The graph is a tree" does not say which values are its edges.

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "statement/findings.h"

namespace refute::statement {
namespace {

// Neighbours on a repeated line that have the same limit, or none.
bool may_be_edge(const Value& from, const Value& to, const Findings& found) {
  const Formula limit = found.limit_of(to);
  const std::string from_limit = spelled(found.limit_of(from));
  return from.line == to.line && from.is_repeated && !from.field.is_array() &&
         !to.field.is_array() &&
         (from_limit == spelled(to.symbol()) || from_limit == spelled(limit)) &&
         (limit.empty() || std::ranges::any_of(limit, &Symbol::is_name));
}

// The first end of each line that may hold edges. The other end follows it.
std::vector<const Value*> edge_starts(const Findings& found, const Names& names, int likely_line) {
  const std::vector<Value>& values = names.values();
  std::vector<const Value*> starts;
  for (std::size_t index = 0; index + 1 < values.size(); ++index) {
    const Value& from = values[index];
    if (may_be_edge(from, values[index + 1], found) &&
        (starts.empty() || starts.back()->line != from.line)) {
      starts.insert(from.line == likely_line ? starts.begin() : starts.end(), &from);
    }
  }
  return starts;
}

Words edge_spellings(std::string_view rule, const Value& from, const Findings& found,
                     Names& names) {
  const Value& to = *std::next(&from);
  const Value& first_size = *std::ranges::find_if(
      names.values(), [&](const Value& value) { return value.depth >= from.depth - 1; });
  const auto vertices = rule.starts_with("tree")
                            ? names.text_of(plus(from.rows, 1), Names::Subscripts::dropped)
                            : first_size.name;
  const std::string bounds = vertices && found.lacks_limit(&to)
                                 ? fmt::format("1 <= {}, {} <= {}\n", from.name, to.name, *vertices)
                                 : "";
  Words spellings;
  for (const std::string_view way : split_at(rule, '/')) {
    const std::string named = replaced(replaced(trim(way), "$from", from.name), "$to", to.name);
    spellings.push_back(bounds + replaced(named, " and ", "\n"));
  }
  return spellings;
}

Words parent_list_spellings(const Findings& found, Names& names) {
  Words spellings;
  for (const Value& parent : names.values()) {
    if (parent.is_many() &&
        (!found.lacks_limit(&parent) || small_number(parent.field.first_index) == 2)) {
      const Formula& children = parent.field.is_array() ? parent.field.size : parent.rows;
      const auto vertices = names.text_of(plus(children, 1), Names::Subscripts::dropped);
      spellings.push_back(
          fmt::format("1 <= {0} <= {1}\ntree({0}, i)", parent.name, vertices.value_or("?")));
    }
  }
  return spellings;
}

// Later pairs are often queries, unless their counts are named alike, as M_1 and M_2 are.
void add_for_each_graph(const GraphClaim& graph, const Findings& found, Names& names,
                        std::vector<Claim>& claims) {
  std::vector<const Value*> starts = edge_starts(found, names, graph.line);
  // What a constraint says apart from a tree is about the other graph.
  const auto is_tree = [&](const GraphClaim& other) {
    return other.rule.starts_with("tree") && !other.claim.sentence.empty() &&
           other.claim.sentence != graph.claim.sentence;
  };
  if (starts.size() > 1 && graph.rule.starts_with("simple") && graph.line == 0 &&
      !graph.claim.is_doubtful && std::ranges::any_of(found.graphs, is_tree)) {
    starts.erase(starts.begin());
  }
  if (starts.empty()) {
    claims.push_back(graph.claim);
  }
  for (const Value* const from : starts) {
    const Formula& first_count = starts[0]->rows;
    if (from == starts[0] ||
        (spelled(from->rows) != spelled(first_count) &&
         spelled_without_subscripts(from->rows) == spelled_without_subscripts(first_count))) {
      claims.emplace_back(graph.claim).spellings = edge_spellings(graph.rule, *from, found, names);
    }
  }
}

}  // namespace

std::vector<Claim> graph_claims(const Findings& found, Names& names) {
  std::vector<Claim> claims;
  int stated_trees = 0;
  for (const GraphClaim& graph : found.graphs) {
    if (!graph.rule.starts_with("tree")) {
      add_for_each_graph(graph, found, names, claims);
      continue;
    }
    std::vector<const Value*> starts = edge_starts(found, names, graph.line);
    // A second tree is another one, if there is another.
    if (!graph.claim.sentence.empty() && ++stated_trees > 1 && graph.line == 0 &&
        starts.size() > 1) {
      std::rotate(starts.begin(), starts.begin() + 1, starts.end());
    }
    Words& spellings = claims.emplace_back(graph.claim).spellings;
    for (const Value* const from : starts) {
      spellings = spellings + edge_spellings(graph.rule, *from, found, names);
    }
    spellings = spellings + parent_list_spellings(found, names);
  }
  // As many pairs as vertices, less one, are nearly always a tree.
  const bool is_connected = std::ranges::any_of(found.graphs, [](const GraphClaim& graph) {
    return graph.rule.starts_with("connected") && !graph.claim.is_doubtful;
  });
  for (const Value* const from :
       is_connected ? std::vector<const Value*>{} : edge_starts(found, names, 0)) {
    if (spelled(found.limit_of(*std::next(from))) == spelled(plus(from->rows, 1))) {
      claims.push_back({.spellings = edge_spellings("tree($from, $to)", *from, found, names),
                        .is_doubtful = true});
    }
  }
  return claims;
}

}  // namespace refute::statement
