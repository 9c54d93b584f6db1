#include "format/syntax/layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <functional>

#include "base/text.h"
#include "format/syntax/expressions.h"

namespace refute::format {
namespace {

constexpr int max_nesting = 8;
constexpr std::size_t max_names = 200;
constexpr std::size_t max_alternatives = 32;
constexpr std::array keywords{"repeat", "until", "eof", "in", "and", "or", "all"};

bool ends_statement(const Token& token) {
  return token.kind == Token::Kind::end || token.is(";") || token.is("}");
}

bool holds_array(const std::vector<Item>& items) {
  return std::ranges::any_of(items, [](const Item& item) { return item.array != none; });
}

// By a literal before any array, or by their numbers of words.
bool can_be_told_apart(const std::vector<Item>& one, const std::vector<Item>& other) {
  for (std::size_t at = 0; at < std::min(one.size(), other.size()); ++at) {
    if (one[at].array != none || other[at].array != none) {
      break;
    }
    if (!one[at].literal.empty() && !other[at].literal.empty() &&
        one[at].literal != other[at].literal) {
      return true;
    }
  }
  return !holds_array(one) && !holds_array(other) && one.size() != other.size();
}

class LayoutParser {
 public:
  LayoutParser(Format& format, std::vector<Token> tokens)
      : format_(format), tokens_(std::move(tokens)) {}

  WrittenRules run() {
    block(0);
    if (tokens_.peek().kind != Token::Kind::end) {
      throw SyntaxError{tokens_.peek().position, "this '}' has no '{'"};
    }
    if (format_.scopes[0].steps.empty()) {
      throw SyntaxError{0, "no line of the input is described; start with one such as: n m"};
    }
    format_.ambiguity = tokens_.ambiguity;
    return std::move(rules_);
  }

 private:
  void block(int scope) {
    while (tokens_.peek().kind != Token::Kind::end && !tokens_.peek().is("}")) {
      if (!tokens_.take_if(";")) {
        statement(scope);
      }
    }
  }

  void statement(int scope) {
    if (tokens_.take_if("repeat")) {
      repeat(scope);
      return;
    }
    if (tokens_.peek().is("for") && (tokens_.peek(2).is("in") || tokens_.peek(2).is("="))) {
      throw SyntaxError{tokens_.peek().position, "write a loop as: repeat i = 1..n:"};
    }
    if (is_rule()) {
      do {
        rule();
      } while (tokens_.take_if(","));
    } else {
      line(scope);
    }
    if (!ends_statement(tokens_.peek())) {
      tokens_.fail_expecting("the end of the line");
    }
  }

  bool is_rule() const {
    constexpr std::array marks{"<", "<=", ">", ">=", "==", "=", "!=", "~", "in"};
    if (tokens_.peek().kind == Token::Kind::name && tokens_.peek(1).is("(")) {
      return true;
    }
    for (std::size_t ahead = 0; !ends_statement(tokens_.peek(ahead)); ++ahead) {
      if (tokens_.peek(ahead).is("[") && tokens_.peek(ahead + 2).is("=")) {
        ahead += 2;  // An array's counter.
      } else if (std::ranges::any_of(marks,
                                     [&](auto mark) { return tokens_.peek(ahead).is(mark); })) {
        return true;
      }
    }
    return false;
  }

  void rule() {
    std::size_t last_name = 0;
    while (tokens_.peek(last_name + 1).is(",")) {
      last_name += 2;
    }
    if (const Token pattern = tokens_.peek(last_name + 2); pattern.kind == Token::Kind::pattern) {
      if (pattern.text.ends_with(',') && !ends_statement(tokens_.peek(last_name + 3))) {
        throw SyntaxError{pattern.end - 1, "a comma is part of a pattern; end this one with ';'"};
      }
      do {
        rules_.patterns.push_back({parse_value(tokens_), parse_pattern(format_.source, pattern)});
      } while (tokens_.take_if(","));
      tokens_.expect("~", "after the name");
      tokens_.take();
      return;
    }
    const std::size_t start = tokens_.peek().position;
    Expr condition = parse_condition(tokens_);
    rules_.conditions.push_back({std::move(condition), source_from(start), start});
  }

  std::string source_from(std::size_t start) const {
    return format_.source.substr(start, tokens_.previous().end - start);
  }

  int add_scope(int parent, std::size_t position) {
    const int scope = static_cast<int>(format_.scopes.size());
    format_.scopes.push_back({.parent = parent, .position = position});
    format_.scopes[parent].children.push_back(scope);
    return scope;
  }

  void repeat(int parent) {
    const std::size_t position = tokens_.previous().position;
    if (++nesting_ > max_nesting) {
      throw SyntaxError{position, fmt::format("repeats nest at most {} deep", max_nesting)};
    }
    const int scope = add_scope(parent, position);
    format_.scopes[parent].steps.push_back({.repeat = scope});
    repeat_count(scope);
    const bool has_colon = tokens_.take_if(":");
    if (tokens_.take_if("{")) {
      block(scope);
      tokens_.expect("}", "to end the repeat");
    } else if (has_colon && !ends_statement(tokens_.peek())) {
      statement(scope);
    } else if (!has_colon) {
      tokens_.fail_expecting("':' or '{' after the count");
    }
    if (format_.scopes[scope].steps.empty()) {
      throw SyntaxError{position, "this repeats no line; write it as: repeat n { a b }"};
    }
    --nesting_;
  }

  void repeat_count(int scope) {
    if (tokens_.peek().is("until")) {
      format_.scopes[scope].has_open_count = true;
      until(scope, Expr::constant(1), Expr::constant(1'000'000));
      return;
    }
    if (tokens_.peek(1).is("=")) {
      counter(scope);
      return;
    }
    Expr count = parse_value(tokens_);
    if (tokens_.take_if("..")) {
      until(scope, count, parse_value(tokens_));
    } else {
      format_.scopes[scope].length = std::move(count);
    }
  }

  void counter(int scope) {
    const Token name = take_name();
    tokens_.take();
    Expr first = parse_value(tokens_);
    tokens_.expect("..", "as in: i = 1..n");
    const Expr last = parse_value(tokens_);
    const int variable = declare(name, scope, Variable::Kind::counter);
    add_range(variable, first, last, name.position);
    format_.scopes[scope].counter = variable;
    format_.scopes[scope].length =
        binary(Op::add, binary(Op::subtract, last, first), Expr::constant(1));
    format_.scopes[scope].counter_start = std::move(first);
  }

  void until(int scope, const Expr& fewest, const Expr& most) {
    tokens_.expect("until", "as in: repeat 1..50 until eof");
    if (tokens_.peek().kind == Token::Kind::quoted) {
      format_.scopes[scope].sentinel =
          fmt::to_string(fmt::join(split_tokens(tokens_.take().text), " "));
    } else if (!tokens_.take_if("eof")) {
      tokens_.fail_expecting("eof, or the last line in quotes, as in: until \"0 0\"");
    }
    add_row_count(scope, "the number of repeats", fewest, most);
  }

  void add_row_count(int scope, std::string name, const Expr& fewest, const Expr& most) {
    Scope& repeated = format_.scopes[scope];
    repeated.row_count = format_.add_variable(
        {std::move(name), Variable::Kind::row_count, repeated.parent, repeated.position});
    repeated.length = Expr::of(repeated.row_count);
    add_range(repeated.row_count, fewest, most, repeated.position);
  }

  void add_range(int variable, const Expr& low, const Expr& high, std::size_t position) {
    for (const Expr& side : {binary(Op::less_equal, low, Expr::of(variable)),
                             binary(Op::less_equal, Expr::of(variable), high)}) {
      rules_.conditions.push_back({side, source_from(position), position});
    }
  }

  void line(int scope) {
    Step step;
    const std::size_t position = tokens_.peek().position;
    const std::size_t first_variable = format_.variables.size();
    do {
      const std::size_t start = tokens_.peek().position;
      const std::vector<Item> items = alternative(scope, first_variable);
      if (!std::ranges::all_of(step.alternatives, std::bind_front(can_be_told_apart, items))) {
        throw SyntaxError{start,
                          "nothing tells this alternative from an earlier one; start each "
                          "with its own literal, as in: 1 i x | 2 l r"};
      }
      step.alternatives.push_back(items);
    } while (step.alternatives.size() < max_alternatives && tokens_.take_if("|"));
    if (step.alternatives.size() > 1) {
      add_selector(step, scope, position);
    }
    format_.scopes[scope].steps.push_back(std::move(step));
  }

  void add_selector(Step& step, int scope, std::size_t position) {
    step.selector = format_.add_variable({"", Variable::Kind::selector, scope, position});
    add_range(step.selector, Expr::constant(0), Expr::constant(step.alternatives.size() - 1),
              position);
    for (std::size_t index = 0; index < step.alternatives.size(); ++index) {
      for (const Item& item : step.alternatives[index]) {
        if (item.array != none) {
          format_.scopes[item.array].is_optional = true;
        } else if (item.variable != none) {
          format_.variables[item.variable].selector = step.selector;
          format_.variables[item.variable].alternatives |= std::uint64_t{1} << index;
        }
      }
    }
  }

  std::vector<Item> alternative(int scope, std::size_t first_variable) {
    std::vector<Item> items;
    do {
      const Token& token = tokens_.peek();
      if (token.kind == Token::Kind::quoted || token.kind == Token::Kind::number) {
        for (const std::string_view word : split_tokens(tokens_.take().text)) {
          items.push_back({std::string(word)});
        }
      } else if (token.is("-") && tokens_.peek(1).kind == Token::Kind::number) {
        tokens_.take();
        items.push_back({"-" + tokens_.take().text});
      } else if (token.is(",")) {
        throw SyntaxError{token.position, "separate the names of a line by spaces, not commas"};
      } else {
        items.push_back(named_item(scope, first_variable, items));
      }
    } while (!ends_alternative());
    return items;
  }

  bool ends_alternative() const { return ends_statement(tokens_.peek()) || tokens_.peek().is("|"); }

  void array_size(int array, const Token& name) {
    if (tokens_.peek(1).is("=")) {
      counter(array);
      return;
    }
    const Expr size = parse_value(tokens_);
    const std::size_t position = tokens_.peek().position;
    if (!tokens_.take_if("..")) {
      format_.scopes[array].length = size;
      return;
    }
    const Expr most = parse_value(tokens_);
    if (!tokens_.take_if("until")) {
      throw SyntaxError{position, fmt::format("name the counter, as in: {0}[i = 2..n]; or, if no "
                                              "number gives the size: {0}[1..9 until eol]",
                                              name.text)};
    }
    tokens_.expect("eol", "after until");
    add_row_count(array, "the size of " + name.text, size, most);
  }

  Item named_item(int scope, std::size_t first_variable, const std::vector<Item>& before) {
    const Token name = take_name();
    if (tokens_.take_if("[")) {
      const int array = add_scope(scope, name.position);
      array_size(array, name);
      tokens_.expect("]", "to end the array's size");
      if (format_.scopes[array].row_count != none && !ends_alternative()) {
        tokens_.fail_expecting("the end of the line, which this array reaches");
      }
      if (tokens_.peek().is("[")) {
        throw SyntaxError{tokens_.peek().position,
                          fmt::format("write a matrix as: repeat n: {}[m]", name.text)};
      }
      format_.scopes[array].element = declare(name, array, Variable::Kind::number);
      return {.array = array};
    }
    // The alternatives of a line share their names.
    for (auto index = static_cast<int>(first_variable); index < std::ssize(format_.variables);
         ++index) {
      const Variable& earlier = format_.variables[index];
      if (earlier.name == name.text && earlier.scope == scope &&
          std::ranges::count(before, index, &Item::variable) == 0) {
        return {.variable = index};
      }
    }
    return {.variable = declare(name, scope, Variable::Kind::number)};
  }

  Token take_name() {
    const Token& token = tokens_.peek();
    if (token.kind != Token::Kind::name || std::ranges::count(keywords, token.text) > 0) {
      tokens_.fail_expecting("a name, a number or a text in quotes");
    }
    return tokens_.take();
  }

  int declare(const Token& name, int scope, Variable::Kind kind) {
    for (const Variable& other : format_.variables) {
      if (other.name == name.text &&
          (format_.encloses(other.scope, scope) || format_.encloses(scope, other.scope))) {
        throw SyntaxError{
            name.position,
            fmt::format("{0} is taken; give this value another name, such as {0}2. A rule "
                        "needs a comparison, or parentheses as in distinct({0})",
                        excerpt(name.text))};
      }
    }
    if (format_.variables.size() >= max_names) {
      throw SyntaxError{name.position, fmt::format("a format has at most {} names", max_names)};
    }
    return format_.add_variable({name.text, kind, scope, name.position});
  }

  Format& format_;
  TokenReader tokens_;
  WrittenRules rules_;
  int nesting_ = 0;
};

}  // namespace

WrittenRules parse_layout(Format& format) {
  std::vector<Token> tokens = tokens_of(format.source);
  format.one_line = joined(tokens);
  return LayoutParser(format, std::move(tokens)).run();
}

}  // namespace refute::format
