#include "format/format_generator.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "format/edit/edits.h"
#include "format/read.h"
#include "format/sources.h"

namespace refute::format {

FormatGenerator::FormatGenerator(std::shared_ptr<const Format> format, Options options)
    : format_(std::move(format)),
      options_(std::move(options)),
      largest_size_(static_cast<std::int64_t>(Roles(*format_).largest_size)),
      listing_(*format_),
      reach_(*format_) {}

std::unique_ptr<CaseSource> FormatGenerator::campaign(std::uint64_t campaign_seed,
                                                      std::string_view profile) {
  return small_source(*this, campaign_seed, profile_named(profile));
}

SeededInput FormatGenerator::generate_one(std::uint64_t number, std::string_view profile) {
  Recipe recipe = recipe_in(profile_named(profile.empty() ? "small" : profile), number, *this);
  std::string input = usable_input(recipe).text;
  return {std::move(input), seed_of(recipe)};
}

TestSet FormatGenerator::test_set() {
  constexpr std::uint64_t cases = 40;
  return {small_source(*this, 1, Profile::small, cases)};
}

std::unique_ptr<CaseSource> FormatGenerator::cases_at_limits(std::uint64_t campaign_seed,
                                                             std::int64_t max_size) {
  return large_source(*this, campaign_seed, max_size, false);
}

std::unique_ptr<CaseSource> FormatGenerator::cases_of_every_size(std::uint64_t campaign_seed) {
  return large_source(*this, campaign_seed, any_size, true);
}

std::int64_t FormatGenerator::size_of(std::string_view input) const {
  return format::size_of(read_instance(*format_, input));
}

std::optional<SeededInput> FormatGenerator::resized(const SeededInput& input, std::int64_t size) {
  const std::string seed = input.seed.value_or("");
  std::optional<Recipe> recipe = parse_recipe(seed.substr(0, seed.find('@')));
  if (!recipe || recipe->kind != Recipe::Kind::themed) {
    const auto scaled = if_valid(scaled_to(read_instance(*format_, input.input), size));
    return scaled ? std::optional(SeededInput{*scaled}) : std::nullopt;
  }
  recipe->size = std::min(size, largest_size_);
  std::optional<std::string> made = if_valid(make_themed_input(*format_, *recipe));
  return made ? std::optional(SeededInput{std::move(*made), seed_of(*recipe)}) : std::nullopt;
}

void FormatGenerator::distrust_reference_from(std::string_view input) {
  reach_.distrust(peaks_of(read_instance(*format_, input)));
}

std::string FormatGenerator::input_of(const Recipe& recipe) {
  if (std::optional<std::string> input = if_valid(legal_of(recipe))) {
    return std::move(*input);
  }
  throw UsageError(fmt::format("the legalizer drops the input of {}", recipe_word(recipe)));
}

Legal FormatGenerator::usable_input(Recipe& recipe) {
  constexpr int max_tries = 2000;
  constexpr int tries_of_one_size = 20;
  if (recipe.kind == Recipe::Kind::themed) {
    if (std::optional<Legal> legal = nearest_large_input(recipe)) {
      return std::move(*legal);
    }
    recipe = {.number = recipe.number};
  }
  constexpr int max_dead_ends = 8;
  int dead_ends = 0;
  const auto most_size = static_cast<int>(recipe.size);
  for (int tries = 1; tries <= max_tries; ++tries) {
    try {
      if (std::optional<Legal> legal = filtered(legal_of(recipe), options_.filter)) {
        return std::move(*legal);
      }
    } catch (const UsageError&) {
      // A small input may get round the dead ends of this one.
      if (++dead_ends == max_dead_ends) {
        throw;
      }
      recipe.size = 1 + dead_ends;
    }
    throw_if_interrupted();
    recipe.number = scramble(recipe.number + tries) % Recipe::number_bound;
    if (recipe.kind != Recipe::Kind::styled || tries % tries_of_one_size == 0) {
      recipe = {Recipe::Kind::styled, recipe.number,
                1 + static_cast<int>(recipe.number % std::clamp(most_size, 4, 12)), recipe.digits};
    }
  }
  throw UsageError(
      fmt::format("the {} rejects {} inputs of the format in a row; add its rules to the "
                  "format, or bring a generator with --gen",
                  options_.changes_inputs ? "legalizer" : "validator", with_commas(max_tries)));
}

std::optional<Legal> FormatGenerator::nearest_large_input(Recipe& recipe) {
  constexpr int tries_of_one_size = 4;
  for (int failures = 1; recipe.size > 0; ++failures) {
    throw_if_interrupted();
    if (std::optional<Legal> legal = try_making(recipe)) {
      return legal;
    }
    // A rule that only chance can meet is met more often by random values, and by a smaller input.
    const int divisor = failures % tries_of_one_size == 0 ? failures / 2 : 1;
    recipe = {.kind = Recipe::Kind::themed,
              .number = scramble(recipe.number + failures) % Recipe::number_bound,
              .size = recipe.size / divisor,
              .theme = failures % 2 == 1 ? theme_named("random") : &mixed_theme};
  }
  return std::nullopt;
}

Legal FormatGenerator::legal_of(const Recipe& recipe) {
  std::optional<std::string> text;
  if (recipe.kind == Recipe::Kind::themed) {
    if (std::optional<Legal> legal = make_themed_input(*format_, recipe)) {
      return std::move(*legal);
    }
  } else if (recipe.kind == Recipe::Kind::listed) {
    text = listing_.at(recipe.number);
  } else if (recipe.kind != Recipe::Kind::tiny) {
    return make_input(*format_, recipe);
  } else if (recipe.number < tiniest().size()) {
    text = tiniest()[recipe.number];
  }
  if (!text) {
    throw UsageError(fmt::format("{} gives no input of this format", recipe_word(recipe)));
  }
  return {read_instance(*format_, *text), *text};
}

std::optional<Legal> FormatGenerator::try_making(const Recipe& recipe) {
  try {
    return filtered(legal_of(recipe), options_.filter);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

const std::vector<std::string>& FormatGenerator::tiniest() {
  std::call_once(has_tiniest_, [&] { tiniest_ = tiniest_inputs(*format_); });
  return tiniest_;
}

std::optional<std::string> FormatGenerator::if_valid(std::optional<Legal> legal) const {
  legal = filtered(std::move(legal), options_.filter);
  return legal ? std::optional(std::move(legal->text)) : std::nullopt;
}

}  // namespace refute::format
