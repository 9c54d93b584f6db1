#pragma once

// Expressions and patterns as they are written: their names are not resolved yet.

#include <string_view>
#include <vector>

#include "format/format.h"
#include "format/syntax/tokens.h"

namespace refute::format {

// The names of the calls that stand for `(x, y)` and for `y in earlier x`.
inline constexpr const char* tuple_mark = "(";
inline constexpr const char* recalled_mark = "in earlier";

Expr binary(Op op, Expr left, Expr right);
// From left to right. There is at least one operand.
Expr joined_by(Op op, std::vector<Expr> operands);

// A size, or one side of a comparison.
Expr parse_value(TokenReader& tokens);

// Comparisons, joined by `and` and `or`.
Expr parse_condition(TokenReader& tokens);

// The token is part of the source.
Pattern parse_pattern(std::string_view source, const Token& token);

// Matches this text only.
Pattern literal_pattern(std::string_view text);

}  // namespace refute::format
