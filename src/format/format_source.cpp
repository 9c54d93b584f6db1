#include "format/format_source.h"

#include "base/names.h"

namespace refute::format {
namespace {

constexpr int last_size = Level::sizes.size() - 1;
constexpr int last_digits = Level::digit_counts.size() - 1;
constexpr int largest_small_size = 7;
constexpr int largest_medium_size = 16;

// The mix opens with this many tiny inputs. The others then take every third place.
constexpr std::uint64_t opening_tiny_count = 16;
constexpr std::uint64_t cases_for_each_size = 60;

Recipe styled(Level level, std::uint64_t number) {
  return {Recipe::Kind::styled, number, Level::sizes.at(level.size),
          Level::digit_counts.at(level.digits)};
}

// Mostly small values or the largest, since few bugs need those in between.
int any_digits(Random& random) {
  return random.pick(std::array{0, 0, 1, last_digits, last_digits, random.below(last_digits)});
}

// Small inputs show most bugs, and cost the least.
Level usual_level(Random& random) {
  const int highest =
      random.one_in(4) ? (random.one_in(8) ? last_size : largest_medium_size) : largest_small_size;
  const int size = random.between(highest == largest_small_size ? 1 : largest_small_size, highest);
  return {size, any_digits(random)};
}

// Each size is tried with small values before the next, and large values first come in small
// inputs.
Level level_at(std::uint64_t index, Random& random) {
  const Level usual = usual_level(random);
  const std::uint64_t newest_size = 3 + index / cases_for_each_size;
  if (newest_size > last_size) {
    return usual;
  }
  const auto ceiling = static_cast<int>(newest_size);
  if (random.one_in(2)) {
    return {ceiling, random.below(2)};
  }
  return {usual.size % ceiling, std::min(usual.digits, static_cast<int>(index / 4) - 3)};
}

}  // namespace

Profile profile_named(std::string_view name) {
  const std::vector<std::string_view> names{"tiny", "small", "medium", "large", "max"};
  const auto found = std::ranges::find(names, name);
  if (found == names.end() && !name.empty()) {
    throw unknown_name("profile", name, names);
  }
  return name.empty() ? Profile::mix : static_cast<Profile>(found - names.begin() + 1);
}

Recipe recipe_in(Profile profile, std::uint64_t number, std::size_t tiny_count) {
  Random random(number);
  const int digits = any_digits(random);
  switch (profile) {
    case Profile::tiny:
      return tiny_count > 0 ? Recipe{Recipe::Kind::tiny, number % tiny_count} : styled({}, number);
    case Profile::medium:
      return styled({random.between(largest_small_size + 1, largest_medium_size), digits}, number);
    case Profile::large:
      return styled({random.between(largest_medium_size + 1, last_size), digits}, number);
    case Profile::max:
      return {Recipe::Kind::max, number};
    default:
      return styled({random.between(2, largest_small_size), digits}, number);
  }
}

FormatSource::FormatSource(FormatInputs& inputs, std::uint64_t campaign_seed, Profile profile,
                           std::uint64_t count)
    : inputs_(inputs),
      first_number_(profile == Profile::tiny ? 0
                                             : Random(campaign_seed).next() % Recipe::number_bound),
      profile_(profile),
      count_(profile == Profile::tiny ? std::max<std::size_t>(1, inputs.tiniest().size()) : count) {
}

std::optional<TestCase> FormatSource::case_at(std::uint64_t index) {
  if (index >= count_) {
    return std::nullopt;
  }
  Pending pending = plan(index);
  TestCase test{inputs_.wanted_input(pending.recipe)};
  // The smallest inputs have to get their answers, or a reference that never answers would pass
  // all.
  test.answer_is_optional =
      profile_ == Profile::mix && (pending.level.size > 1 || pending.level.digits > 0);
  const std::scoped_lock lock(mutex_);
  pending_[index] = pending;
  return test;
}

std::optional<std::string> FormatSource::seed_at(std::uint64_t index, std::string_view /*input*/) {
  const std::scoped_lock lock(mutex_);
  return inputs_.seed_of(pending_.at(index).recipe);
}

std::string FormatSource::name_at(std::uint64_t index) {
  const std::scoped_lock lock(mutex_);
  return recipe_word(pending_.at(index).recipe);
}

void FormatSource::hear(std::uint64_t index, const Run& run) {
  const std::scoped_lock lock(mutex_);
  const auto heard = pending_.extract(index);
  if (heard && heard.mapped().recipe.kind == Recipe::Kind::styled) {
    // With no reference at all, nothing holds the sizes back.
    if (run.compared || run.reference_seconds == 0) {
      pace_.record(heard.mapped().level, run.reference_seconds);
    } else {
      pace_.record_no_answer(heard.mapped().level, run.reference_seconds);
    }
  }
}

FormatSource::Pending FormatSource::plan(std::uint64_t index) {
  const std::uint64_t number = first_number_ + index;
  const std::size_t tiny_count = inputs_.tiniest().size();
  if (profile_ != Profile::mix) {
    return {recipe_in(profile_, number, tiny_count)};
  }
  const bool is_opening = index < opening_tiny_count;
  const std::uint64_t tiny =
      is_opening ? index : opening_tiny_count + (index - opening_tiny_count) / 3;
  if (tiny < tiny_count && (is_opening || (index - opening_tiny_count) % 3 == 2)) {
    return {{Recipe::Kind::tiny, tiny}};
  }
  Random random(number);
  const Level wanted = level_at(std::max(index, opening_tiny_count), random);
  const std::scoped_lock lock(mutex_);
  const Level level = pace_.within_reach(wanted);
  return {styled(level, number), level};
}

}  // namespace refute::format
