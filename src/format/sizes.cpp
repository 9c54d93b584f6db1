#include "format/sizes.h"

#include <algorithm>

#include "format/solver.h"

namespace refute::format {
namespace {

bool is_upper_bound(const Rule& rule) {
  return rule.condition.op == Op::less || rule.condition.op == Op::less_equal;
}

void mark(Format& format, int variable) {
  int& depth = format.variables[variable].size_depth;
  depth = std::max(depth, 1);
}

// As n in `s ~ [a-z]{n}`, but not k in `k < len(s)`.
void mark_lengths_of_texts(Format& format, const Rule& rule) {
  const auto is_text = [&](int variable) { return format.variables[variable].is_text(); };
  if (std::ranges::none_of(rule.variables, is_text)) {
    return;
  }
  for (const int variable : rule.variables) {
    const bool is_index = !rule.source.empty() && is_upper_bound(rule) && !is_text(variable) &&
                          rule.condition.operands[0].has(variable);
    if (!is_index || format.version == 1) {
      mark(format, variable);
    }
  }
}

// Returns how many sizes are nested within a row of the scope.
int mark_lengths(Format& format, int index) {
  const Scope& scope = format.scopes[index];
  int depth = 0;
  for (const int child : scope.children) {
    const bool is_fixed = format.scopes[child].length.op == Op::number;
    depth = std::max(depth, mark_lengths(format, child) + (is_fixed ? 0 : 1));
  }
  for (const int variable : scope.variables) {
    const Variable& text = format.variables[variable];
    if (text.is_text() && !text.bounds.is_point()) {
      depth = std::max(depth, 1);
    }
  }
  scope.length.for_each_variable([&](int variable) { mark(format, variable); });
  for (const Rule& rule : scope.rules) {
    mark_lengths_of_texts(format, rule);
  }
  for (const Property& property : format.properties) {
    property.last_vertex.for_each_variable([&](int variable) { mark(format, variable); });
  }
  bool has_own_sizes = false;
  for (const int variable : scope.variables) {
    if (format.is_size(variable)) {
      format.variables[variable].size_depth = std::max(depth, 1);
      has_own_sizes = has_own_sizes || format.variables[variable].kind == Variable::Kind::number;
    }
  }
  if (scope.parent == 0 && has_own_sizes && scope.length.op == Op::variable &&
      format.scopes[0].children.size() == 1) {
    format.variables[scope.length.variable].counts_tests = true;
  }
  return depth;
}

// As n in `m <= n*n`.
bool bounds_a_size(const Format& format, int variable) {
  return std::ranges::any_of(
      format.scopes[format.variables[variable].scope].rules, [&](const Rule& rule) {
        const auto is_lesser_size = [&](int other) {
          return format.is_size(other) && rule.condition.operands[0].has(other);
        };
        return is_upper_bound(rule) && rule.condition.operands[1].has(variable) &&
               std::ranges::any_of(rule.variables, is_lesser_size);
      });
}

// A program makes a table of so many things, though the input lists only some.
void mark_bounds(Format& format) {
  for (int index = 0; index < std::ssize(format.variables); ++index) {
    const Variable& variable = format.variables[index];
    if (variable.kind == Variable::Kind::number && variable.decimals == 0 &&
        variable.bounds.high <= max_themed_rows &&
        (bounds_indices(format, index) || bounds_a_size(format, index))) {
      mark(format, index);
    }
  }
}

// With every size at its limit.
Wide most_rows(const Format& format, const Solver& solver, int scope) {
  Wide rows = 1;
  for (const int variable : format.scopes[scope].variables) {
    rows += format.variables[variable].is_text() ? format.variables[variable].bounds.high / 2 : 0;
  }
  for (const int child : format.scopes[scope].children) {
    rows = plus(rows, times(solver.range_of(format.scopes[child].length).high,
                            most_rows(format, solver, child)));
  }
  return rows;
}

// If all tests can be at their largest at once, their number is a size like any other.
bool tests_compete(const Format& format) {
  const auto spans_tests = [&](const Total& total) {
    return format.variables[total.variable].scope == 0;
  };
  return std::ranges::any_of(format.totals, spans_tests) ||
         most_rows(format, Solver(format), 0) > max_themed_rows;
}

}  // namespace

void mark_sizes(Format& format) {
  mark_lengths(format, 0);
  if (format.version == 1) {
    return;
  }
  mark_bounds(format);
  mark_lengths(format, 0);  // Gives the new sizes their depth.
  if (!tests_compete(format)) {
    for (Variable& variable : format.variables) {
      variable.counts_tests = false;
    }
  }
}

std::vector<int> indices_into(const Format& format, int size) {
  std::vector<int> found{size};
  for (std::size_t done = 0; done < found.size(); ++done) {
    for (const Scope& scope : format.scopes) {
      for (const Rule& rule : scope.rules) {
        const Expr& condition = rule.condition;
        const int index = is_upper_bound(rule) && condition.operands[1].has(found[done])
                              ? condition.operands[0].variable
                              : none;
        if (index != none && !format.is_size(index) && std::ranges::count(found, index) == 0 &&
            format.encloses(format.variables[size].scope, format.variables[index].scope)) {
          found.push_back(index);
        }
      }
    }
  }
  std::erase_if(found, [&](int variable) {
    return variable == size || format.variables[variable].kind != Variable::Kind::number;
  });
  return found;
}

bool bounds_indices(const Format& format, int variable) {
  return std::ranges::any_of(indices_into(format, variable), [&](int index) {
    return format.variables[index].scope != format.variables[variable].scope;
  });
}

}  // namespace refute::format
