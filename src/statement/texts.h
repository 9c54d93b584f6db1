#pragma once

// What a statement says of a text's characters and length goes into one pattern.

#include <optional>
#include <string>

#include "format/draft/stated.h"
#include "statement/findings.h"

namespace refute::statement {

// False if the length cannot go into the pattern, which needs it from earlier values.
bool set_length(const Value& text, const Formula& length, Names& names, Findings& found);

// False unless the clause is about a text, and has gone into its alphabet.
bool take_text_clause(const Formula& clause, const std::string& sentence, Names& names,
                      Findings& found);

// Where the markup is lost, `A, B` and `0, 1` are formulas. Empty if it is no such list.
Words literals_in(const Formula& formula, const Names& names);

// Its pattern, or else only its length. Nothing if the column is no text, whose type is then set.
std::optional<format::StatedRule> text_rule(format::Column& column, const Findings& found);

}  // namespace refute::statement
