#include "format/read.h"

#include <fmt/format.h>

#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "format/format.h"

namespace refute::format {
namespace {

// Empty lines at the end cost nothing to write, so their number has a limit of its own.
constexpr int max_missing_lines = 1000;

// Scaled by the variable's decimals. Nothing unless a judge would write it so: no "+1", "01" or
// "-0".
std::optional<Wide> number_in(std::string_view word, const Variable& variable) {
  const bool is_negative = word.starts_with('-');
  word.remove_prefix(is_negative ? 1 : 0);
  const std::size_t point = word.find('.');
  const std::string_view whole = word.substr(0, point);
  const std::string_view fraction = point == std::string_view::npos ? "" : word.substr(point + 1);
  const auto units = parse_number<std::uint64_t>(whole);
  const auto parts = point == std::string_view::npos ? 0 : parse_number<std::uint64_t>(fraction);
  const auto spare_places = variable.decimals - std::ssize(fraction);
  if (!units || !parts || (whole.size() > 1 && whole[0] == '0') || spare_places < 0 ||
      (spare_places > 0 && variable.pads_decimals)) {
    return std::nullopt;
  }
  const Wide value = *units * power(10, variable.decimals) + *parts * power(10, spare_places);
  if (value - (is_negative ? 1 : 0) > std::numeric_limits<std::int64_t>::max() ||
      (is_negative && value == 0)) {
    return std::nullopt;
  }
  return is_negative ? -value : value;
}

bool fits_literals(const std::vector<Item>& items, std::string_view line) {
  for (const Item& item : items) {
    if (item.array != none) {
      return true;
    }
    const std::string_view word = take_token(line);
    if (word.empty() || (item.variable == none && word != item.literal)) {
      return false;
    }
  }
  return trim_end(line).empty();
}

class Reader {
 public:
  Reader(const Format& format, std::string_view text)
      : format_(format), unread_(text), instance_(format), lines_(format.variables.size()) {}

  Instance run() {
    try {
      instance_.open_span(0, 0);
      read_row(0, 0);
    } catch (const DivisionByZero&) {
      fail("a size divides by 0");
    }
    if (!is_at_end()) {
      do {
        next_line();
      } while (trim_end(line_).empty());
      fail(fmt::format("expected the end of the input, but found '{}'", excerpt(line_)));
    }
    if (const std::optional<Flaw> flaw = find_flaw(instance_)) {
      const bool has_line =
          flaw->variable != none && flaw->row < std::ssize(lines_[flaw->variable]);
      throw InputError(
          has_line ? fmt::format("line {}: {}", lines_[flaw->variable][flaw->row], flaw->message)
                   : flaw->message);
    }
    return std::move(instance_);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("line {}: {}", line_number_, cause));
  }

  [[noreturn]] void fail_expecting(std::string_view what, std::string_view word) const {
    const char* const end = missing_lines_ > 0 ? "the end of the input" : "the end of the line";
    fail(fmt::format("expected {}, but found {}", what,
                     word.empty() ? end : "'" + excerpt(word) + "'"));
  }

  bool is_at_end() const { return unread_.find_first_not_of(whitespace) == std::string_view::npos; }

  void next_line() {
    if (unread_.empty() && ++missing_lines_ > max_missing_lines) {
      fail_expecting("another line", "");
    }
    line_ = take_line(unread_);
    ++line_number_;
  }

  void read_row(int index, int parent_row) {
    const Scope& scope = format_.scopes[index];
    const int row = instance_.add_row(index, parent_row);
    if (scope.counter != none) {
      const Wide start = instance_.evaluate(scope.counter_start, scope.parent, parent_row);
      instance_.set_number(scope.counter, row,
                           start + row - instance_.span(index, parent_row).first);
    }
    if (scope.is_array()) {
      read_value(scope.element, row);
    }
    for (const Step& step : scope.steps) {
      if (step.repeat == none) {
        read_line(step, row);
      } else {
        read_rows(step.repeat, row);
      }
    }
  }

  void read_rows(int index, int parent_row) {
    if (format_.scopes[index].row_count == none) {
      read_counted_rows(index, parent_row);
    } else {
      read_rows_until_end(index, parent_row);
    }
  }

  // A size may use the totals of what has been read.
  void update_totals_in(const Expr& expr, int scope, int row) {
    expr.for_each_variable([&](int variable) {
      const auto total = std::ranges::find(format_.totals, variable, &Total::variable);
      if (total != format_.totals.end()) {
        instance_.update_total(*total, instance_.row_of(variable, scope, row));
      }
    });
  }

  void read_counted_rows(int index, int parent_row) {
    const Scope& scope = format_.scopes[index];
    update_totals_in(scope.length, scope.parent, parent_row);
    const Wide count = instance_.evaluate(scope.length, scope.parent, parent_row);
    if (count > std::ssize(unread_) + std::ssize(line_) + max_missing_lines) {
      fail(fmt::format("the rest of the input is too short for a size of {}", count));
    }
    instance_.open_span(index, parent_row);
    for (Wide done = 0; done < count; ++done) {
      read_row(index, parent_row);
    }
  }

  void read_rows_until_end(int index, int parent_row) {
    const Scope& scope = format_.scopes[index];
    instance_.open_span(index, parent_row);
    while (!take_end(scope)) {
      const int line_before = line_number_;
      read_row(index, parent_row);
      if (line_number_ == line_before && !scope.is_array()) {
        fail("a repeat until an end has to take a line each time");
      }
    }
    instance_.set_number(scope.row_count, parent_row, instance_.span(index, parent_row).size());
  }

  bool take_end(const Scope& scope) {
    if (scope.is_array()) {
      return trim_end(line_).empty();
    }
    return scope.sentinel ? take_sentinel(*scope.sentinel) : is_at_end();
  }

  bool take_sentinel(std::string_view sentinel) {
    std::string_view ahead = unread_;
    const bool is_there = split_tokens(take_line(ahead)) == split_tokens(sentinel);
    if (is_there || is_at_end()) {
      next_line();
      if (!is_there) {
        fail_expecting(fmt::format("the last line \"{}\"", sentinel), "");
      }
    }
    return is_there;
  }

  void read_line(const Step& step, int row) {
    next_line();
    auto items = step.alternatives.begin();
    if (step.selector != none) {
      items = std::ranges::find_if(step.alternatives,
                                   [&](const auto& one) { return fits_literals(one, line_); });
      if (items == step.alternatives.end()) {
        fail_expecting("a line that fits one of the alternatives", trim_end(line_));
      }
      instance_.set_number(step.selector, row, items - step.alternatives.begin());
    }
    for (const Item& item : *items) {
      if (item.array != none) {
        read_rows(item.array, row);
      } else if (item.variable != none) {
        read_value(item.variable, row);
      } else if (const std::string_view word = take_token(line_); word != item.literal) {
        fail_expecting("'" + item.literal + "'", word);
      }
    }
    if (const std::string_view extra = take_token(line_); !extra.empty()) {
      fail_expecting("the end of the line", extra);
    }
  }

  void read_value(int index, int row) {
    const Variable& variable = format_.variables[index];
    lines_[index].resize(row + 1, line_number_);
    if (variable.fills_line) {
      const std::string_view line = std::exchange(line_, "");
      const bool keeps_spaces =
          line.ends_with(' ') && contains(symbols_of(variable.pattern.value()), " ");
      instance_.set_text(index, row, std::string(keeps_spaces ? line : trim_end(line)));
      return;
    }
    const std::string_view word = take_token(line_);
    if (variable.is_text() && !word.empty()) {
      instance_.set_text(index, row, std::string(word));
    } else if (const std::optional<Wide> value = number_in(word, variable)) {
      instance_.set_number(index, row, *value);
    } else if (word.empty()) {
      fail_expecting(variable.name, word);
    } else if (variable.decimals == 0) {
      fail_expecting("an integer for " + variable.name, word);
    } else {
      fail_expecting(
          fmt::format("a number with {}{} for {}", variable.pads_decimals ? "" : "at most ",
                      counted(variable.decimals, "decimal"), variable.name),
          word);
    }
  }

  const Format& format_;
  std::string_view unread_;
  std::string_view line_;  // What is left of the current one.
  int line_number_ = 0;
  int missing_lines_ = 0;
  Instance instance_;
  std::vector<std::vector<int>> lines_;  // By variable and row.
};

}  // namespace

Instance read_instance(const Format& format, std::string_view text) {
  return Reader(format, text).run();
}

std::optional<Instance> try_reading(const Format& format, std::string_view text) {
  try {
    return read_instance(format, text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace refute::format
