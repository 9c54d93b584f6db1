#include "format/draft/guesses.h"

#include <fmt/format.h>

#include "base/text.h"

namespace refute::format {
namespace {

// Limits allow sizes from the first of these to the second in nearly all problems.
constexpr Range usual_sizes{3, 8};
constexpr Range usual_question_counts{1, 3};
// Numbers that keep to this range in several places are codes, such as the type of a query.
constexpr Range usual_codes{-1, 3};
constexpr std::size_t words_for_codes = 3;
constexpr Wide least_usual_limit = 10;
// A number with fewer digits is not taken for a row of digits.
constexpr Wide least_row_of_digits = 100;

// Limits are round, so the true one is seldom below the next of 10, 20, 50, 100 and so on.
Wide next_round_number(Wide value) {
  for (Wide scale = least_usual_limit;; scale *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (factor * scale >= value) {
        return std::min<Wide>(factor * scale, std::numeric_limits<std::int64_t>::max());
      }
    }
  }
}

bool holds_codes(const Column& column) {
  return column.words.size() >= words_for_codes && (column.values | usual_codes) == usual_codes &&
         (!column.is_scalar() || column.values.high < usual_codes.high);
}

DraftRules decimal_rules(const Column& column) {
  const auto decimals = [](std::string_view word) {
    return contains(word, ".") ? word.size() - word.find('.') - 1 : 0;
  };
  const auto number = [](std::string_view word) { return std::stod(std::string(word)); };
  const auto [low, high] = std::ranges::minmax(column.words, {}, number);
  const auto [fewest, most] = std::ranges::minmax(column.words, {}, decimals);
  // A single value would leave nothing to vary, so it may fall to 1.
  const bool is_lone = low == high && number(low) > 1;
  return {{column.name, "<=", std::string(high), std::string(is_lone ? "1" : low)},
          {fmt::format("decimals({})", column.name),
           decimals(fewest) == decimals(most) ? "==" : "<=", std::to_string(decimals(most))}};
}

// The integers that are read once before the column, and may be its length or its limit.
std::vector<Column*> numbers_before(Columns& columns, std::size_t index) {
  std::vector<Column*> numbers;
  for (Column& earlier : std::span(columns).first(index)) {
    if (earlier.is_integer() && !earlier.counts_questions &&
        (earlier.is_scalar() || earlier.line == columns[index].line)) {
      numbers.push_back(&earlier);
    }
  }
  return numbers;
}

// A row of digits reads as an integer too, so it is only known by its length.
bool may_be_row_of_digits(const Columns& columns, const Column& column) {
  return column.is_integer() && !column.is_size && !column.is_element && column.values.low >= 0 &&
         column.values.high >= least_row_of_digits &&
         std::ranges::count(columns, column.line, &Column::line) == 1;
}

void tie_length(Columns& columns, std::size_t index, Guesses& guesses) {
  Column& column = columns[index];
  if (column.type != Column::Type::text && !may_be_row_of_digits(columns, column)) {
    return;
  }
  // Of a grid's two sizes, the one that does not count the rows comes first.
  std::vector<Column*> numbers = numbers_before(columns, index);
  std::ranges::stable_sort(numbers, {}, &Column::is_size);
  for (const std::string factor : {"", "2*"}) {
    for (Column* const number : numbers) {
      if (number->values.high > 1 &&
          guesses.try_replacing(sized_text_rule(column, factor + number->name))) {
        column.type = Column::Type::text;
        column.limit = number->name;
        number->is_size = true;
        guesses.try_replacing(own_rules(*number)[0]);
        return;
      }
    }
  }
}

// Indices reach well into their range, where other small numbers stay below a size by chance.
bool may_limit(const Column& number, const Column& column) {
  if (!number.is_scalar() || (holds_codes(column) && column.values.high < usual_codes.high)) {
    return false;
  }
  if (column.is_scalar()) {
    return number.is_size;
  }
  return column.values.high * (number.is_size ? 3 : 2) >= number.values.high;
}

// Two neighbours with values alike, as the ends of an edge, count from the same number.
Wide first_index(const Columns& columns, std::size_t index) {
  const Column& column = columns[index];
  if (column.is_scalar()) {
    return likely_range(column).low;
  }
  const bool follows_zero =
      index > 0 && columns[index - 1].line == column.line && !columns[index - 1].limit.empty() &&
      columns[index - 1].values.low == 0 && (index < 2 || columns[index - 2].line != column.line);
  return follows_zero ? 0 : std::min<Wide>(column.values.low, 1);
}

void tie_limit(Columns& columns, std::size_t index, Guesses& guesses) {
  Column& column = columns[index];
  // Many samples can show that -1 stands for no index, as a root's parent does.
  const Wide least_index = guesses.sample_count() >= many_samples ? -1 : 0;
  if (!column.is_integer() || column.is_size || column.values.low < least_index) {
    return;
  }
  const Wide low = std::min(first_index(columns, index), column.values.low);
  const auto is_below = [&](const std::string& limit) {
    const auto holds = [&](Wide from, const char* relation) {
      return guesses.try_replacing({column.name, relation, limit, fmt::to_string(from)});
    };
    return (low <= 0 && holds(low, "<")) ||
           holds(column.values.low <= 0 ? column.values.low : std::max<Wide>(low, 1), "<=");
  };
  for (Column* const number : numbers_before(columns, index)) {
    if (may_limit(*number, column) && is_below(number->name)) {
      column.limit = number->name;
      number->is_limit = true;
      return;
    }
  }
  for (const Column& text : std::span(columns).first(index)) {
    const std::string length = fmt::format("len({})", text.name);
    if (text.type == Column::Type::text && !column.is_scalar() && may_limit(text, column) &&
        is_below(length)) {
      column.limit = length;
      return;
    }
  }
}

}  // namespace

Range likely_range(const Column& column) {
  Range range = column.values;
  if (column.counts_questions) {
    return range | usual_question_counts;
  }
  if (column.is_size) {
    return range | usual_sizes;
  }
  if (holds_codes(column)) {
    return range;
  }
  // The limit may also be one less, as for a digit.
  range.high =
      range.high < 0 ? range.high : std::max(range.high, next_round_number(range.high) - 1);
  // A round number may be the limit itself, which leaves room only below it.
  if (range.is_point()) {
    range = range | Range::only(range.low / 2);
  }
  return range;
}

DraftRules own_rules(const Column& column) {
  if (column.is_integer()) {
    const Range range = likely_range(column);
    return {{column.name, "<=", fmt::to_string(range.high), fmt::to_string(range.low)}};
  }
  return column.type == Column::Type::decimal ? decimal_rules(column) : text_rules(column);
}

void tie_to_earlier_numbers(Columns& columns, Guesses& guesses) {
  // Lengths come first, as they show which numbers are sizes.
  for (std::size_t index = 0; index < columns.size(); ++index) {
    tie_length(columns, index, guesses);
  }
  for (std::size_t index = 0; index < columns.size(); ++index) {
    tie_limit(columns, index, guesses);
  }
}

}  // namespace refute::format
