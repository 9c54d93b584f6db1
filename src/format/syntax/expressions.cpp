#include "format/syntax/expressions.h"

#include <fmt/format.h>

#include <array>
#include <set>
#include <span>

#include "base/text.h"

namespace refute::format {
namespace {

// Later steps recurse over an expression, so its depth is bounded through its size.
constexpr int max_operands = 300;

struct Operator {
  std::string_view symbol;
  Op op;
  bool is_reversed = false;
};

constexpr auto comparisons = std::to_array<Operator>({{"<", Op::less},
                                                      {"<=", Op::less_equal},
                                                      {">", Op::less, true},
                                                      {">=", Op::less_equal, true},
                                                      {"==", Op::equal},
                                                      {"=", Op::equal},
                                                      {"!=", Op::not_equal}});
constexpr auto ors = std::to_array<Operator>({{"or", Op::either}});
constexpr auto ands = std::to_array<Operator>({{"and", Op::both}});
constexpr auto sums = std::to_array<Operator>({{"+", Op::add}, {"-", Op::subtract}});
constexpr auto products =
    std::to_array<Operator>({{"*", Op::multiply}, {"/", Op::divide}, {"%", Op::modulo}});

const Operator* operator_in(std::span<const Operator> operators, const Token& token) {
  const auto found =
      std::ranges::find_if(operators, [&](const Operator& one) { return token.is(one.symbol); });
  return found == operators.end() ? nullptr : &*found;
}

// Exact, so 1.5e9 is an integer.
Expr number_of(const Token& token) {
  const std::vector<std::string_view> halves = split_at(token.text, 'e');
  const std::vector<std::string_view> mantissa = split_at(halves[0], '.');
  Wide exponent = halves.size() == 2 ? parse_number<int>(halves[1]).value_or(999) : 0;
  exponent -= mantissa.size() == 2 ? std::ssize(mantissa[1]) : 0;
  Wide digits = 0;
  for (const char digit : replaced(halves[0], ".", "")) {
    digits = plus(times(digits, 10), digit - '0');
  }
  for (; exponent < 0 && digits % 10 == 0; ++exponent) {
    digits /= 10;
  }
  const Wide value = times(digits, power(10, std::max<Wide>(exponent, 0)));
  if (value == infinity || exponent < -18) {
    throw SyntaxError{token.position, "this number does not fit 128 bits, or has over 18 decimals"};
  }
  return {.number = value,
          .decimals = static_cast<int>(std::max<Wide>(-exponent, 0)),
          .text = token.text,
          .position = token.position};
}

bool is_tuple(const Expr& expr) {
  return expr.op == Op::call && expr.text == tuple_mark;
}

Expr compared(Op op, const Expr& one, const Expr& other) {
  if (!is_tuple(one) || !is_tuple(other) || (op != Op::equal && op != Op::not_equal) ||
      one.operands.size() != other.operands.size()) {
    return binary(op, one, other);
  }
  std::vector<Expr> members;
  members.reserve(one.operands.size());
  for (std::size_t index = 0; index < one.operands.size(); ++index) {
    members.push_back(binary(op, one.operands[index], other.operands[index]));
  }
  return joined_by(op == Op::equal ? Op::both : Op::either, std::move(members));
}

class ExpressionParser {
 public:
  explicit ExpressionParser(TokenReader& tokens) : tokens_(tokens) {}

  Expr condition() { return chain_of(ors, &ExpressionParser::conjunction); }
  Expr value() { return chain_of(sums, &ExpressionParser::product); }

 private:
  Expr conjunction() { return chain_of(ands, &ExpressionParser::comparison); }

  // A chain such as 1 <= u, v <= n compares each member of a list with each of the next.
  Expr comparison() {
    std::set<std::string> listed;
    std::vector<Expr> left = list(listed);
    std::vector<Expr> links;
    if (tokens_.take_if("in")) {
      const Expr members = tokens_.take_if("earlier")
                               ? Expr{.op = Op::call, .operands = {value()}, .text = recalled_mark}
                               : Expr{Op::member, set()};
      for (Expr& element : left) {
        Expr& link = links.emplace_back(members);
        link.position = element.position;
        link.operands.insert(link.operands.begin(), std::move(element));
      }
    }
    while (const Operator* const relation = operator_in(comparisons, tokens_.peek())) {
      tokens_.take();
      refuse_joined_numbers();
      std::vector<Expr> right = list(listed);
      if (!links.empty()) {
        note_if_two_chains(left, right);
      }
      for (const Expr& one : left) {
        for (const Expr& other : right) {
          count_operand();
          links.push_back(relation->is_reversed ? binary(relation->op, other, one)
                                                : compared(relation->op, one, other));
        }
      }
      left = std::move(right);
    }
    if (links.empty() && left.size() > 1) {
      tokens_.fail_expecting("a comparison");
    }
    return joined_by(Op::both, std::move(links.empty() ? left : links));
  }

  // Statements write `1 <= a < b, c < d <= 9` for two chains with the same ends.
  void note_if_two_chains(const std::vector<Expr>& before, const std::vector<Expr>& listed) {
    const auto is_comparison = [&](std::size_t ahead) {
      return operator_in(comparisons, tokens_.peek(ahead)) != nullptr;
    };
    if (before.size() == 1 && before[0].op == Op::name && listed.size() == 2 && is_comparison(0) &&
        tokens_.peek(1).kind == Token::Kind::name && is_comparison(2)) {
      tokens_.ambiguity = {
          listed[1].position,
          fmt::format(
              "this may be two chains, or one through both names; write `{0} {4} {1}; {2} {4} {3}` "
              "or `{0} {4} {1} {4} {3}; {0} {4} {2} {4} {3}`, each with its bounds",
              before[0].text, listed[0].text, listed[1].text, tokens_.peek(1).text,
              tokens_.peek().text)};
    }
  }

  // In `1<=n<=100,100<=m<=200`, the comma looks like a separator of thousands.
  void refuse_joined_numbers() const {
    const Token& number = tokens_.peek();
    if (number.kind == Token::Kind::number && number.end - number.position > number.text.size() &&
        operator_in(comparisons, tokens_.peek(1)) != nullptr) {
      throw SyntaxError{number.position,
                        "this may be one number or two; remove the comma, or put a space after it"};
    }
  }

  // The name in x, |x| or len(x), if that is a whole side of a comparison; else empty.
  std::string listable_name(std::size_t ahead) const {
    const auto at = [&](std::size_t offset) -> const Token& {
      return tokens_.peek(ahead + offset);
    };
    const bool has_bars = at(0).is("|") && at(2).is("|");
    const bool is_length = at(0).is("len") && at(1).is("(") && at(3).is(")");
    const std::size_t place = (has_bars ? 1 : 0) + (is_length ? 2 : 0);
    const Token& after = at(place == 0 ? 1 : place + 2);
    const bool goes_on = operator_in(sums, after) != nullptr ||
                         operator_in(products, after) != nullptr || after.is("^") ||
                         after.is("(") || after.is("~");
    return at(place).kind == Token::Kind::name && !goes_on ? at(place).text : "";
  }

  // A name that the chain has had already starts a new rule, as in `1 <= u, v <= n, u != v`.
  std::vector<Expr> list(std::set<std::string>& listed) {
    const std::string first = depth_ == 0 ? listable_name(0) : "";
    listed.insert(first);
    std::vector<Expr> members{value()};
    while (!first.empty() && tokens_.peek().is(",") && !listable_name(1).empty() &&
           listed.insert(listable_name(1)).second) {
      tokens_.take();
      members.push_back(value());
    }
    return members;
  }

  std::vector<Expr> set() {
    tokens_.expect("{", "to start a set such as {0, 1, 5}");
    std::vector<Expr> members;
    do {
      members.push_back(value());
    } while (tokens_.take_if(","));
    tokens_.expect("}", "to end the set");
    return members;
  }

  Expr chain_of(std::span<const Operator> operators, Expr (ExpressionParser::*operand)()) {
    Expr left = (this->*operand)();
    while (const Operator* const next = operator_in(operators, tokens_.peek())) {
      tokens_.take();
      left = binary(next->op, std::move(left), (this->*operand)());
    }
    return left;
  }

  Expr product() { return chain_of(products, &ExpressionParser::signed_power); }

  Expr signed_power() {
    count_operand();
    const std::size_t position = tokens_.peek().position;
    if (tokens_.take_if("-")) {
      return binary(Op::subtract, {.position = position}, signed_power());
    }
    Expr base = atom();
    return tokens_.take_if("^") ? binary(Op::power, std::move(base), signed_power()) : base;
  }

  Expr atom() {
    const Token token = tokens_.peek();
    if (tokens_.take_if("(")) {
      Expr group{.op = Op::call, .text = tuple_mark, .position = token.position};
      do {
        group.operands.push_back(nested_condition());
      } while (tokens_.take_if(","));
      tokens_.expect(")", "to match the '('");
      return group.operands.size() == 1 ? group.operands[0] : group;
    }
    if (tokens_.take_if("|")) {
      Expr bars{.op = Op::call, .operands = {value()}, .text = "|", .position = token.position};
      tokens_.expect("|", "to match the first '|'");
      return bars;
    }
    if (token.kind == Token::Kind::number) {
      return number_of(tokens_.take());
    }
    if (token.kind != Token::Kind::name && token.kind != Token::Kind::quoted) {
      tokens_.fail_expecting("a name or a number");
    }
    tokens_.take();
    Expr word{.op = token.kind == Token::Kind::name ? Op::name : Op::text,
              .text = token.text,
              .position = token.position};
    if (word.op == Op::name && tokens_.peek().is("[")) {
      word.text += "_" + indices();
    }
    return word.op == Op::name && tokens_.take_if("(") ? call(std::move(word)) : word;
  }

  // Those of a[i][j], which is another way to write a_{i,j}.
  std::string indices() {
    std::string text;
    while (tokens_.take_if("[")) {
      text += text.empty() ? "" : ",";
      for (int depth = 0;
           (depth > 0 || !tokens_.peek().is("]")) && tokens_.peek().kind != Token::Kind::end;) {
        depth += (tokens_.peek().is("[") ? 1 : 0) - (tokens_.peek().is("]") ? 1 : 0);
        count_operand();
        text += tokens_.take().text;
      }
      tokens_.expect("]", "to match the '['");
    }
    return text;
  }

  Expr call(Expr function) {
    function.op = Op::call;
    while (tokens_.take_if("all")) {
      ++function.widenings;
    }
    // Before anything but a name, these two words are names themselves.
    if (tokens_.peek(1).kind == Token::Kind::name && !tokens_.peek(1).is("in")) {
      function.widenings = tokens_.take_if("each") ? -1 : function.widenings;
      function.is_earlier = tokens_.take_if("earlier");
    }
    do {
      function.operands.push_back(nested_condition());
    } while (tokens_.take_if(","));
    tokens_.expect(")", fmt::format("to end {}(", excerpt(function.text)));
    return function;
  }

  Expr nested_condition() {
    ++depth_;
    Expr inner = condition();
    --depth_;
    return inner;
  }

  void count_operand() {
    if (++operands_ > max_operands) {
      throw SyntaxError{tokens_.peek().position,
                        fmt::format("a rule can have at most {} operands; split it", max_operands)};
    }
  }

  TokenReader& tokens_;
  int depth_ = 0;
  int operands_ = 0;
};

}  // namespace

Expr binary(Op op, Expr left, Expr right) {
  Expr result{.op = op, .position = std::min(left.position, right.position)};
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

Expr joined_by(Op op, std::vector<Expr> operands) {
  Expr result = std::move(operands[0]);
  for (Expr& operand : std::span(operands).subspan(1)) {
    result = binary(op, std::move(result), std::move(operand));
  }
  return result;
}

Expr parse_value(TokenReader& tokens) {
  return ExpressionParser(tokens).value();
}

Expr parse_condition(TokenReader& tokens) {
  return ExpressionParser(tokens).condition();
}

}  // namespace refute::format
