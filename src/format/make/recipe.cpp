#include "format/make/recipe.h"

#include <fmt/format.h>

#include <map>

#include "base/errors.h"
#include "base/text.h"
#include "format/make/random_choices.h"

namespace refute::format {
namespace {

constexpr std::size_t max_values_of_input = 20'000'000;
constexpr int max_room = 4'000'000;
constexpr int max_builds = 400;

Extent extent_of(const Recipe& recipe) {
  if (recipe.kind == Recipe::Kind::max) {
    return {max_room, max_room, infinity, true};
  }
  return {static_cast<int>(recipe.size), std::max<Wide>(Wide{4} * recipe.size, 200),
          power(10, recipe.digits), recipe.kind == Recipe::Kind::full};
}

std::string style_word(const Recipe& recipe) {
  switch (recipe.kind) {
    case Recipe::Kind::tiny:
      return "tiny";
    case Recipe::Kind::listed:
      return "listed";
    case Recipe::Kind::max:
      return "max";
    case Recipe::Kind::themed:
      return fmt::format("{}-{}", recipe.theme->name, recipe.size);
    default:
      return fmt::format("{}{}-digits{}", recipe.kind == Recipe::Kind::full ? "full" : "size",
                         recipe.size, recipe.digits);
  }
}

std::int64_t number_at_end(std::string_view text) {
  return parse_number<std::int64_t>(text.substr(text.find_last_not_of("0123456789") + 1))
      .value_or(0);
}

bool has_written_rule_at(const Format& format, std::size_t position) {
  return std::ranges::count(format.properties, position, &Property::position) > 0 ||
         std::ranges::any_of(format.scopes, [&](const Scope& scope) {
           return std::ranges::any_of(scope.rules, [&](const Rule& rule) {
             return rule.position == position && !rule.source.empty();
           });
         });
}

// From how often each place in the source was in the way.
UsageError failure_to_make(const Format& format, std::map<std::size_t, int> obstacles) {
  if (obstacles.empty()) {
    return UsageError{fmt::format("{}: its inputs have over {} values", format.name,
                                  with_commas(max_values_of_input))};
  }
  // A rule that follows from the layout stands at a name, which is not at fault.
  std::erase_if(obstacles,
                [&](const auto& obstacle) { return !has_written_rule_at(format, obstacle.first); });
  if (obstacles.empty()) {
    return UsageError{fmt::format(
        "{}: no input was found that meets all the rules; if there is one, bring a generator with "
        "--gen",
        format.name)};
  }
  const auto worst =
      std::ranges::max_element(obstacles, {}, [](const auto& one) { return one.second; });
  return UsageError{format.complaint(worst->first,
                                     "no input was found, mostly because of this; if it can be "
                                     "met, bring a generator with --gen")};
}

}  // namespace

std::string recipe_word(const Recipe& recipe) {
  return fmt::format("{}.v{}.{}", style_word(recipe), recipe.version, recipe.number);
}

std::optional<Recipe> parse_recipe(std::string_view word) {
  using enum Recipe::Kind;
  const std::vector<std::string_view> fields = split_at(word, '.');
  const auto number = parse_number<std::uint64_t>(fields.back());
  if (fields.size() != 3 || (fields[1] != "v1" && fields[1] != "v2") || !number) {
    return std::nullopt;
  }
  const std::string_view style = fields[0];
  const std::string_view start = style.substr(0, style.rfind('-'));
  Recipe recipe{.number = *number, .theme = theme_named(start), .version = fields[1][1] - '0'};
  if (recipe.theme != nullptr) {
    recipe.kind = themed;
    recipe.size = number_at_end(style);
    return recipe.size > 0 ? std::optional(recipe) : std::nullopt;
  }
  if (Range{1, max_room}.contains(number_at_end(start)) &&
      Range{1, 19}.contains(number_at_end(style))) {
    recipe.size = number_at_end(start);
    recipe.digits = static_cast<int>(number_at_end(style));
  }
  for (const Recipe::Kind kind : {tiny, listed, styled, full, max}) {
    recipe.kind = kind;
    if (style_word(recipe) == style) {
      return recipe;
    }
  }
  return std::nullopt;
}

std::optional<Legal> make_themed_input(const Format& format, const Recipe& recipe) {
  // The size has no say in the draws, so a mixed theme is the same at every size.
  Random random(hash_text(recipe.theme->name, recipe.number));
  const Format& versioned = format.as_in(recipe.version);
  return build(versioned, *themed_choices(versioned, *recipe.theme, recipe.size, random),
               max_values_of_input)
      .legal;
}

Legal make_input(const Format& format, const Recipe& recipe) {
  Random random(hash_text(recipe_word(recipe)));
  Extent extent = extent_of(recipe);
  std::size_t most_values =
      std::min(max_values_of_input, static_cast<std::size_t>(10 * extent.room));
  std::map<std::size_t, int> obstacles;
  const std::size_t max_effort = recipe.version == 1 ? 50'000'000 : 2'000'000 + most_values;
  std::size_t effort = 0;
  const Format& versioned = format.as_in(recipe.version);
  for (int tries = 1; tries <= max_builds && effort < max_effort; ++tries) {
    RandomChoices choices(versioned, extent, random);
    Built built = build(versioned, choices, most_values);
    if (built.legal) {
      return std::move(*built.legal);
    }
    effort += built.effort;
    if (!built.is_too_large) {
      ++obstacles[built.obstacle];
    }
    // Small inputs meet a rule by chance more often. Once they are tiny, try larger ones again.
    if (built.is_too_large || tries % (extent.size > 1000 ? 2 : 8) == 0) {
      extent.size = extent.size > 2 ? extent.size * 2 / 3 : random.between(1, 2 + tries / 8);
      most_values =
          built.is_too_large ? std::min(max_values_of_input, 2 * most_values) : most_values;
      extent.is_full = extent.is_full && tries < 16;
      extent.reach = tries < 100 ? extent.reach : power(10, random.between(1, 19));
    }
  }
  throw failure_to_make(format, std::move(obstacles));
}

}  // namespace refute::format
