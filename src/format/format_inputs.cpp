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
#include "format/read.h"
#include "format/themed_source.h"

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

std::unique_ptr<CaseSource> FormatInputs::generate(std::uint64_t campaign_seed,
                                                   std::string_view profile) {
  return std::make_unique<FormatSource>(*this, campaign_seed, profile_named(profile));
}

SeededInput FormatInputs::generate_one(std::uint64_t number, std::string_view profile) {
  Recipe recipe =
      recipe_in(profile_named(profile.empty() ? "small" : profile), number, tiniest().size());
  std::string input = wanted_input(recipe);
  return {std::move(input), seed_of(recipe)};
}

TestSet FormatInputs::test_set() {
  constexpr std::uint64_t cases = 40;
  return {std::make_unique<FormatSource>(*this, 1, Profile::small, cases)};
}

std::unique_ptr<CaseSource> FormatInputs::largest(std::uint64_t campaign_seed,
                                                  std::int64_t max_size) {
  return std::make_unique<ThemedSource>(*this, *format_, campaign_seed, max_size);
}

std::int64_t FormatInputs::size_of(std::string_view input) const {
  return format::size_of(read_instance(*format_, input));
}

std::optional<SeededInput> FormatInputs::resized(const SeededInput& input, std::int64_t size) {
  const std::string seed = input.seed.value_or("");
  std::optional<Recipe> recipe = parse_recipe(seed.substr(0, seed.find('@')));
  if (!recipe || recipe->kind != Recipe::Kind::themed) {
    const auto scaled = if_wanted(scaled_to(read_instance(*format_, input.input), size));
    return scaled ? std::optional(SeededInput{*scaled}) : std::nullopt;
  }
  recipe->size = static_cast<std::int64_t>(std::min<Wide>(size, Roles(*format_).largest_size));
  std::optional<std::string> made = wanted_themed_input(*recipe);
  return made ? std::optional(SeededInput{std::move(*made), seed_of(*recipe)}) : std::nullopt;
}

std::string FormatInputs::describe(std::string_view input) const {
  const std::optional<Instance> instance = instance_of(input);
  return instance ? described(*instance) : "";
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
  if (options_.is_wanted) {
    shrinker.require(options_.is_wanted);
  }
  format::offer_simpler(*format_, shrinker);
}

std::optional<std::string> FormatInputs::mutate(std::string_view input, Random& random,
                                                const Mutation& mutation) {
  constexpr int max_tries = 8;
  const std::optional<Instance> instance = instance_of(input);
  for (int tries = 0; instance && tries < max_tries; ++tries) {
    if (auto mutant = if_wanted(mutant_of(*instance, random, mutation.hints))) {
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
  return instance ? if_wanted(with_number(*instance, leading_numbers(*instance).at(which), value))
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
  return is_intact ? if_wanted(std::move(part)) : std::nullopt;
}

std::string FormatInputs::input_of(const Recipe& recipe) {
  if (recipe.kind == Recipe::Kind::themed) {
    if (std::optional<Legal> legal = make_themed_input(*format_, recipe)) {
      return std::move(legal->text);
    }
    throw UsageError(fmt::format("{} gives no input of this format", recipe_word(recipe)));
  }
  if (recipe.kind != Recipe::Kind::tiny) {
    return make_input(*format_, recipe).text;
  }
  if (recipe.number >= tiniest().size()) {
    throw UsageError(
        fmt::format("this format has only {}", counted(tiniest().size(), "tiny input")));
  }
  return tiniest()[recipe.number];
}

std::string FormatInputs::wanted_input(Recipe& recipe) {
  constexpr int max_tries = 2000;
  constexpr int tries_of_one_size = 20;
  const auto most_size = static_cast<int>(recipe.size);
  for (int tries = 1; tries <= max_tries; ++tries) {
    std::string input = input_of(recipe);
    if (!options_.is_wanted || options_.is_wanted(input)) {
      return input;
    }
    throw_if_interrupted();
    recipe.number = scramble(recipe.number + tries) % Recipe::number_bound;
    if (recipe.kind == Recipe::Kind::tiny || tries % tries_of_one_size == 0) {
      recipe.kind = Recipe::Kind::styled;
      recipe.size = 1 + static_cast<int>(recipe.number % std::clamp(most_size, 4, 12));
    }
  }
  throw UsageError(
      fmt::format("the validator rejects {} inputs of the format in a row; add its rules to the "
                  "format, or bring a generator with --gen",
                  with_commas(max_tries)));
}

std::optional<std::string> FormatInputs::wanted_themed_input(const Recipe& recipe) const {
  return if_wanted(make_themed_input(*format_, recipe));
}

const std::vector<std::string>& FormatInputs::tiniest() {
  std::call_once(listed_, [&] { tiniest_ = tiniest_inputs(*format_); });
  return tiniest_;
}

std::optional<Instance> FormatInputs::instance_of(std::string_view input) const {
  try {
    return read_instance(*format_, input);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<std::string> FormatInputs::if_wanted(std::optional<Legal> legal) const {
  const bool is_wanted = legal && (!options_.is_wanted || options_.is_wanted(legal->text));
  return is_wanted ? std::optional(std::move(legal->text)) : std::nullopt;
}

}  // namespace refute::format
