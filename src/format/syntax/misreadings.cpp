#include "format/syntax/misreadings.h"

#include <fmt/format.h>

#include <cctype>
#include <set>

#include "base/text.h"

namespace refute::format {
namespace {

// As written in 0.5, -1.0 or 1e-3, but not in 1.5e9.
bool has_fraction(const Expr& literal) {
  if (literal.op == Op::subtract) {
    return literal.operands[0].op == Op::number && has_fraction(literal.operands[1]);
  }
  return literal.op == Op::number &&
         (literal.decimals > 0 || (contains(literal.text, ".") && !contains(literal.text, "e")));
}

bool is_single_symbol(const Pattern& pattern) {
  return pattern.kind == Pattern::Kind::sequence && pattern.parts.size() == 1 &&
         pattern.parts[0].kind == Pattern::Kind::symbol;
}

class MisreadingCheck {
 public:
  MisreadingCheck(const Format& format, const Binding& binding)
      : format_(format), binding_(binding) {}

  void visit(const Expr& written) {
    if (written.op == Op::name) {
      check_subscript(written);
    } else if (written.op == Op::call && (written.text == "|" || written.text == "len")) {
      check_length(written);
    } else if (is_condition(written)) {
      check_fractions(written);
    }
    for (const Expr& operand : written.operands) {
      visit(operand);
    }
  }

 private:
  // Null unless it is a name.
  const Variable* variable_of(const Expr& written) const {
    return written.op == Op::name ? &format_.variables[binding_.at(written.text)] : nullptr;
  }

  // A rule sees one element at a time, so a_1, a_{i+1} and a_j beside a_i would all be read as a_i.
  void check_subscript(const Expr& name) {
    const std::string& plain = variable_of(name)->name;
    std::string subscript = name.text.substr(plain.size());
    std::erase_if(subscript, [](char symbol) { return contains("_{}, ", {&symbol, 1}); });
    // A letter that names a value, as n does in a_n, picks one element.
    const bool is_index =
        subscript == "i" || subscript == "j" ||
        (subscript.size() == 1 && std::isalpha(static_cast<unsigned char>(subscript[0])) != 0 &&
         std::ranges::none_of(format_.variables, [&](const Variable& variable) {
           return lower_case(variable.name) == lower_case(subscript);
         }));
    if (is_index) {
      subscripts_.insert(subscript);
    }
    if (!(is_index || subscript.empty() || subscript == "ij") || subscripts_.size() > 1) {
      throw SyntaxError{name.position,
                        fmt::format("a rule holds for every {0} alike, and cannot pick one; use "
                                    "sorted({0}), increasing({0}), distinct({0}) or --validator",
                                    plain)};
    }
  }

  void check_length(const Expr& call) const {
    const Variable* const text = variable_of(call.operands[0]);
    if (text == nullptr) {
      return;
    }
    if (text->pattern && is_single_symbol(*text->pattern)) {
      throw SyntaxError{
          call.position,
          fmt::format("the pattern of {} is one character; put + after it to repeat it",
                      text->name)};
    }
    if (!text->is_text() && call.text == "|" && (text->name == "s" || text->name == "S")) {
      throw SyntaxError{
          call.position,
          fmt::format("{0} has no pattern; for a text add one such as `{0} ~ [a-z]+`, "
                      "and for a number write abs({0})",
                      text->name)};
    }
  }

  void check_fractions(const Expr& comparison) const {
    if (std::ranges::none_of(comparison.operands, has_fraction)) {
      return;
    }
    for (const Expr& side : comparison.operands) {
      const bool is_absolute = side.op == Op::call && (side.text == "|" || side.text == "abs");
      const Variable* const number = variable_of(is_absolute ? side.operands[0] : side);
      if (number != nullptr && !number->is_text() && number->decimals == 0) {
        throw SyntaxError{side.position,
                          fmt::format("{0} is an integer, but is compared with a decimal; add a "
                                      "rule such as: decimals({0}) <= 2",
                                      number->name)};
      }
    }
  }

  const Format& format_;
  const Binding& binding_;
  std::set<std::string> subscripts_;
};

}  // namespace

void refuse_misreadings(const Format& format, const Expr& written, const Binding& binding) {
  MisreadingCheck(format, binding).visit(written);
}

}  // namespace refute::format
