#include "format/parse.h"

#include <fmt/format.h>

#include <limits>

#include "base/encoding.h"
#include "base/errors.h"
#include "format/sizes.h"
#include "format/solver.h"
#include "format/syntax/layout.h"

namespace refute::format {
namespace {

constexpr std::size_t max_text_length = 50'000'000;

void require_printable(std::string_view source) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' && byte != '\n'; };
  if (const auto* const found = std::ranges::find_if(source, is_control); found != source.end()) {
    throw SyntaxError{static_cast<std::size_t>(found - source.begin()),
                      "remove this control character"};
  }
}

void require_bounded(const Variable& variable) {
  constexpr Wide most = std::numeric_limits<std::int64_t>::max();
  const auto [low, high] = variable.bounds;
  const std::string& name = variable.name;
  if (variable.is_text() && high > max_text_length) {
    throw SyntaxError{variable.position,
                      fmt::format("{0} can be over 50,000,000 characters long; add a rule such as: "
                                  "len({0}) <= 100",
                                  name)};
  }
  if (low == -infinity || high == infinity) {
    const std::string_view end = low == -infinity ? "lower bound" : "upper bound";
    throw SyntaxError{variable.position,
                      fmt::format("{0} has no {1}; add a rule such as `1 <= {0} <= 100`, or for "
                                  "text `{0} ~ [a-z]{{1,100}}`",
                                  name, variable.bounds == Range{} ? "bounds" : end)};
  }
  if (low < -most - (variable.decimals == 0 ? 1 : 0) || high > most) {
    throw SyntaxError{variable.position,
                      fmt::format("{0} can need more than 64 bits; describe it as text, as in: "
                                  "{0} ~ [1-9][0-9]{{0,30}}",
                                  name)};
  }
}

void require_no_overflow(const Solver& solver, const Expr& expr) {
  for (const Expr& operand : expr.operands) {
    require_no_overflow(solver, operand);
  }
  const Range range = solver.range_of(expr);
  const bool can_grow = expr.op == Op::multiply || expr.op == Op::power;
  if (can_grow && (range.low == -infinity || range.high == infinity)) {
    throw SyntaxError{expr.position, "this can overflow 128 bits; give its values tighter bounds"};
  }
}

void find_bounds(Format& format) {
  Solver solver(format);
  if (!solver.propagate(0)) {
    const Rule& rule = solver.culprit();
    throw SyntaxError{rule.position, "no input exists: this rule cannot hold with the others"};
  }
  for (int index = 0; index < std::ssize(format.variables); ++index) {
    Variable& variable = format.variables[index];
    variable.bounds = solver.domain(index);
    if (solver.range_of(format.scopes[variable.scope].length).high < 1 &&
        format.scopes[variable.scope].length.op != Op::number) {
      throw SyntaxError{
          solver.has_culprit() ? solver.culprit().position : variable.position,
          "by this and the other rules, no input can have a value of " + variable.name};
    }
  }
}

void require_bounded(const Format& format) {
  for (const Variable& variable : format.variables) {
    if (variable.kind != Variable::Kind::total && variable.kind != Variable::Kind::occurrences) {
      require_bounded(variable);
    }
  }
}

// Of the rules whose values all have bounds.
void require_no_overflow(const Format& format) {
  const Solver solver(format);
  const auto is_bounded = [&](int variable) {
    return !format.variables[variable].is_written() ||
           format.variables[variable].bounds.width() < infinity;
  };
  for (const Scope& scope : format.scopes) {
    for (const Rule& rule : scope.rules) {
      if (!rule.source.empty() && std::ranges::all_of(rule.variables, is_bounded)) {
        require_no_overflow(solver, rule.condition);
      }
    }
  }
}

void index_rules(Format& format) {
  for (int index = 0; index < std::ssize(format.scopes); ++index) {
    std::vector<Rule>& rules = format.scopes[index].rules;
    for (int number = 0; number < std::ssize(rules); ++number) {
      Rule& rule = rules[number];
      std::vector<int> own = rule.variables;
      std::erase_if(own, [&](int variable) { return format.variables[variable].scope != index; });
      const Expr& condition = rule.condition;
      rule.is_plain_bound = own.size() == 1 && condition.op >= Op::less &&
                            condition.op <= Op::equal && !condition.has(Op::element) &&
                            std::ranges::count(condition.operands, own[0], &Expr::variable) == 1;
      for (const int variable : rule.is_plain_bound ? std::vector<int>{} : own) {
        format.variables[variable].row_rules.push_back(number);
      }
    }
  }
}

enum class Stage : std::uint8_t { unfinished, finished };

Format parse_for_version(int version, std::string source, std::string name,
                         Stage stage = Stage::finished) {
  Format format{.name = std::move(name), .source = std::move(source), .version = version};
  try {
    require_printable(format.source);
    resolve_rules(format, parse_layout(format));
    index_rules(format);
    find_bounds(format);
    if (stage == Stage::finished) {
      require_bounded(format);
      mark_sizes(format);
    }
    require_no_overflow(format);
  } catch (const SyntaxError& error) {
    throw UsageError(format.complaint(error.position, error.message));
  }
  return format;
}

}  // namespace

Format parse_format(std::string_view bytes, std::string name) {
  std::string source = plain_text(bytes);
  if (source.size() > max_source_bytes) {
    throw UsageError(fmt::format("{}: a format has at most {} bytes", name, max_source_bytes));
  }
  Format format = parse_for_version(2, std::move(source), std::move(name));
  try {
    format.version_1 = std::make_shared<Format>(parse_for_version(1, format.source, format.name));
  } catch (const UsageError&) {
    format.version_1 = std::make_shared<Format>(format);  // It never had seeds of that version.
  }
  return format;
}

Format parse_unfinished_format(std::string_view bytes) {
  return parse_for_version(2, plain_text(bytes), "the draft", Stage::unfinished);
}

}  // namespace refute::format
