#pragma once

// A format after parsing: the layout of an input, and the rules for its values.
// docs/input-format.md describes the language.
//
// Every value lives in a scope. The whole input is scope 0, which has one row. Each `repeat` and
// each array is a further scope, with a number of rows in every row of its parent. So a variable is
// a column of its scope's table.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "format/arithmetic.h"

namespace refute::format {

inline constexpr int none = -1;

enum class Op : std::uint8_t {
  number,
  variable,  // Of a text, its length.
  text,      // A literal, under text_order only.
  add,
  subtract,
  multiply,
  divide,
  modulo,
  power,
  absolute,
  least,
  greatest,
  gcd,
  text_order,  // -1, 0 or 1.
  element,     // Of `column`, at the subscripts that are its operands. Of a text, a character.
  place,       // In a text, under every_place only.
  // A condition is 1 if it holds, and else 0.
  less,
  less_equal,
  equal,
  not_equal,
  both,
  either,
  member,       // The first operand is one of the others.
  every_place,  // The second operand holds at each place of the text that is the first.
  prime,
  // Only before names are resolved.
  name,
  call,
  index_letter,  // The i of a[i], which stands for every place.
};

struct Expr {
  Op op = Op::number;
  std::vector<Expr> operands;
  Wide number = 0;
  int variable = none;
  int decimals = 0;          // The value is scaled by 10 to this power.
  std::string text;          // A literal, a name, or the function that is called.
  int widenings = 0;         // How often a call says `all`; -1 for `each`.
  std::size_t position = 0;  // In the format's source.
  bool is_earlier = false;   // A call says `earlier`.
  // Of an element.
  int column = none;
  bool always_exists = false;

  static Expr constant(Wide value) { return {.number = value}; }
  static Expr of(int variable) { return {.op = Op::variable, .variable = variable}; }

  // Calls `visit` on each part that has this operator, the outer ones first.
  template <class Visit>
  void for_each(Op wanted, const Visit& visit) const {
    if (op == wanted) {
      visit(*this);
    }
    for (const Expr& operand : operands) {
      operand.for_each(wanted, visit);
    }
  }

  // Calls `visit` on each variable in it, with repeats.
  template <class Visit>
  void for_each_variable(const Visit& visit) const {
    for_each(Op::variable, [&](const Expr& part) { visit(part.variable); });
  }

  bool has(Op wanted) const {
    bool found = false;
    for_each(wanted, [&](const Expr& /*part*/) { found = true; });
    return found;
  }

  bool has(int wanted) const {
    return variable == wanted ||
           std::ranges::any_of(operands, [&](const Expr& operand) { return operand.has(wanted); });
  }
};

// The operator's value. Nothing for a division by 0.
std::optional<Wide> apply(Op op, Wide left, Wide right);

struct Pattern {
  enum class Kind : std::uint8_t { symbol, sequence, choice, repeat };

  Kind kind = Kind::sequence;
  std::string symbols;  // Of a class, as it lists them.
  std::vector<Pattern> parts;
  Expr fewest;  // Of a repeat.
  Expr most;
};

struct Variable {
  enum class Kind : std::uint8_t {
    number,
    text,
    // The rest are not written in the input.
    counter,      // Of `repeat i = 1..n` or `a[i = 1..n]`.
    selector,     // Which alternative a line takes.
    row_count,    // Of a repeat or an array that goes on `until` an end.
    occurrences,  // Of `needle` in the text `source`.
    total,        // The value of a Total.
  };

  std::string name;
  Kind kind = Kind::number;
  int scope = 0;
  std::size_t position = 0;
  int decimals = 0;
  bool pads_decimals = false;
  std::optional<Pattern> pattern;
  bool fills_line = false;  // It is a text, and alone on its line.
  int source = none;
  std::string needle;
  // If only some alternatives of a line have it: their selector, and a bit for each of them.
  int selector = none;
  std::uint64_t alternatives = 0;
  Range bounds;                // What the rules allow, whatever the other values are.
  std::vector<int> row_rules;  // Those of its scope's rules that have it and are no plain bounds.
  int size_depth = 0;         // If it gives a size: how many nested sizes multiply with it, plus 1.
  bool counts_tests = false;  // It repeats a block that has sizes of its own.

  bool is_text() const { return kind == Kind::text; }
  bool is_written() const { return kind == Kind::number || kind == Kind::text; }
};

// One of these three.
struct Item {
  std::string literal;
  int variable = none;
  int array = none;
};

// A line, or else a repeat.
struct Step {
  std::vector<std::vector<Item>> alternatives;
  int selector = none;  // If there are several.
  int repeat = none;
};

struct Rule {
  Expr condition;
  std::string source;  // For messages.
  std::size_t position = 0;
  std::vector<int> variables;
  std::string reason;  // Why it follows from its source, if that is not plain to see.
  // It compares one variable with values from outer scopes, so it is the same in every row.
  bool is_plain_bound = false;
};

// The sum, the least or the greatest of a term over the rows of `scope` that lie within one row of
// the variable's own scope.
struct Total {
  int variable = none;
  Op op = Op::add;
  int scope = 0;
  Expr term;
};

// A rule about all the rows of `scope` that lie within one row of `home`.
struct Property {
  enum class Kind : std::uint8_t {
    distinct,
    sorted,
    increasing,
    recalled,  // The first column only takes values that the second has had in an earlier row.
    tree,
    simple,
    connected,
    dag,
  };

  Kind kind = Kind::distinct;
  int scope = 0;
  int home = 0;
  std::vector<int> columns;
  Expr first_vertex;
  Expr last_vertex;
  std::string source;
  std::size_t position = 0;
  bool is_descending = false;  // Of an order.

  bool is_order() const { return kind == Kind::sorted || kind == Kind::increasing; }
  bool is_graph() const { return kind >= Kind::tree; }
};

// A change to each row of `home` that the answer does not depend on. It is no rule for inputs.
struct Symmetry {
  int home = 0;
  std::vector<int> moved_scopes;  // Their rows are all put in the same new order.
  // If it is about labels: the variables that hold one, and the labels' range.
  std::vector<int> label_columns;
  Expr first_label;
  Expr last_label;
  std::string source;
};

struct Scope {
  int parent = none;
  Expr length = Expr::constant(1);
  std::vector<Step> steps;
  int element = none;  // An array has this one written variable, and no steps.
  std::vector<int> variables;
  std::vector<int> children;
  std::vector<Rule> rules;  // They hold in each row that has all their variables.
  int counter = none;
  Expr counter_start;
  int row_count = none;                 // The parent's variable, if the rows go on until an end.
  std::optional<std::string> sentinel;  // The line that ends them; otherwise the input's end does.
  bool has_open_count = false;          // The format does not say how many rows there may be.
  bool is_optional = false;             // An array in one alternative of a line.
  std::size_t position = 0;

  bool is_array() const { return element != none; }
};

// A mistake in a format, before it is put into words for the user.
struct SyntaxError {
  std::size_t position;
  std::string message;
};

struct Format {
  std::string name;  // For messages: a file's, or "--format".
  std::string source;
  std::string one_line;  // The same format without comments, for a seed.
  std::vector<Scope> scopes{1};
  std::vector<Variable> variables;
  std::vector<Total> totals;  // Those that others use come first.
  // Each has a value in every row of its scope: the sum over the earlier rows of that span.
  std::vector<Total> earlier_sums;
  std::vector<Property> properties;
  std::vector<Symmetry> symmetries;
  // A rule that reads two ways. A user's text is refused for it, but a stored seed is not.
  std::optional<SyntaxError> ambiguity;

  // Of the seeds that it is read for. Version 1 takes fewer numbers for sizes, counts all rows
  // towards a property of only some, and its builder lacks some ways round dead ends.
  int version = 2;
  std::shared_ptr<const Format> version_1;

  const Format& as_in(int wanted_version) const {
    return wanted_version == version ? *this : *version_1;
  }
  // Also true of a scope and itself.
  bool encloses(int outer, int inner) const;
  // The scope within one row of which an element's subscripts count. None if it has too many.
  int base_of(const Expr& element) const;
  // It gives a length or a number of vertices, or bounds indices or another size.
  bool is_size(int variable) const { return variables[variable].size_depth > 0; }
  int add_variable(Variable variable);
  // "input.format:3:7: message", then that line of the source with a caret.
  std::string complaint(std::size_t position, std::string_view message) const;
};

// Gives the value of a pattern's count.
using Counts = std::function<Wide(const Expr&)>;

// Of the whole text. It never backtracks, so no pattern takes exponential time.
bool matches(const Pattern& pattern, std::string_view text, const Counts& counts);

// All that the pattern has, each once, in the order in which they first come.
std::string symbols_of(const Pattern& pattern);

}  // namespace refute::format
