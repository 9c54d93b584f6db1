// Other operators, a term more or less, and further conditions.

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/text.h"
#include "engine/fix/edit_writer.h"

namespace refute::fix {
namespace {

struct SignFamily {
  double cost;
  std::string_view signs;  // Any may have been meant for any other.
  bool needs_numbers = true;
};

constexpr auto sign_families = std::to_array<SignFamily>({
    {1, "< <=", false},
    {1, "> >=", false},
    {1.8, "== !=", false},
    {2.2, "< <= > >= == !="},
    {1.8, "&& ||", false},
    {1.8, "and or", false},
    {1.8, "+ -"},
    {3, "+ - * / %"},
    {2.5, "& | ^"},
    {2.5, "<< >>"},
    {2, "+= -="},
    {2.4, "= +="},
    {3.2, "= += -= *= /= %="},
    {2.8, "= += |= &= ^="},
});

struct Confusion {
  double cost;
  std::string_view written;
  std::string_view meant;
};

constexpr auto python_signs = std::to_array<Confusion>({{1.3, "/", "//"},
                                                        {1.3, "//", "/"},
                                                        {1.3, "/=", "//="},
                                                        {1.3, "//=", "/="},
                                                        {2, "in", "not in"},
                                                        {2, "not in", "in"},
                                                        {2.8, "*", "**"},
                                                        {2.8, "^", "**"}});

bool is_logical(std::string_view sign) {
  return sign == "&&" || sign == "||" || sign == "and" || sign == "or";
}

void add_sign_edits(const Node& node, const Sign& sign, EditWriter& writer) {
  const auto add = [&](double cost, std::string_view other) {
    writer.add(cost, sign.begin, sign.begin + sign.text.size(), std::string(other));
  };
  const std::string as_in_c = writer.is_python ? replaced(sign.text, "//", "/") : sign.text;
  const bool has_numbers = writer.is_python || std::ranges::all_of(node.children, &Node::is_number);
  for (const auto& [cost, signs, needs_numbers] : sign_families) {
    const std::vector<std::string_view> family = split_tokens(signs);
    if (std::ranges::count(family, as_in_c) > 0 && (has_numbers || !needs_numbers)) {
      for (const std::string_view other : family) {
        add(cost, writer.is_python ? replaced(other, "/", "//") : std::string(other));
      }
    }
  }
  if (writer.is_python) {
    for (const auto& [cost, written, meant] : python_signs) {
      if (sign.text == written) {
        add(cost, meant);
      }
    }
  } else if (sign.text == "=" && node.statement().kind != Kind::statement) {
    add(1.5, "==");
  }
  if (sign.text == "==" && node.parent->kind == Kind::statement) {
    add(1.5, "=");
  }
}

// a + b % 2 may have meant (a + b) % 2, and a * b + c may have meant a * (b + c).
void add_regroupings(const Node& left, const Node& right, EditWriter& writer) {
  const auto enclose = [&](std::size_t begin, std::size_t end) {
    writer.add(2.8, begin, end, "(" + writer.outline.text(begin, end) + ")");
  };
  if (right.kind == Kind::binary && !right.children.empty()) {
    enclose(left.begin, right.children.front()->end);
  }
  if (left.kind == Kind::binary && !left.children.empty()) {
    enclose(left.children.back()->begin, right.end);
  }
}

void add_binary_edits(const Node& node, std::size_t index, const Sign& sign, EditWriter& writer) {
  const Node& left = *node.children[index];
  const Node& right = *node.children[index + 1];
  const bool is_comparison = node.type == "bool" && !is_logical(sign.text);
  if (!is_comparison || node.children.size() > 2) {
    const auto cost_of_dropping = [&](const Node& operand) {
      return writer.text(operand) == "1" ? 1.3 : is_logical(sign.text) ? 2.1 : 2.7;
    };
    writer.add(cost_of_dropping(right), left.end, right.end, "");
    if (writer.is_python || right.is_number() == node.is_number()) {
      writer.add(cost_of_dropping(left) + 0.1, left.begin, right.begin, "");
    }
  }
  if (!is_comparison && !is_logical(sign.text) && left.is_number() == right.is_number() &&
      sign.text != "*") {
    writer.swap(2.9, left, right);
  }
  if (is_logical(sign.text) ||
      (left.is_number() && right.is_number() && !(is_comparison && writer.is_java))) {
    add_regroupings(left, right, writer);
  }
  if (!writer.is_python && node.type == "int" && contains("* + - <<", sign.text)) {
    const Term wide = EditWriter::prefixed("(" + writer.wide_type() + ")", writer.term(left));
    writer.add(sign.text == "*" || sign.text == "<<" ? 1.9 : 3, left.begin, left.end, wide.text)
        ->adds_capacity = true;
  }
  if (!writer.is_python && node.is_integer() && sign.text == "/") {
    writer.replace(2.8, left, EditWriter::prefixed("(double)", writer.term(left)));
  }
}

// In Java, == asks whether two strings or boxed numbers are one object.
void add_equals_call(const Node& node, const Sign& sign, EditWriter& writer) {
  const Node& left = *node.children.front();
  const std::string right = writer.text(*node.children.back());
  if ((sign.text == "==" || sign.text == "!=") && right != "null" &&
      (left.kind == Kind::call || left.type.starts_with("java."))) {
    writer.add(
        1.5, node.begin, node.end,
        fmt::format("{}{}.equals({})", sign.text == "==" ? "" : "!", writer.text(left), right));
  }
}

void add_assignment_edits(const Node& node, const Sign& sign, EditWriter& writer) {
  const Node& target = *node.children.front();
  const Node& value = *node.children.back();
  if (!target.is_number() || !value.is_number()) {
    return;
  }
  if (sign.text == "=") {
    writer.replace(2.8, value, writer.call("max", target, writer.term(value)));
    writer.replace(2.8, value, writer.call("min", target, writer.term(value)));
  } else if (contains("+= -= *=", sign.text) && target.is_integer()) {
    const Term result =
        writer.binary(writer.term(target), sign.text.substr(0, 1), writer.term(value));
    for (const Term& modulus : writer.moduli()) {
      writer.add(2.6, target.end, value.end, " = " + writer.binary(result, "%", modulus).text);
    }
  }
}

void add_call_edits(const Node& node, EditWriter& writer) {
  const std::vector<const Node*>& parts = node.children;  // The function, and then the arguments.
  for (std::size_t index = 1; index < parts.size(); ++index) {
    const Node& argument = *parts[index];
    if (argument.is_number() == node.is_number() && node.parent->kind != Kind::statement) {
      writer.replace(2.7, node, writer.term(argument));
    }
    if (index > 1 && (argument.type == parts[index - 1]->type ||
                      (argument.is_number() && parts[index - 1]->is_number()))) {
      writer.swap(2.6, *parts[index - 1], argument);
    }
    if (writer.is_python && parts.size() > 2) {
      writer.add(3, index == 1 ? argument.begin : parts[index - 1]->end,
                 index == 1 ? parts[2]->begin : argument.end, "");
    }
    if (writer.is_python && writer.prints(node)) {
      writer.replace(2, argument, EditWriter::prefixed("*", writer.term(argument)));
      writer.add(3, node.end - 1, node.end - 1, ", end=\"\"");
    }
  }
  // As x for x.strip().
  if (!parts.empty() && parts[0]->kind == Kind::member && writer.is_python) {
    writer.replace(3, node, writer.term(*parts[0]->children.front()));
  }
}

void add_unary_edits(const Node& node, EditWriter& writer) {
  const std::string written = writer.text(node);
  const Node& operand = *node.children.back();
  if (!operand.has(Flag::target)) {
    writer.replace(2.2, node, writer.term(operand));
  } else if (written[0] != '&') {
    const std::string step = contains(written, "++") ? "++" : "--";
    writer.add(2.4, node.begin, node.end, replaced(written, step, step == "++" ? "--" : "++"));
    writer.add(
        3, node.begin, node.end,
        written.starts_with(step) ? writer.text(operand) + step : step + writer.text(operand));
  }
}

std::vector<Term> numbers_at(const Node& node, std::size_t most, EditWriter& writer) {
  std::vector<Term> numbers;
  for (const Node* const variable : writer.variables_at(node)) {
    if (variable->is_number() && numbers.size() < most) {
      numbers.push_back(writer.term(*variable));
    }
  }
  return numbers;
}

// The program's own short expressions of that type, whose variables exist here too.
std::vector<Term> expressions_at(const Node& node, EditWriter& writer) {
  constexpr std::size_t max_bytes = 30;
  constexpr std::size_t most = 25;
  std::set<std::string> visible;
  for (const Node* const variable : writer.variables_at(node)) {
    visible.insert(writer.text(*variable));
  }
  const auto is_visible = [&](const Node* one) {
    return one->kind != Kind::name || visible.contains(writer.text(*one));
  };
  std::set<std::string> seen;
  std::vector<Term> found;
  for (const Kind kind : {Kind::index, Kind::call, Kind::binary}) {
    for (const Node* const other : writer.all(kind)) {
      if ((node.has(Flag::condition) ? other->type == "bool" : other->is_number()) &&
          other->end - other->begin <= max_bytes && found.size() < most &&
          seen.insert(writer.text(*other)).second && !writer.reads_input(*other) &&
          std::ranges::all_of(other->descendants(), is_visible)) {
        found.push_back(writer.term(*other));
      }
    }
  }
  return found;
}

void add_rare_arithmetic(const Node& node, EditWriter& writer) {
  const Term value = writer.term(node);
  for (const Term& other : expressions_at(node, writer)) {
    writer.replace(4.4, node, other);
    if (node.parent->kind != Kind::binary) {
      writer.replace(5.6, node, writer.binary(value, "+", other));
      writer.replace(5.6, node, writer.binary(value, "-", other));
    }
  }
  double cost = 4.6;
  for (const Term& other : numbers_at(node, 10, writer)) {
    for (const std::string_view sign : {"+", "-", "*", "/", "%"}) {
      writer.replace(cost + (contains("+-", sign) ? 0 : 0.5), node,
                     writer.binary(value, sign, other));
    }
    writer.replace(cost + 0.4, node, writer.binary(other, "-", value));
    writer.replace(cost + 0.6, node, writer.call("min", node, other));
    writer.replace(cost + 0.6, node, writer.call("max", node, other));
    writer.replace(cost - 0.6, node, other);
    cost += 0.1;
  }
  for (const Node* const list : writer.variables_at(node)) {
    static const RE2 of_numbers(
        R"(container|(std::vector<)?(int|long|long long|double|char)(\[\d*\]|>))");
    if (node.kind == Kind::name && node.type != "real" &&
        !(writer.is_java && node.type == "long") && RE2::FullMatch(list->type, of_numbers)) {
      writer.replace(4.6, node, {fmt::format("{}[{}]", writer.text(*list), value.text)});
    }
  }
}

void add_arithmetic(const Node& node, EditWriter& writer) {
  const Term value = writer.term(node);
  const bool is_operand = node.parent->kind == Kind::binary && node.parent->is_number();
  const bool is_printed =
      writer.prints(node.statement()) && !is_operand && node.parent->kind != Kind::index;
  const double extra = is_printed ? -0.4 : is_operand ? 0.5 : 0;
  const auto add = [&](double cost, const Term& term) { writer.replace(cost + extra, node, term); };
  for (const char* const sign : {"+", "-"}) {
    add(2.1, writer.binary(value, sign, {"1"}));
    add(4, writer.binary(value, sign, {"2"}));
  }
  for (const Term& modulus : node.is_integer() ? writer.moduli() : std::vector<Term>{}) {
    const Term remainder = writer.binary(value, "%", modulus);
    add(is_printed ? 2 : 3.2, remainder);
    if (!writer.is_python && !is_operand) {
      add(3.4, writer.binary(writer.binary(remainder, "+", modulus), "%", modulus));
    }
  }
  add(2.9, writer.call("max", node, {"0"}));
  add(3.9, writer.call("max", node, {"1"}));
  add(3, writer.call("abs", node));
  add(3.2, EditWriter::prefixed("-", value));
  add(3.7, writer.binary(value, "*", {"2"}));
  add(3.7, writer.binary(value, "/", {"2"}));
  add(4.3, writer.binary(value, "%", {"2"}));
  for (const char* const constant : {"0", "1"}) {
    add(3.2, {constant});
  }
  if (writer.is_python) {
    add(3.4, {"int(" + value.text + ")"});
  } else if (node.type == "real") {
    add(2.8, EditWriter::prefixed("(" + writer.wide_type() + ")", value));
  }
  if (writer.tries_rare_edits()) {
    add_rare_arithmetic(node, writer);
  }
}

void add_container_edits(const Node& node, EditWriter& writer) {
  const Term value = writer.term(node);
  const std::string whole = value.precedence < Term::atom ? "(" + value.text + ")" : value.text;
  for (const char* const slice : {"[::-1]", "[1:]", "[:-1]", "[:]"}) {
    writer.replace(3.6, node, {whole + slice});
  }
  for (const char* const function : {"sorted", "set", "len", "list"}) {
    writer.replace(3.8, node, {fmt::format("{}({})", function, value.text)});
  }
}

void add_condition_edits(const Node& node, EditWriter& writer) {
  const Term condition = writer.term(node);
  writer.replace(2.4, node, writer.negation(condition));
  if (!writer.tries_rare_edits()) {
    return;
  }
  const auto add = [&](double cost, const Term& further) {
    writer.replace(cost, node, writer.binary(condition, "&&", further));
    writer.replace(cost, node, writer.binary(condition, "||", further));
    writer.replace(cost + 0.3, node, further);
  };
  for (const Term& other : expressions_at(node, writer)) {
    add(4.3, other);
  }
  const std::vector<Term> numbers = numbers_at(node, 9, writer);
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const double cost = 4.5 + 0.1 * static_cast<double>(index);
    for (const char* const sign : {"==", "!=", ">", "<", ">=", "<="}) {
      add(cost, writer.binary(numbers[index], sign, {"0"}));
      add(cost + 0.3, writer.binary(numbers[index], sign, {"1"}));
      for (const Term& other : std::span(numbers).first(index)) {
        add(cost + 0.7, writer.binary(other, sign, numbers[index]));
      }
    }
  }
}

}  // namespace

void add_expression_edits(const Node& node, EditWriter& writer) {
  if (!node.is_expression() || node.kind == Kind::number || node.kind == Kind::text) {
    return;
  }
  for (std::size_t index = 0; index + 1 < node.children.size(); ++index) {
    if (const Sign sign = writer.sign_of(node, index); !sign.text.empty()) {
      add_sign_edits(node, sign, writer);
      if (node.kind == Kind::binary) {
        add_binary_edits(node, index, sign, writer);
      } else {
        add_assignment_edits(node, sign, writer);
      }
    }
  }
  if (node.kind == Kind::binary && writer.is_java && node.children.size() == 2) {
    add_equals_call(node, writer.sign_of(node), writer);
  } else if (node.kind == Kind::call) {
    add_call_edits(node, writer);
  } else if (node.kind == Kind::unary && !node.children.empty()) {
    add_unary_edits(node, writer);
  } else if (node.kind == Kind::group && node.parent->kind == Kind::binary) {
    writer.add(3.1, node.begin, node.end, writer.outline.text(node.begin + 1, node.end - 1));
  }
  if (node.has(Flag::condition) && !writer.reads_input(node)) {
    add_condition_edits(node, writer);
  }
  const bool is_read = !node.has(Flag::target) && !node.has(Flag::constant) &&
                       node.kind != Kind::group && node.kind != Kind::assign &&
                       node.kind != Kind::word && node.parent->kind != Kind::statement &&
                       node.parent->kind != Kind::other &&
                       writer.sign_of(*node.parent).text != ">>";
  if (is_read && node.is_number()) {
    add_arithmetic(node, writer);
  } else if (is_read && node.type == "container" && node.parent->kind != Kind::member &&
             node.parent->kind != Kind::index) {
    add_container_edits(node, writer);
  }
}

}  // namespace refute::fix
