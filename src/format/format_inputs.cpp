#include "format/format_inputs.h"

#include <fmt/format.h>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "format/describe.h"
#include "format/edit/cuts.h"
#include "format/edit/mutate.h"
#include "format/edit/scale.h"
#include "format/edit/simpler.h"
#include "format/format_source.h"
#include "format/large_source.h"
#include "format/read.h"

namespace refute::format {
namespace {

// The variable that counts the one repeat of which the input consists, or none.
int count_of_tests(const Format& format) {
  const Scope& whole = format.scopes[0];
  const auto written = std::ranges::count_if(
      whole.variables, [&](int variable) { return format.variables[variable].is_written(); });
  if (whole.children.size() != 1 || written > 1 || format.scopes[whole.children[0]].is_array()) {
    return none;
  }
  return format.scopes[whole.children[0]].length.variable;
}

}  // namespace

FormatInputs::FormatInputs(std::shared_ptr<const Format> format, Options options)
    : format_(std::move(format)),
      options_(std::move(options)),
      largest_size_(static_cast<std::int64_t>(Roles(*format_).largest_size)),
      listing_(*format_),
      reach_(*format_) {}

std::unique_ptr<CaseSource> FormatInputs::generate(std::uint64_t campaign_seed,
                                                   std::string_view profile) {
  return std::make_unique<FormatSource>(*this, campaign_seed, profile_named(profile));
}

SeededInput FormatInputs::generate_one(std::uint64_t number, std::string_view profile) {
  Recipe recipe = recipe_in(profile_named(profile.empty() ? "small" : profile), number, *this);
  std::string input = usable_input(recipe).text;
  return {std::move(input), seed_of(recipe)};
}

TestSet FormatInputs::test_set() {
  constexpr std::uint64_t cases = 40;
  return {std::make_unique<FormatSource>(*this, 1, Profile::small, cases)};
}

std::unique_ptr<CaseSource> FormatInputs::largest(std::uint64_t campaign_seed,
                                                  std::int64_t max_size) {
  return std::make_unique<LargeSource>(*this, campaign_seed, max_size, false);
}

std::unique_ptr<CaseSource> FormatInputs::large_cases(std::uint64_t campaign_seed) {
  return std::make_unique<LargeSource>(*this, campaign_seed, any_size, true);
}

std::int64_t FormatInputs::size_of(std::string_view input) const {
  return format::size_of(read_instance(*format_, input));
}

std::optional<SeededInput> FormatInputs::resized(const SeededInput& input, std::int64_t size) {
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

std::string FormatInputs::describe(std::string_view input) const {
  const std::optional<Instance> instance = instance_of(input);
  return instance ? described(*instance) : "";
}

void FormatInputs::distrust_reference_from(std::string_view input) {
  reach_.distrust(peaks_of(read_instance(*format_, input)));
}

std::optional<std::string> FormatInputs::flaw_in(std::string_view input, RunMode /*mode*/) {
  try {
    read_instance(*format_, input);
    return std::nullopt;
  } catch (const InputError& error) {
    return error.what();
  }
}

Reading FormatInputs::read(std::string_view bytes) {
  return {read_instance(*format_, plain_text(bytes)).print()};
}

bool FormatInputs::is_simpler(std::string_view one, std::string_view other) const {
  return is_simpler_text(one, other);
}

void FormatInputs::offer_simpler(Shrinker& shrinker) {
  if (options_.validator) {
    shrinker.require(options_.validator);
  }
  format::offer_simpler(*format_, shrinker);
}

std::optional<std::string> FormatInputs::mutate(std::string_view input, Random& random,
                                                const Mutation& mutation) {
  constexpr int max_tries = 8;
  const std::optional<Instance> instance = instance_of(input);
  for (int tries = 0; instance && tries < max_tries; ++tries) {
    if (auto mutant = if_valid(mutant_of(*instance, random, mutation.hints))) {
      return mutant;
    }
  }
  return std::nullopt;
}

// They have no names, so no pattern is looked for: its probes could be too much for a brute force.
std::vector<Quantity> FormatInputs::quantities(std::string_view input) const {
  std::vector<Quantity> quantities;
  if (const std::optional<Instance> instance = instance_of(input)) {
    for (const auto [variable, row] : leading_numbers(*instance)) {
      const auto [low, high] = format_->variables[variable].bounds;
      quantities.push_back({{"", static_cast<std::int64_t>(low), static_cast<std::int64_t>(high)},
                            static_cast<std::int64_t>(instance->number(variable, row))});
    }
  }
  return quantities;
}

std::optional<std::string> FormatInputs::with_quantity(std::string_view input, std::size_t which,
                                                       std::int64_t value) {
  const std::optional<Instance> instance = instance_of(input);
  return instance ? if_valid(with_number(*instance, leading_numbers(*instance).at(which), value))
                  : std::nullopt;
}

std::size_t FormatInputs::test_count(std::string_view input) const {
  const int count = count_of_tests(*format_);
  const std::optional<Instance> instance = count == none ? std::nullopt : instance_of(input);
  return instance ? static_cast<std::size_t>(instance->number(count, 0)) : 1;
}

std::optional<std::string> FormatInputs::with_tests(std::string_view input, std::size_t first,
                                                    std::size_t count) {
  Guide guide(read_instance(*format_, input));
  const int scope = format_->scopes[0].children.at(0);
  const std::vector<int> rows = guide.rows(scope, 0);
  const auto kept = std::span(rows).subspan(first, count);
  guide.set_rows(scope, 0, {kept.begin(), kept.end()});
  guide.values().set_number(count_of_tests(*format_), 0, count);
  std::optional<Legal> part = guide.rebuilt(value_count(guide.values()));
  // Where the builder had to mend something, these are no longer the same tests.
  const auto body = [](std::string_view text) {
    return trim_end(text.substr(std::min(text.size(), text.find('\n'))));
  };
  const bool has_count_line = format_->scopes[scope].row_count == none;
  const bool is_intact = part && part->instance.row_count(scope) == std::ssize(kept) &&
                         (!has_count_line || contains(guide.values().print(), body(part->text)));
  return is_intact ? if_valid(std::move(part)) : std::nullopt;
}

Legal FormatInputs::usable_input(Recipe& recipe) {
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
      if (Legal legal = legal_of(recipe); passes_validator(legal.text)) {
        return legal;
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
      fmt::format("the validator rejects {} inputs of the format in a row; add its rules to the "
                  "format, or bring a generator with --gen",
                  with_commas(max_tries)));
}

std::optional<Legal> FormatInputs::nearest_large_input(Recipe& recipe) {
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

Legal FormatInputs::legal_of(const Recipe& recipe) {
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

std::optional<Legal> FormatInputs::try_making(const Recipe& recipe) {
  try {
    Legal legal = legal_of(recipe);
    return passes_validator(legal.text) ? std::optional(std::move(legal)) : std::nullopt;
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

const std::vector<std::string>& FormatInputs::tiniest() {
  std::call_once(has_tiniest_, [&] { tiniest_ = tiniest_inputs(*format_); });
  return tiniest_;
}

std::optional<Instance> FormatInputs::instance_of(std::string_view input) const {
  try {
    return read_instance(*format_, input);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool FormatInputs::passes_validator(std::string_view input) const {
  return !options_.validator || options_.validator(input);
}

std::optional<std::string> FormatInputs::if_valid(std::optional<Legal> legal) const {
  return legal && passes_validator(legal->text) ? std::optional(std::move(legal->text))
                                                : std::nullopt;
}

}  // namespace refute::format
