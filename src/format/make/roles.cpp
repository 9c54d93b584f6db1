#include "format/make/roles.h"

#include <algorithm>

namespace refute::format {
namespace {

using Role = Roles::Role;

Role own_role(const Format& format, int index) {
  const Variable& variable = format.variables[index];
  if (variable.kind == Variable::Kind::selector) {
    return Role::kind;
  }
  if (variable.kind != Variable::Kind::number) {
    return variable.kind == Variable::Kind::row_count ? Role::size : Role::other;
  }
  if (format.is_size(index)) {
    return Role::size;
  }
  if (!bounds_indices(format, index)) {
    return Role::value;
  }
  return variable.bounds.high <= max_themed_rows ? Role::size : Role::limit;
}

bool is_kept_below(const Format& format, int first, int second) {
  return std::ranges::any_of(
      format.scopes[format.variables[first].scope].rules, [&](const Rule& rule) {
        const Expr& condition = rule.condition;
        return (condition.op == Op::less || condition.op == Op::less_equal) &&
               condition.operands[0].variable == first && condition.operands[1].variable == second;
      });
}

void read_line(const Format& format, const std::vector<Item>& line, Roles& roles) {
  constexpr int max_kinds = 10;
  const auto role_at = [&](std::size_t place) {
    return line[place].variable == none ? Role::other : roles.of[line[place].variable];
  };
  for (std::size_t place = 0; place + 1 < line.size(); ++place) {
    const int first = line[place].variable;
    const int second = line[place + 1].variable;
    const bool are_indices = role_at(place) == Role::index && role_at(place + 1) == Role::index;
    const bool are_values = role_at(place) == Role::value && role_at(place + 1) == Role::value;
    if (are_indices || (are_values && is_kept_below(format, first, second))) {
      if (std::ranges::count(roles.pairs, first, &Pair::first) == 0) {
        roles.pairs.push_back({first, second, is_kept_below(format, first, second)});
      }
      ++place;
    } else if (place == 0 && role_at(0) == Role::value && format.variables[first].scope > 0 &&
               format.variables[first].bounds.width() < max_kinds) {
      roles.of[first] = Role::kind;
    }
  }
}

}  // namespace

Roles::Roles(const Format& format) {
  const int count = static_cast<int>(format.variables.size());
  for (int index = 0; index < count; ++index) {
    of.push_back(own_role(format, index));
  }
  Wide largest_value = 1;
  for (int index = 0; index < count; ++index) {
    const Variable& variable = format.variables[index];
    if (of[index] == Role::size || (variable.is_text() && !variable.bounds.is_point())) {
      largest_size = std::max(largest_size, std::min<Wide>(variable.bounds.high, max_themed_rows));
    } else if (variable.kind == Variable::Kind::number) {
      largest_value = std::max({largest_value, variable.bounds.high, -variable.bounds.low - 1});
    }
    for (const int named :
         of[index] == Role::size ? indices_into(format, index) : std::vector<int>{}) {
      of[named] = of[named] == Role::value ? Role::index : of[named];
    }
  }
  is_sized_by_values = largest_size == 0;
  largest_size = is_sized_by_values ? largest_value : largest_size;
  for (const Scope& scope : format.scopes) {
    for (const Step& step : scope.steps) {
      for (const std::vector<Item>& line : step.alternatives) {
        read_line(format, line, *this);
      }
    }
  }
}

bool Roles::gives_size(const Format& format, int variable) const {
  return is_sized_by_values ? format.variables[variable].kind == Variable::Kind::number
                            : of[variable] == Role::size || format.variables[variable].is_text();
}

int Roles::weight_after(const Format& format, int end) const {
  const std::vector<int>& neighbours = format.scopes[format.variables[end].scope].variables;
  const auto weight = std::ranges::find_if(
      neighbours, [&](int variable) { return variable > end && of[variable] == Role::value; });
  return weight == neighbours.end() ? none : *weight;
}

}  // namespace refute::format
