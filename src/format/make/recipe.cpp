#include "format/make/recipe.h"

#include <fmt/format.h>

#include <map>

#include "base/errors.h"
#include "base/text.h"
#include "format/make/themed_choices.h"

namespace refute::format {
namespace {

constexpr std::size_t max_values = 20'000'000;
constexpr int max_room = 4'000'000;
constexpr int max_tries = 400;
constexpr std::size_t max_effort = 50'000'000;

Extent extent_of(const Recipe& recipe) {
  if (recipe.kind == Recipe::Kind::max) {
    return {max_room, max_room, infinity, true};
  }
  return {static_cast<int>(recipe.size), std::max<Wide>(Wide{4} * recipe.size, 200),
          power(10, recipe.digits)};
}

}  // namespace

std::string recipe_word(const Recipe& recipe) {
  if (recipe.kind == Recipe::Kind::themed) {
    return fmt::format("{}-{}.v1.{}", recipe.theme->name, recipe.size, recipe.number);
  }
  if (recipe.kind == Recipe::Kind::styled) {
    return fmt::format("size{}-digits{}.v1.{}", recipe.size, recipe.digits, recipe.number);
  }
  return fmt::format("{}.v1.{}", recipe.kind == Recipe::Kind::tiny ? "tiny" : "max", recipe.number);
}

std::optional<Recipe> parse_recipe(std::string_view word) {
  const std::vector<std::string_view> fields = split_at(word, '.');
  const auto number = parse_number<std::uint64_t>(fields.back());
  if (fields.size() != 3 || fields[1] != "v1" || !number) {
    return std::nullopt;
  }
  if (fields[0] == "tiny" || fields[0] == "max") {
    return Recipe{fields[0] == "tiny" ? Recipe::Kind::tiny : Recipe::Kind::max, *number};
  }
  const std::size_t dash = fields[0].rfind('-');
  if (const Theme* const theme = theme_named(fields[0].substr(0, dash))) {
    const std::int64_t size = parse_number<std::int64_t>(fields[0].substr(dash + 1)).value_or(0);
    const Recipe recipe{
        .kind = Recipe::Kind::themed, .number = *number, .size = size, .theme = theme};
    return size > 0 ? std::optional(recipe) : std::nullopt;
  }
  const std::string sizes = replaced(replaced(fields[0], "size", ""), "digits", "");
  const Recipe recipe{Recipe::Kind::styled, *number,
                      parse_number<int>(split_at(sizes, '-').front()).value_or(0),
                      parse_number<int>(split_at(sizes, '-').back()).value_or(0)};
  const bool is_valid =
      Range{1, max_room}.contains(recipe.size) && Range{1, 19}.contains(recipe.digits);
  return is_valid && recipe_word(recipe) == word ? std::optional(recipe) : std::nullopt;
}

std::optional<Legal> make_themed_input(const Format& format, const Recipe& recipe) {
  // The size has no say in the draws, so a mixed theme is the same at every size.
  Random random(hash_text(recipe.theme->name, recipe.number));
  ThemedChoices choices(format, *recipe.theme, recipe.size, random);
  return build(format, choices, max_values).legal;
}

Legal make_input(const Format& format, const Recipe& recipe) {
  Random random(hash_text(recipe_word(recipe)));
  Extent extent = extent_of(recipe);
  std::size_t most_values = std::min(max_values, static_cast<std::size_t>(10 * extent.room));
  std::map<std::size_t, int> obstacles;
  std::size_t effort = 0;
  for (int tries = 1; tries <= max_tries && effort < max_effort; ++tries) {
    RandomChoices choices(format, extent, random);
    Built built = build(format, choices, most_values);
    if (built.legal) {
      return std::move(*built.legal);
    }
    effort += built.effort;
    obstacles[built.obstacle] += built.is_too_large ? 0 : 1;
    // A rule that only chance can meet is met more often by a small input, unless it needs a larger
    // one.
    if (built.is_too_large || tries % (extent.size > 1000 ? 2 : 8) == 0) {
      extent.size = extent.size > 2 ? extent.size * 2 / 3 : random.between(1, 2 + tries / 8);
      most_values = built.is_too_large ? std::min(max_values, 2 * most_values) : most_values;
      extent.is_full = extent.is_full && tries < 16;
      extent.reach = tries < 100 ? extent.reach : power(10, random.between(1, 19));
    }
  }
  const auto [position, count] =
      *std::ranges::max_element(obstacles, {}, [](const auto& one) { return one.second; });
  if (count == 0) {
    throw UsageError(
        fmt::format("{}: its inputs have over {} values", format.name, with_commas(max_values)));
  }
  throw UsageError(format.complaint(position,
                                    "no input was found, mostly because of this; if it can be met, "
                                    "bring a generator with --gen"));
}

}  // namespace refute::format
