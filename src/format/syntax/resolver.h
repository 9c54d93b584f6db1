#pragma once

// From names to variables. A name can stand for several variables, in sibling blocks, so an
// expression is resolved under a binding that picks one for each name.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "format/format.h"

namespace refute::format {

using Binding = std::map<std::string, int>;

// The names of an expression, as one binding has them, never occur in the same row.
struct NeverTogether {};

// Works out the result at once if both operands are numbers.
Expr folded(Op op, Expr left, Expr right);

bool is_same(const Expr& one, const Expr& other);
bool is_condition(const Expr& expr);

// By its name alone: `repeat n: s` is as likely to be a grid.
bool counts_tests(const Format& format, const Scope& scope);

// The name without its subscripts: `a` for `a_i`, unless the layout has `a_i` itself. Empty if the
// layout has neither.
std::string_view declared_part(const Format& format, std::string_view name);

class Resolver {
 public:
  explicit Resolver(Format& format) : format_(format) {}

  // Throws SyntaxError if there is none. `a_i` also means `a`.
  std::vector<int> variables_named(const Expr& name) const;
  std::vector<Binding> bindings_of(const Expr& written) const;

  // Aggregates become variables of their own. Throws SyntaxError or NeverTogether.
  Expr resolve(const Expr& written, const Binding& binding);
  // An integer that must be known by the time that `position`, in that scope, is read.
  Expr resolve_size(const Expr& written, int scope, std::size_t position);

  // The innermost scope of its variables. Throws NeverTogether.
  int scope_of(const Expr& expr) const;
  // An aggregate over the rows of `scope` has one value in each row of this scope.
  int home_of(const Expr& call, int scope) const;
  Expr total(Op op, Expr term, int scope, int home, std::size_t position);
  // How many rows of `scope` lie in a row of `home`.
  Expr row_count(int scope, int home);

  // The scope's own, or else a new one that counts from 1.
  int counter_of(int scope);

  // A rule without a source is one that follows from the layout.
  Rule& add_rule(Expr condition, std::string source, std::size_t position);

 private:
  bool is_text(const Expr& written, const Binding& binding) const;
  static Expr resolve_text_comparison(const Expr& written, const Binding& binding);
  Expr resolve_operator(const Expr& written, const Binding& binding);
  Expr resolve_call(const Expr& call, const Binding& binding);
  Expr resolve_length(const Expr& call, const Binding& binding);
  Expr resolve_aggregate(const Expr& call, const Binding& binding);
  Expr resolve_kind(const Expr& comparison, int selector) const;
  Expr earlier_sum(const Expr& call, Expr term);
  Expr occurrences(int text, const Expr& needle);
  bool is_known_at(int variable, int scope, std::size_t position) const;

  Format& format_;
};

// A property is a rule about all the rows at once, such as distinct(a) or tree(u, v).
std::vector<std::string_view> property_names();
bool is_property(const Expr& written);

// With the bounds that it implies. Throws SyntaxError or NeverTogether.
void add_property(Format& format, Resolver& names, const Rule& written, const Binding& binding);

}  // namespace refute::format
