// Finds the graph, the grid or the ranges of an input. Of several tests, it takes the first.

#include <algorithm>

#include "format/edit/editor.h"

namespace refute::format {
namespace {

constexpr int max_side = 40;

// Empty if they are too many to draw.
Span rows_to_draw(const Instance& instance, int scope) {
  const int parent = instance.format().scopes[scope].parent;
  const Span rows = instance.row_count(parent) > 0 ? instance.span(scope, 0) : Span{};
  return rows.size() <= max_side ? rows : Span{};
}

Drawing pairs(const Instance& instance, Drawing::Kind kind, std::vector<int> columns) {
  const Format& format = instance.format();
  const int scope = format.variables[columns[0]].scope;
  for (const int other : format.scopes[scope].variables) {
    if (format.variables[other].is_written() && std::ranges::count(columns, other) == 0) {
      columns.push_back(other);
    }
  }
  Drawing drawing{kind};
  const Span rows = rows_to_draw(instance, scope);
  for (int row = rows.first; row < rows.end; ++row) {
    const auto is_present = [&](int column) { return instance.number(column, row) != absent; };
    if (is_present(columns[0]) && is_present(columns[1])) {
      std::vector<std::string>& values = drawing.rows.emplace_back();
      for (const int column : columns) {
        if (is_present(column)) {
          values.push_back(instance.spelling(column, row));
        }
      }
    }
  }
  return drawing;
}

Drawing graph_in(const Instance& instance) {
  const std::vector<Property>& all = instance.format().properties;
  const auto graph = std::ranges::find_if(all, &Property::is_graph);
  if (graph == all.end() || instance.row_count(graph->home) == 0) {
    return {};
  }
  const auto is = [&](Property::Kind kind) {
    return std::ranges::any_of(all, [&](const Property& one) {
      return one.kind == kind && one.columns == graph->columns;
    });
  };
  Drawing drawing = pairs(instance,
                          is(Property::Kind::tree)  ? Drawing::Kind::tree
                          : is(Property::Kind::dag) ? Drawing::Kind::directed_graph
                                                    : Drawing::Kind::graph,
                          graph->columns);
  const Range vertices{instance.evaluate(graph->first_vertex, graph->home, 0),
                       instance.evaluate(graph->last_vertex, graph->home, 0)};
  for (Wide vertex = vertices.low; vertex <= vertices.high && vertices.width() < max_side;
       ++vertex) {
    drawing.vertices.push_back(std::to_string(static_cast<std::int64_t>(vertex)));
  }
  return drawing;
}

// A repeated line that is one text or one array, always of the same length.
Drawing grid_in(const Instance& instance, int scope) {
  const Format& format = instance.format();
  const std::vector<Step>& steps = format.scopes[scope].steps;
  if (steps.size() != 1 || steps[0].alternatives.size() != 1 ||
      steps[0].alternatives[0].size() != 1) {
    return {};
  }
  const Item& item = steps[0].alternatives[0][0];
  const bool is_text = item.variable != none && format.variables[item.variable].is_text();
  Drawing grid;
  const Span rows = is_text || item.array != none ? rows_to_draw(instance, scope) : Span{};
  for (int row = rows.first; row < rows.end; ++row) {
    std::vector<std::string>& cells = grid.rows.emplace_back();
    const Span elements = is_text
                              ? Span{0, static_cast<int>(instance.text(item.variable, row).size())}
                              : instance.span(item.array, row);
    for (int at = elements.first; at < elements.end && elements.size() <= max_side; ++at) {
      cells.push_back(is_text ? instance.text(item.variable, row).substr(at, 1)
                              : instance.spelling(format.scopes[item.array].element, at));
    }
    if (cells.empty() || cells.size() != grid.rows[0].size()) {
      return {};
    }
  }
  return grid;
}

// Two numbers of a repeated line, of which the first is at most the second.
Drawing ranges_in(const Instance& instance, int scope) {
  const Format& format = instance.format();
  const auto is_column = [&](const Expr& side) {
    return side.op == Op::variable && format.variables[side.variable].scope == scope &&
           format.variables[side.variable].kind == Variable::Kind::number &&
           !format.is_size(side.variable);
  };
  for (const Rule& rule : format.scopes[scope].rules) {
    const Expr& order = rule.condition;
    if ((order.op == Op::less || order.op == Op::less_equal) &&
        std::ranges::all_of(order.operands, is_column) && format.scopes[scope].children.empty()) {
      return pairs(instance, Drawing::Kind::ranges,
                   {order.operands[0].variable, order.operands[1].variable});
    }
  }
  return {};
}

}  // namespace

Drawing drawing_of(const Instance& instance) {
  Drawing drawing = graph_in(instance);
  for (int scope = 1; scope < std::ssize(instance.format().scopes); ++scope) {
    drawing = drawing.rows.empty() ? grid_in(instance, scope) : drawing;
    drawing = drawing.rows.empty() ? ranges_in(instance, scope) : drawing;
  }
  return drawing;
}

}  // namespace refute::format
