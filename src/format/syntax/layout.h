#pragma once

// The two passes from a source to a format: the layout, and then the rules.

#include <string>
#include <vector>

#include "format/format.h"

namespace refute::format {

// `name ~ pattern`.
struct PatternRule {
  Expr name;
  Pattern pattern;
};

// With their names unresolved.
struct WrittenRules {
  std::vector<Rule> conditions;
  std::vector<PatternRule> patterns;
};

// Fills in the format's scopes and variables from its source, and returns the rules. The scopes'
// lengths still hold unresolved names. Throws SyntaxError.
WrittenRules parse_layout(Format& format);

// Gives each variable its type, resolves the sizes, and puts each rule into every scope that has
// all its names. It also adds the rules that others imply, such as a tree's number of edges. Throws
// SyntaxError.
void resolve_rules(Format& format, const WrittenRules& written);

}  // namespace refute::format
