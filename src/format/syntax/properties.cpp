#include <fmt/format.h>

#include <array>

#include "format/syntax/expressions.h"
#include "format/syntax/resolver.h"

namespace refute::format {
namespace {

struct PropertyName {
  std::string_view name;
  Property::Kind kind;
  bool is_descending = false;
};

constexpr auto known_properties = std::to_array<PropertyName>({
    {"distinct", Property::Kind::distinct},
    {"permutation", Property::Kind::distinct},
    {"sorted", Property::Kind::sorted},
    {"increasing", Property::Kind::increasing},
    {"nonincreasing", Property::Kind::sorted, true},
    {"decreasing", Property::Kind::increasing, true},
    {"tree", Property::Kind::tree},
    {"simple", Property::Kind::simple},
    {"connected", Property::Kind::connected},
    {"dag", Property::Kind::dag},
    {recalled_mark, Property::Kind::recalled},
});

Expr one_more(Expr expr) {
  return folded(Op::add, std::move(expr), Expr::constant(1));
}

Expr one_less(Expr expr) {
  return folded(Op::subtract, std::move(expr), Expr::constant(1));
}

void combine(std::optional<Expr>& known, Op op, const std::optional<Expr>& more) {
  if (more) {
    known = known ? folded(op, *known, *more) : *more;
  }
}

enum Side : std::uint8_t { lower, upper };

// Of the bounds that are written for the column and are the same in all of one row of `home`.
std::optional<Expr> tightest_bound(const Format& format, const Resolver& names, int column,
                                   Side side, int home) {
  std::optional<Expr> tightest;
  for (const Rule& rule : format.scopes[format.variables[column].scope].rules) {
    const Expr& condition = rule.condition;
    if ((condition.op != Op::less && condition.op != Op::less_equal) ||
        condition.operands[1 - side].variable != column ||
        !format.encloses(names.scope_of(condition.operands[side]), home)) {
      continue;
    }
    Expr bound = condition.operands[side];
    if (condition.op == Op::less) {
      bound = side == lower ? one_more(bound) : one_less(bound);
    }
    combine(tightest, side == lower ? Op::greatest : Op::least, bound);
  }
  return tightest;
}

constexpr std::array<std::string_view, 2> symmetry_names{"unordered", "unlabelled"};

// An array or a repeat with a row for each label moves with the labels.
void find_labels(const Format& format, const Resolver& names, std::size_t position,
                 Symmetry& symmetry) {
  std::optional<Expr> first;
  std::optional<Expr> last;
  for (const int column : symmetry.label_columns) {
    const Variable& label = format.variables[column];
    if (label.is_text() || label.decimals > 0) {
      throw SyntaxError{position, "labels have to be integers"};
    }
    combine(first, Op::least, tightest_bound(format, names, column, lower, symmetry.home));
    combine(last, Op::greatest, tightest_bound(format, names, column, upper, symmetry.home));
  }
  if (!first || !last) {
    throw SyntaxError{position, "the labels are not known; add a rule such as: 1 <= u, v <= n"};
  }
  symmetry.first_label = *first;
  symmetry.last_label = *last;
  for (const int scope : format.scopes[symmetry.home].children) {
    const int length = format.scopes[scope].length.variable;
    if (length != none && last->has(length)) {
      symmetry.moved_scopes.push_back(scope);
    }
  }
}

void add_symmetry(Format& format, const Resolver& names, const Rule& written,
                  const Binding& binding) {
  const Expr& call = written.condition;
  const bool is_about_labels = call.text == "unlabelled";
  Symmetry symmetry{.home = none, .source = written.source};
  for (const Expr& name : call.operands) {
    names.variables_named(name);
    const int column = binding.at(name.text);
    const int scope = format.variables[column].scope;
    symmetry.home = symmetry.home == none ? names.home_of(call, scope) : symmetry.home;
    if (is_about_labels ? !format.encloses(symmetry.home, scope)
                        : format.scopes[scope].parent != symmetry.home) {
      throw NeverTogether{};
    }
    (is_about_labels ? symmetry.label_columns : symmetry.moved_scopes)
        .push_back(is_about_labels ? column : scope);
  }
  if (is_about_labels) {
    find_labels(format, names, call.position, symmetry);
  } else if (!std::ranges::all_of(symmetry.moved_scopes, [&](int scope) {
               return is_same(format.scopes[scope].length,
                              format.scopes[symmetry.moved_scopes.front()].length);
             })) {
    throw SyntaxError{
        call.position,
        "these would move together, but differ in length; give each a line of its own"};
  }
  format.symmetries.push_back(std::move(symmetry));
}

class PropertyAdder {
 public:
  PropertyAdder(Format& format, Resolver& names, Property property)
      : format_(format), names_(names), property_(std::move(property)) {}

  void add(bool is_permutation) {
    const Expr all_rows = names_.row_count(property_.scope, property_.home);
    if (is_permutation) {
      const Expr rows = rows_with_columns(all_rows);
      const int column = property_.columns[0];
      const std::optional<Expr> high = written_bound(column, upper);
      const bool starts_at_0 = high && is_same(*high, one_less(rows));
      imply(Op::less_equal, Expr::constant(starts_at_0 ? 0 : 1), Expr::of(column));
      imply(starts_at_0 ? Op::less : Op::less_equal, Expr::of(column), rows);
    } else if (property_.is_graph()) {
      find_vertices();
      imply_for_graph(all_rows);
    } else if (property_.kind != Property::Kind::sorted &&
               property_.kind != Property::Kind::recalled && !has_optional_column()) {
      imply_enough_values(all_rows);
    }
    format_.properties.push_back(std::move(property_));
  }

 private:
  // True for a name in one alternative of a line. Rules that only help the builder avoid dead ends
  // are then left out, since counting such rows would cost it more than they save.
  bool has_optional_column() const { return optional_column() != none; }

  int optional_column() const {
    const auto column = std::ranges::find_if(
        property_.columns, [&](int one) { return format_.variables[one].selector != none; });
    return column == property_.columns.end() || format_.version == 1 ? none : *column;
  }

  Expr rows_with_columns(const Expr& all_rows) {
    if (!has_optional_column()) {
      return all_rows;
    }
    const Expr column = Expr::of(optional_column());
    return names_.total(Op::add, binary(Op::equal, column, column), property_.scope, property_.home,
                        property_.position);
  }

  void imply(Op op, Expr left, Expr right, std::string reason = "") {
    names_
        .add_rule(binary(op, std::move(left), std::move(right)), property_.source,
                  property_.position)
        .reason = std::move(reason);
  }

  std::optional<Expr> written_bound(int column, Side side) const {
    return tightest_bound(format_, names_, column, side, property_.home);
  }

  void imply_enough_values(const Expr& rows) {
    std::optional<Expr> values;
    for (const int column : property_.columns) {
      const std::optional<Expr> low = written_bound(column, lower);
      const std::optional<Expr> high = written_bound(column, upper);
      if (!low || !high || format_.variables[column].is_text() || property_.columns.size() > 2) {
        return;
      }
      combine(values, Op::multiply, one_more(folded(Op::subtract, *high, *low)));
    }
    // With no rows, the bounds may leave no value at all.
    imply(Op::less_equal, rows, folded(Op::greatest, values.value(), Expr::constant(0)),
          "the bounds allow fewer values than that");
  }

  void find_vertices() {
    std::optional<Expr> first;
    std::optional<Expr> last;
    for (const int column : property_.columns) {
      const Variable& end = format_.variables[column];
      if (end.is_text() || end.decimals > 0) {
        throw SyntaxError{property_.position, "the ends of an edge have to be integers"};
      }
      combine(first, Op::least, written_bound(column, lower));
      combine(last, Op::greatest, written_bound(column, upper));
    }
    if (!first || !last) {
      throw SyntaxError{
          property_.position,
          fmt::format("the vertices are not known; add a rule such as: 1 <= {}, {} <= n",
                      format_.variables[property_.columns[0]].name,
                      format_.variables[property_.columns[1]].name)};
    }
    property_.first_vertex = *first;
    property_.last_vertex = *last;
  }

  void imply_for_graph(const Expr& all_rows) {
    const Expr tree_edges = folded(Op::subtract, property_.last_vertex, property_.first_vertex);
    if (property_.kind == Property::Kind::connected) {
      imply(Op::less_equal, tree_edges, rows_with_columns(all_rows),
            "so few edges cannot connect the vertices");
      return;
    }
    imply(Op::not_equal, Expr::of(property_.columns[0]), Expr::of(property_.columns[1]));
    if (property_.kind == Property::Kind::tree) {
      imply(Op::equal, rows_with_columns(all_rows), tree_edges,
            "a tree has one edge fewer than vertices");
    } else if (property_.kind == Property::Kind::simple && !has_optional_column()) {
      const Expr ordered_pairs = folded(Op::multiply, one_more(tree_edges), tree_edges);
      imply(Op::less_equal, all_rows, folded(Op::divide, ordered_pairs, Expr::constant(2)),
            "there are fewer pairs of vertices than edges");
    }
  }

  Format& format_;
  Resolver& names_;
  Property property_;
};

}  // namespace

std::vector<std::string_view> property_names() {
  std::vector<std::string_view> names{"prime"};
  std::ranges::transform(known_properties, std::back_inserter(names), &PropertyName::name);
  std::erase(names, recalled_mark);
  names.insert(names.end(), symmetry_names.begin(), symmetry_names.end());
  return names;
}

bool is_property(const Expr& written) {
  return written.op == Op::call &&
         (std::ranges::count(known_properties, written.text, &PropertyName::name) > 0 ||
          std::ranges::count(symmetry_names, written.text) > 0);
}

void add_property(Format& format, Resolver& names, const Rule& written, const Binding& binding) {
  const Expr& call = written.condition;
  if (std::ranges::count(symmetry_names, call.text) > 0) {
    add_symmetry(format, names, written, binding);
    return;
  }
  const bool is_permutation = call.text == "permutation";
  const PropertyName& known = *std::ranges::find(known_properties, call.text, &PropertyName::name);
  Property property{.kind = known.kind,
                    .source = written.source,
                    .position = written.position,
                    .is_descending = known.is_descending};
  Expr columns{Op::call};
  for (const Expr& name : call.operands) {
    names.variables_named(name);
    property.columns.push_back(binding.at(name.text));
    columns.operands.push_back(Expr::of(property.columns.back()));
  }
  const bool is_recalled = known.kind == Property::Kind::recalled;
  // Those two are in different rows, so they may be in different alternatives.
  property.scope = names.scope_of(is_recalled ? columns.operands[0] : columns);
  property.home = names.home_of(call, property.scope);
  for (const int column : property.columns) {
    if (format.variables[column].scope != property.scope) {
      throw NeverTogether{};
    }
    if (is_recalled && format.variables[column].is_text()) {
      throw SyntaxError{call.position, "`in earlier` is for numbers"};
    }
  }
  if (property.is_graph() && property.columns.size() != 2) {
    throw SyntaxError{call.position, fmt::format("name both ends of an edge: {}(u, v)", call.text)};
  }
  const Variable& first = format.variables[property.columns[0]];
  if (is_permutation && (property.columns.size() != 1 || first.is_text() || first.decimals > 0)) {
    throw SyntaxError{call.position, "permutation takes one name, of integers"};
  }
  PropertyAdder(format, names, std::move(property)).add(is_permutation);
}

}  // namespace refute::format
