#include "format/read.h"

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "base/text.h"
#include "format/format.h"
#include "format/graph.h"
#include "format/key_set.h"

namespace refute::format {
namespace {

std::string described(const Instance& instance, int variable, int row) {
  const Variable& about = instance.format().variables[variable];
  const char* const quote = about.is_text() ? "\"" : "";
  return fmt::format("{} = {}{}{}", about.name, quote,
                     excerpt(instance.spelling(variable, row), 40), quote);
}

Flaw flaw_of(const Instance& instance, const Rule& rule, int scope, int row) {
  Flaw flaw{.position = rule.position, .row = row};
  for (const int variable : rule.variables) {
    if (instance.format().variables[variable].scope == scope && variable != flaw.variable) {
      flaw.message += (flaw.variable == none ? "" : ", ") + described(instance, variable, row);
      flaw.variable = variable;
    }
  }
  flaw.message += rule.source.empty() ? " does not fit the layout"
                                      : fmt::format(" breaks `{}`", excerpt(rule.source, 100));
  flaw.message += rule.reason.empty() ? "" : ": " + rule.reason;
  return flaw;
}

std::optional<Flaw> flaw_in_texts(const Instance& instance, int variable) {
  const Variable& text = instance.format().variables[variable];
  int row = 0;
  const Counts counts = [&](const Expr& count) {
    return instance.evaluate(count, text.scope, row);
  };
  for (; text.pattern && row < instance.row_count(text.scope); ++row) {
    if (instance.number(variable, row) != absent &&
        !matches(*text.pattern, instance.text(variable, row), counts)) {
      return Flaw{
          fmt::format("{} ({}) does not match its pattern", described(instance, variable, row),
                      counted(instance.text(variable, row).size(), "character")),
          text.position, variable, row};
    }
  }
  return std::nullopt;
}

// The later of two rows that repeat each other or are out of order.
std::optional<int> row_out_of_order(const Instance& instance, const Property& property,
                                    std::vector<int> rows) {
  const auto order = [&](int one, int other) {
    return instance.compare_rows(property, one, other);
  };
  if (property.kind == Property::Kind::distinct) {
    KeySet seen(rows.size());
    const auto repeated = std::ranges::find_if(rows, [&](int row) {
      const auto is_same = [&](int earlier) {
        return earlier < row && std::is_eq(order(earlier, row));
      };
      return !seen.insert(instance.key_of(property.columns, row)) &&
             std::ranges::any_of(rows, is_same);
    });
    return repeated == rows.end() ? std::nullopt : std::optional(*repeated);
  }
  const auto wrong = std::ranges::adjacent_find(rows, [&](int one, int next) {
    return property.kind == Property::Kind::sorted ? std::is_gt(order(one, next))
                                                   : std::is_gteq(order(one, next));
  });
  return wrong == rows.end() ? std::nullopt : std::optional(wrong[1]);
}

std::optional<int> row_not_recalled(const Instance& instance, const Property& property, Span rows) {
  std::set<Wide> earlier{absent};
  for (int row = rows.first; row < rows.end; ++row) {
    if (!earlier.contains(instance.number(property.columns[0], row))) {
      return row;
    }
    earlier.insert(instance.number(property.columns[1], row));
  }
  return std::nullopt;
}

std::string_view fault_of_graph(const Instance& instance, const Property& property, int home_row,
                                const std::vector<int>& rows) {
  std::vector<Edge> edges;
  edges.reserve(rows.size());
  for (const int row : rows) {
    edges.push_back({static_cast<std::int64_t>(instance.number(property.columns[0], row)),
                     static_cast<std::int64_t>(instance.number(property.columns[1], row))});
  }
  if (property.kind == Property::Kind::simple) {
    return has_parallel_edges(std::move(edges)) ? "two edges join the same vertices" : "";
  }
  if (property.kind == Property::Kind::dag) {
    return has_directed_cycle(std::move(edges)) ? "the edges form a cycle" : "";
  }
  // The implied rules have checked the number of edges.
  const Range vertices{instance.evaluate(property.first_vertex, property.home, home_row),
                       instance.evaluate(property.last_vertex, property.home, home_row)};
  return is_connected(edges, vertices) ? "" : "the edges do not connect all the vertices";
}

std::optional<Flaw> flaw_in_rows(const Instance& instance, const Property& property, int home_row) {
  const Span span = instance.rows_within(property.scope, property.home, home_row);
  std::vector<int> rows(span.size());
  std::iota(rows.begin(), rows.end(), span.first);
  for (const int column : property.columns) {
    std::erase_if(rows, [&](int row) { return instance.number(column, row) == absent; });
  }
  const bool is_recalled = property.kind == Property::Kind::recalled;
  const int column = is_recalled ? property.columns.front() : property.columns.back();
  if (property.is_graph()) {
    const std::string_view fault = fault_of_graph(instance, property, home_row, rows);
    if (!fault.empty()) {
      return Flaw{fmt::format("{}, which breaks `{}`", fault, property.source), property.position,
                  rows.empty() ? none : column, span.end - 1};
    }
  } else if (const auto row = is_recalled ? row_not_recalled(instance, property, span)
                                          : row_out_of_order(instance, property, std::move(rows))) {
    return Flaw{fmt::format("{} breaks `{}`", described(instance, column, *row), property.source),
                property.position, column, *row};
  }
  return std::nullopt;
}

// A plain bound holds in all the rows of a span if it holds for the least and the greatest value.
bool holds_at_extremes(const Instance& instance, const Rule& rule, int scope) {
  const Format& format = instance.format();
  const int variable = *std::ranges::find(rule.variables, scope,
                                          [&](int one) { return format.variables[one].scope; });
  for (int first = 0; first < instance.row_count(scope);) {
    const Span rows = instance.span(scope, instance.parent_row(scope, first));
    const auto [least, greatest] = instance.extreme_rows(variable, rows);
    if (instance.breaks(rule.condition, scope, least) ||
        instance.breaks(rule.condition, scope, greatest)) {
      return false;
    }
    first = rows.end;
  }
  return true;
}

std::optional<Flaw> flaw_in_rules(const Instance& instance, bool written_ones) {
  const Format& format = instance.format();
  for (int scope = 0; scope < std::ssize(format.scopes); ++scope) {
    for (const Rule& rule : format.scopes[scope].rules) {
      if (rule.source.empty() == written_ones ||
          (rule.is_plain_bound && holds_at_extremes(instance, rule, scope))) {
        continue;
      }
      for (int row = 0; row < instance.row_count(scope); ++row) {
        if (instance.breaks(rule.condition, scope, row)) {
          return flaw_of(instance, rule, scope, row);
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<Flaw> first_flaw(Instance& instance) {
  const Format& format = instance.format();
  for (const Total& sum : format.earlier_sums) {
    for (int row = 0; row < instance.row_count(sum.scope); ++row) {
      instance.update_earlier_sum(sum, row);
    }
  }
  for (const Total& total : format.totals) {
    for (int row = 0; row < instance.row_count(format.variables[total.variable].scope); ++row) {
      instance.update_total(total, row);
    }
  }
  // In the order that gives the most helpful message.
  std::optional<Flaw> flaw = flaw_in_rules(instance, true);
  for (int variable = 0; !flaw && variable < std::ssize(format.variables); ++variable) {
    flaw = flaw_in_texts(instance, variable);
  }
  flaw = flaw ? flaw : flaw_in_rules(instance, false);
  for (const Property& property : format.properties) {
    for (int row = 0; !flaw && row < instance.row_count(property.home); ++row) {
      flaw = flaw_in_rows(instance, property, row);
    }
  }
  return flaw;
}

}  // namespace

std::optional<Flaw> find_flaw(Instance& instance) {
  try {
    return first_flaw(instance);
  } catch (const DivisionByZero&) {
    return Flaw{"a sum or a count divides by 0"};
  }
}

}  // namespace refute::format
