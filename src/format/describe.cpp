#include "format/read.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/text.h"

namespace refute::format {
namespace {

std::string value_words(const Instance& instance, int variable, int row) {
  const Wide value = instance.number(variable, row);
  if (instance.format().variables[variable].decimals > 0) {
    return instance.spelling(variable, row);
  }
  return (value < 0 ? "-" : "") + with_commas(static_cast<std::uint64_t>(magnitude(value)));
}

std::string numbers_words(const Instance& instance, int variable, const std::vector<int>& rows) {
  const std::string& name = instance.format().variables[variable].name;
  const auto value = [&](int row) { return instance.number(variable, row); };
  const auto least = std::ranges::min(rows, {}, value);
  const auto greatest = std::ranges::max(rows, {}, value);
  const std::string low = value_words(instance, variable, least);
  const std::string high = value_words(instance, variable, greatest);
  if (low == high) {
    return fmt::format("{}{} = {}", rows.size() > 1 ? "every " : "", name, low);
  }
  if (std::ranges::all_of(rows, [&](int row) {
        return value(row) == value(least) || value(row) == value(greatest);
      })) {
    return fmt::format("every {} = {} or {}", name, low, high);
  }
  if (std::ranges::is_sorted(rows, {}, value)) {
    return fmt::format("{} rises from {} to {}", name, low, high);
  }
  if (std::ranges::is_sorted(rows, std::greater(), value)) {
    return fmt::format("{} falls from {} to {}", name, high, low);
  }
  return fmt::format("{} between {} and {}", name, low, high);
}

std::string texts_words(const Instance& instance, int variable, const std::vector<int>& rows) {
  constexpr std::size_t max_listed = 4;
  const std::string& name = instance.format().variables[variable].name;
  std::set<char> symbols;
  std::size_t longest = 0;
  for (const int row : rows) {
    const std::string& text = instance.text(variable, row);
    symbols.insert(text.begin(), text.end());
    longest = std::max(longest, text.size());
  }
  const std::string length = fmt::format("{} has {}{}", name, rows.size() > 1 ? "up to " : "",
                                         counted(longest, "character"));
  return symbols.empty() || symbols.size() > max_listed
             ? length
             : fmt::format("{}, all '{}'", length, fmt::join(symbols, "' or '"));
}

// Of a tree that has an edge.
std::string tree_words(const Instance& instance, const Property& tree) {
  std::vector<Wide> ends;
  for (const int column : tree.columns) {
    for (int row = 0; row < instance.row_count(tree.scope); ++row) {
      ends.push_back(instance.number(column, row));
    }
  }
  std::ranges::sort(ends);
  std::size_t most_edges = 0;
  for (auto first = ends.begin(); first != ends.end();) {
    const auto end = std::upper_bound(first, ends.end(), *first);
    most_edges = std::max<std::size_t>(most_edges, end - std::exchange(first, end));
  }
  if (most_edges <= 2) {
    return "a path";
  }
  return 2 * most_edges == ends.size()
             ? "a star"
             : fmt::format("a tree with up to {} at a vertex", counted(most_edges, "edge"));
}

}  // namespace

std::string described(const Instance& instance) {
  constexpr std::size_t max_phrases = 10;
  const Format& format = instance.format();
  std::vector<std::string> phrases(format.variables.size());
  for (int index = 0; index < std::ssize(format.variables); ++index) {
    const Variable& variable = format.variables[index];
    std::vector<int> rows(variable.is_written() ? instance.row_count(variable.scope) : 0);
    std::iota(rows.begin(), rows.end(), 0);
    std::erase_if(rows, [&](int row) { return instance.number(index, row) == absent; });
    if (!rows.empty()) {
      phrases[index] = (variable.is_text() ? texts_words : numbers_words)(instance, index, rows);
    }
  }
  for (const Property& property : format.properties) {
    if (property.kind == Property::Kind::tree && instance.row_count(property.home) == 1 &&
        instance.row_count(property.scope) > 0) {
      phrases[property.columns[0]] = tree_words(instance, property);
      phrases[property.columns[1]].clear();
    }
  }
  std::erase(phrases, "");
  phrases.resize(std::min(phrases.size(), max_phrases));
  return fmt::to_string(fmt::join(phrases, "; "));
}

}  // namespace refute::format
