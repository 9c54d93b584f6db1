#include "format/draft/guesses.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bitset>
#include <set>

#include "base/text.h"

namespace refute::format {
namespace {

// This many letters stand for all between them. A grid's letters are more often a few codes.
constexpr int letters_for_span = 5;
constexpr int grid_letters_for_span = 8;
constexpr std::size_t max_keywords = 8;
constexpr std::size_t max_parts_of_shape = 7;
constexpr std::size_t max_part_bytes = 4;
// Words of one length in this many places are taken to have it always.
constexpr std::size_t words_for_fixed_length = 2;

std::string class_of(const WordList& words, int enough_for_span = letters_for_span) {
  std::bitset<256> is_seen;
  for (const std::string_view word : words) {
    for (const char symbol : word) {
      is_seen.set(static_cast<unsigned char>(symbol));
    }
  }
  std::set<char> seen;
  for (char symbol = '!'; symbol <= '~'; ++symbol) {
    if (is_seen[symbol]) {
      seen.insert(symbol);
    }
  }
  std::string listed;
  for (const std::string_view alphabet : {"az", "AZ", "09"}) {
    const auto first = seen.lower_bound(alphabet.front());
    const auto end = seen.upper_bound(alphabet.back());
    if (std::distance(first, end) >= enough_for_span) {
      listed += {*first, '-', *std::prev(end)};
      seen.erase(first, end);
    }
  }
  for (const char symbol : seen) {
    // The first symbol counts as the simplest.
    listed.insert(symbol == '.' ? 0 : listed.size(),
                  (contains("\\]^-", {&symbol, 1}) ? "\\" : "") + std::string{symbol});
  }
  return "[" + listed + "]";
}

std::string count_suffix(Range counts) {
  if (counts.is_point()) {
    return counts.low == 1 ? "" : fmt::format("{{{}}}", counts.low);
  }
  return fmt::format("{{{},{}}}", counts.low, counts.high);
}

// The same for all lower-case letters, for all capitals and for all digits.
char symbol_kind(char symbol) {
  for (const std::string_view alphabet : {"az", "AZ", "09"}) {
    if (alphabet.front() <= symbol && symbol <= alphabet.back()) {
      return alphabet.front();
    }
  }
  return symbol;
}

// Cuts the leading run of symbols of one kind off a word that is not empty.
std::string_view take_part(std::string_view& word) {
  std::size_t length = 1;
  while (length < word.size() && symbol_kind(word[length]) == symbol_kind(word[0])) {
    ++length;
  }
  const std::string_view part = word.substr(0, length);
  word.remove_prefix(length);
  return part;
}

// The first symbol gets a class of its own, as it has in a number, a time or a date.
std::string part_pattern(const WordList& parts) {
  constexpr int symbols_for_span = 3;
  WordList heads;
  WordList tails;
  Range lengths{infinity, 0};
  for (const std::string_view part : parts) {
    heads.push_back(part.substr(0, 1));
    tails.push_back(part.substr(1));
    lengths = lengths | Range::only(std::ssize(part) - 1);
  }
  return class_of(heads, symbols_for_span) +
         (lengths.high == 0 ? "" : class_of(tails, symbols_for_span) + count_suffix(lengths));
}

// For words like "B12" or "09:30", which all have the same kinds of symbols in the same order.
std::optional<std::string> shape_pattern(WordList words) {
  const auto is_used_up = [](std::string_view word) { return word.empty(); };
  std::vector<std::string> patterns;
  while (std::ranges::none_of(words, is_used_up) && patterns.size() < max_parts_of_shape) {
    const char kind = symbol_kind(words[0][0]);
    WordList parts;
    for (std::string_view& word : words) {
      const std::string_view part = parts.emplace_back(take_part(word));
      if (symbol_kind(part[0]) != kind || (kind == '0' && part.size() > max_part_bytes)) {
        return std::nullopt;
      }
    }
    patterns.push_back(part_pattern(parts));
  }
  if (patterns.size() < 2 || !std::ranges::all_of(words, is_used_up)) {
    return std::nullopt;
  }
  return fmt::to_string(fmt::join(patterns, ""));
}

bool has_any_of(const WordList& words, std::string_view symbols) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return word.find_first_of(symbols) != std::string_view::npos;
  });
}

bool is_plain_ascii(std::string_view word) {
  return std::ranges::all_of(word, [](char symbol) { return symbol >= ' ' && symbol <= '~'; });
}

bool is_natural_number(std::string_view word) {
  return !word.starts_with('0') && word.find_first_not_of("0123456789") == std::string_view::npos;
}

// A lone word shows a shape only if it looks like a time or a date.
bool may_have_shape(const Column& column) {
  return column.words.size() > 1 || has_any_of(column.words, ":/");
}

DraftRules prose_rules(const Column& column) {
  const bool has_odd_spaces = std::ranges::any_of(column.words, [](std::string_view line) {
    return line.starts_with(' ') || contains(line, "  ");
  });
  const std::string pattern =
      fmt::format("{0}{1}{0}+)*", class_of(column.words), has_odd_spaces ? "*([ ]+" : "+([ ]");
  return {{column.name, "~", pattern},
          {fmt::format("len({})", column.name), "<=", fmt::to_string(column.values.high),
           fmt::to_string(column.values.low)}};
}

}  // namespace

DraftRules text_rules(const Column& column) {
  const std::set<std::string_view> distinct(column.words.begin(), column.words.end());
  const bool are_keywords = !column.is_scalar() && distinct.size() <= max_keywords &&
                            3 * distinct.size() <= 2 * column.words.size();
  const bool needs_list = !std::ranges::all_of(distinct, is_plain_ascii);
  if (((are_keywords && column.values.high > 1) || needs_list) && !has_any_of(column.words, "\"")) {
    return {{column.name, "in", fmt::format("{{\"{}\"}}", fmt::join(distinct, "\", \""))}};
  }
  if (has_any_of(column.words, " ")) {
    return prose_rules(column);
  }
  if (std::ranges::all_of(distinct, is_natural_number)) {
    return {{column.name, "~", "[1-9][0-9]" + count_suffix(column.values - Range::only(1))}};
  }
  if (const auto shape = may_have_shape(column) ? shape_pattern(column.words) : std::nullopt) {
    return {{column.name, "~", *shape}};
  }
  Range lengths = column.values;
  if (column.words.size() < words_for_fixed_length) {
    lengths.low = (lengths.low + 1) / 2;
  }
  return {{column.name, "~", class_of(column.words) + count_suffix(lengths)}};
}

DraftRule sized_text_rule(const Column& column, std::string_view length) {
  const int enough_for_span = column.is_repeated ? grid_letters_for_span : letters_for_span;
  return {column.name, "~",
          fmt::format("{}{{{}}}", class_of(column.words, enough_for_span), length)};
}

}  // namespace refute::format
