#pragma once

// Rules that name single elements, such as `a[1] == 1`, `a[i] != a[i-1]` and `a[i] < b[i]`.

#include <optional>
#include <vector>

#include "format/syntax/resolver.h"

namespace refute::format {

// False if its subscripts only mean "each element", as in `1 <= a_i <= n`, and can be ignored.
bool picks_elements(const Format& format, const Expr& written);

// The same rule, in which each name has its subscripts as operands. Throws SyntaxError.
Expr with_parsed_subscripts(const Format& format, const Expr& written);

// For a comparison of neighbours, the property that says the same, such as increasing(a).
std::optional<Expr> as_order(const Format& format, const Expr& parsed, const Binding& binding);

// The builder makes one row at a time. So a rule is restated once for each element that it names,
// with that element in the current row: `a[i] < b[i+1]` gives `a < b[index+1]` for the rows of a,
// and `a[index-1] < b` for those of b. Empty if no element fixes all the others. Throws
// SyntaxError.
std::vector<Expr> anchored_rules(const Format& format, Resolver& names, const Expr& parsed,
                                 const Binding& binding);

}  // namespace refute::format
