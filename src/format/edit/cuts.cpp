#include "format/edit/edits.h"

#include <set>
#include <unordered_map>

#include "format/graph.h"
#include "format/key_set.h"

namespace refute::format {
namespace {

using MergeTargets = std::unordered_map<std::int64_t, std::int64_t>;

class Cutter {
 public:
  Cutter(const Instance& instance, Place dimension, int first, int count)
      : before_(instance),
        format_(instance.format()),
        guide_(instance),
        size_(dimension.variable),
        home_(format_.variables[size_].scope),
        home_row_(dimension.row),
        first_(first),
        count_(count) {}

  Guide run(IndexRepair repair) {
    if (format_.variables[size_].is_text()) {
      cut_text(size_, home_row_);
    } else {
      guide_.values().set_number(size_, home_row_, before_.number(size_, home_row_) - count_);
      cut_texts();
    }
    std::set<int> graphs;
    for (const Property& property : format_.properties) {
      if (repair != IndexRepair::clamp && property.last_vertex.has(size_) &&
          property.home == home_ && format_.scopes[property.scope].parent == home_ &&
          graphs.insert(property.scope).second) {
        cut_vertices(property, repair);
      }
    }
    for (int scope = home_ + 1; scope < std::ssize(format_.scopes); ++scope) {
      if (follows_size(scope) && !graphs.contains(scope)) {
        cut_spans(scope);
      }
    }
    for (const int index :
         repair == IndexRepair::clamp ? std::vector<int>{} : indices_into(format_, size_)) {
      if (!is_vertex(index)) {
        renumber(index, repair);
      }
    }
    return std::move(guide_);
  }

 private:
  Span rows_of(int scope) const { return before_.rows_within(scope, home_, home_row_); }

  bool is_vertex(int variable) const { return vertices_.contains(variable); }

  // Directly, or through a counter, as the rows of a triangle do.
  bool follows_size(int index) const {
    const Scope& scope = format_.scopes[index];
    const int counter = format_.scopes[scope.parent].counter;
    return scope.length.has(size_) ||
           (counter != none && scope.length.has(counter) && follows_size(scope.parent));
  }

  void cut_text(int variable, int row) {
    std::string text = before_.text(variable, row);
    guide_.values().set_text(variable, row,
                             text.erase(std::min<std::size_t>(first_, text.size()), count_));
  }

  void cut_texts() {
    for (int scope = home_; scope < std::ssize(format_.scopes); ++scope) {
      for (const Rule& rule : format_.scopes[scope].rules) {
        for (const int variable : rule.variables) {
          const Variable& text = format_.variables[variable];
          if (!text.is_text() || text.scope != scope || !rule.condition.has(size_)) {
            continue;
          }
          for (int row = rows_of(scope).first; row < rows_of(scope).end; ++row) {
            if (guide_.values().breaks(rule.condition, scope, row)) {
              cut_text(variable, row);
            }
          }
        }
      }
    }
  }

  void cut_spans(int scope) {
    const int parent = format_.scopes[scope].parent;
    for (int row = rows_of(parent).first; row < rows_of(parent).end; ++row) {
      std::vector<int> rows = guide_.rows(scope, row);
      const Wide left = guide_.values().evaluate(format_.scopes[scope].length, parent, row);
      if (left >= 0 && left < std::ssize(rows)) {
        const auto gone = static_cast<std::ptrdiff_t>(std::ssize(rows) - left);
        const auto start =
            static_cast<std::ptrdiff_t>(std::min<Wide>(first_ * (gone / count_), left));
        rows.erase(rows.begin() + start, rows.begin() + start + gone);
        const int counter = format_.scopes[scope].counter;
        for (auto moved = rows.begin() + start; counter != none && moved != rows.end(); ++moved) {
          guide_.values().set_number(counter, *moved, before_.number(counter, *moved) - gone);
        }
        guide_.set_rows(scope, row, std::move(rows));
      }
    }
  }

  // Sets the span's rows, and its count too if that is a variable of its own.
  void keep_rows(int scope, int parent_row, std::vector<int> rows) {
    const int count = format_.scopes[scope].length.variable;
    if (count != none && count != size_) {
      guide_.values().set_number(
          count, before_.row_of(count, format_.scopes[scope].parent, parent_row), rows.size());
    }
    guide_.set_rows(scope, parent_row, std::move(rows));
  }

  Wide renumbered(Wide value, Wide lowest) const {
    const Wide start = lowest + first_;
    return value < start ? value : std::max(start, value - count_);
  }

  void renumber(int variable, IndexRepair repair) {
    const int scope = format_.variables[variable].scope;
    const Wide lowest = std::clamp<Wide>(format_.variables[variable].bounds.low, 0, 1);
    const Span rows = rows_of(scope);
    for (int row = rows.first; row < rows.end; ++row) {
      if (before_.number(variable, row) != absent) {
        guide_.values().set_number(variable, row,
                                   renumbered(before_.number(variable, row), lowest));
      }
    }
    if (repair == IndexRepair::drop && format_.scopes[scope].parent == home_) {
      // An array as long as the size loses the rows with the cut values instead of the cut places.
      const bool is_as_long = format_.scopes[scope].length.has(size_);
      std::vector<int> kept = (is_as_long ? Guide(before_) : guide_).rows(scope, home_row_);
      const Range cut{lowest + first_, lowest + first_ + count_ - 1};
      std::erase_if(kept, [&](int row) { return cut.contains(before_.number(variable, row)); });
      keep_rows(scope, home_row_, std::move(kept));
    }
  }

  // For each cut vertex that has one, the nearest vertex that stays. A parent comes before a child.
  static MergeTargets merge_targets(const std::vector<Edge>& edges, Range cut) {
    std::vector<Edge> into_cut;
    for (const Edge edge : edges) {
      for (const Edge link : {edge, Edge{edge.to, edge.from}}) {
        if (cut.contains(link.to)) {
          into_cut.push_back(link);
        }
      }
    }
    std::ranges::stable_sort(into_cut, {}, &Edge::from);
    MergeTargets targets(into_cut.size());
    std::vector<std::int64_t> stack;
    for (const auto [kept, start] : into_cut) {
      stack.assign(cut.contains(kept) ? 0 : 1, start);
      while (!stack.empty()) {
        const std::int64_t vertex = stack.back();
        stack.pop_back();
        if (!targets.emplace(vertex, kept).second) {
          continue;
        }
        for (auto link = std::ranges::lower_bound(into_cut, vertex, {}, &Edge::from);
             link != into_cut.end() && link->from == vertex; ++link) {
          stack.push_back(link->to);
        }
      }
    }
    return targets;
  }

  void cut_vertices(const Property& graph, IndexRepair repair) {
    const Wide lowest = before_.evaluate(graph.first_vertex, home_, home_row_);
    const Range cut{lowest + first_, lowest + first_ + count_ - 1};
    const Span rows = rows_of(graph.scope);
    const auto end_at = [&](int side, int row) {
      return static_cast<std::int64_t>(before_.number(graph.columns[side], row));
    };
    std::vector<Edge> edges;
    for (int row = rows.first; row < rows.end; ++row) {
      edges.push_back({end_at(0, row), end_at(1, row)});
    }
    const MergeTargets targets =
        repair == IndexRepair::drop ? MergeTargets{} : merge_targets(edges, cut);
    const auto moved = [&](std::int64_t vertex) {
      const auto target = cut.contains(vertex) ? targets.find(vertex) : targets.end();
      vertex = target == targets.end() ? vertex : target->second;
      return cut.contains(vertex)
                 ? std::nullopt
                 : std::optional(static_cast<std::int64_t>(renumbered(vertex, lowest)));
    };
    std::vector<int> kept;
    KeySet joined(edges.size());
    for (int row = rows.first; row < rows.end; ++row) {
      const Edge old = edges[row - rows.first];
      const auto from = moved(old.from);
      const auto to = moved(old.to);
      const bool was_cut = cut.contains(old.from) || cut.contains(old.to);
      if (!from || !to) {
        continue;
      }
      const bool is_new = joined.insert(Edge{*from, *to}.key());
      if (!was_cut || (*from != *to && is_new)) {
        guide_.values().set_number(graph.columns[0], row, *from);
        guide_.values().set_number(graph.columns[1], row, *to);
        kept.push_back(row);
      }
    }
    keep_rows(graph.scope, home_row_, std::move(kept));
    vertices_.insert(graph.columns.begin(), graph.columns.end());
  }

  const Instance& before_;
  const Format& format_;
  Guide guide_;
  int size_;
  int home_;
  int home_row_;
  int first_;
  int count_;
  std::set<int> vertices_;  // The variables that cut_vertices() has renumbered.
};

}  // namespace

Guide without(const Instance& instance, Place dimension, int first, int count, IndexRepair repair) {
  try {
    return Cutter(instance, dimension, first, count).run(repair);
  } catch (const DivisionByZero&) {
    return Guide(instance);
  }
}

}  // namespace refute::format
