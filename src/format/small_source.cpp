#include "format/sources.h"

#include <cstdint>
#include <map>
#include <mutex>
#include <utility>
#include "base/errors.h"
#include "format/pace.h"

namespace refute::format {
namespace {

constexpr int last_size = Level::sizes.size() - 1;
constexpr int last_digits = Level::digit_counts.size() - 1;
constexpr int largest_small_size = 7;
constexpr int largest_medium_size = 16;

// These have to get their answers, or a reference that never answers would pass everything.
constexpr std::uint64_t answered_tiny_count = 16;
constexpr std::uint64_t cases_for_each_size = 16;

Recipe tiny(std::uint64_t number) {
  return {.kind = Recipe::Kind::tiny, .number = number, .version = 1};
}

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

// The first cases climb through the levels, so that the pace sees a brute force slow down before it
// meets an input that would take for ever.
Level level_at(std::uint64_t index, Random& random) {
  const Level usual = usual_level(random);
  const std::uint64_t newest_size = 4 + index / cases_for_each_size;
  if (newest_size > last_size) {
    return usual;
  }
  const auto ceiling = static_cast<int>(newest_size);
  if (random.one_in(2)) {
    return {ceiling, random.below(2)};
  }
  return {usual.size % ceiling, std::min(usual.digits, static_cast<int>(index / 4))};
}

// After the climb, one case in 16 has the next size that is no small one.
std::optional<int> swept_size(std::uint64_t index, std::int64_t largest_size) {
  const std::uint64_t step = index / cases_for_each_size;
  if (index % cases_for_each_size != 1 || step < Level::sizes.size()) {
    return std::nullopt;
  }
  const std::uint64_t size = Level::sizes[largest_small_size] + 1 + step - Level::sizes.size();
  return std::cmp_less_equal(size, std::min<std::int64_t>(largest_size, Level::sizes.back()))
             ? std::optional(static_cast<int>(size))
             : std::nullopt;
}

class SmallSource : public CaseSource {
 public:
  SmallSource(FormatGenerator& generator, std::uint64_t campaign_seed, Profile profile,
              std::uint64_t count)
      : generator_(generator),
        first_number_(
            profile == Profile::tiny ? 0 : Random(campaign_seed).next() % Recipe::number_bound),
        profile_(profile),
        count_(profile == Profile::tiny ? std::max<std::size_t>(1, generator.tiniest().size())
                                        : count) {
    // Styled inputs find most bugs sooner than a list does, so they get a head start.
    constexpr std::uint64_t longest_head_start = 1500;
    if (const auto listed = profile == Profile::mix && !generator.changes_inputs()
                                ? listable_count(generator.format())
                                : std::nullopt) {
      listing_start_ = std::min(*listed / 4, longest_head_start);
    }
  }

  std::optional<TestCase> case_at(std::uint64_t index) override {
    std::optional<Pending> pending = index < count_ ? plan(index) : std::nullopt;
    if (!pending) {
      return std::nullopt;
    }
    Legal legal = generator_.usable_input(pending->recipe);
    pending->peaks = peaks_of(legal.instance);
    TestCase test{std::move(legal.text)};
    const bool is_tiniest = index == 0 || (pending->recipe.kind == Recipe::Kind::tiny &&
                                           pending->recipe.number < answered_tiny_count);
    if (profile_ == Profile::mix && (!is_tiniest || generator_.is_draft())) {
      test.answer_is_optional = true;
      test.compared = generator_.reach().is_worth_asking(pending->peaks);
    }
    const std::scoped_lock lock(mutex_);
    pending_[index] = std::move(*pending);
    return test;
  }

  std::optional<std::string> seed_at(std::uint64_t index, std::string_view /*input*/) override {
    const std::scoped_lock lock(mutex_);
    return generator_.seed_of(pending_.at(index).recipe);
  }

  std::string name_at(std::uint64_t index) override {
    const std::scoped_lock lock(mutex_);
    return recipe_word(pending_.at(index).recipe);
  }

  void on_result(std::uint64_t index, const Run& run) override {
    const std::scoped_lock lock(mutex_);
    if (const auto done = pending_.extract(index)) {
      const Pending& pending = done.mapped();
      generator_.reach().record(pending.peaks, run);
      if (pending.level) {
        pace_.record(*pending.level, run);
      }
    }
  }

  bool lists_every_input() override { return listing_start_ && generator_.listing().is_complete(); }

 private:
  struct Pending {
    Recipe recipe;
    std::optional<Level> level;  // If the pace has had a say in it.
    Peaks peaks;
  };

  std::optional<Pending> plan(std::uint64_t index) {
    if (profile_ != Profile::mix) {
      return Pending{recipe_in(profile_, first_number_ + index, generator_)};
    }
    // The list may not fit in the time, so it takes only three places in four.
    if (listing_start_ && index >= *listing_start_ && (index - *listing_start_) % 4 != 3) {
      const std::uint64_t place = index - *listing_start_;
      const std::uint64_t listed = place - place / 4;
      if (generator_.listing().at(listed)) {
        return Pending{{Recipe::Kind::listed, listed}};
      }
      if (generator_.listing().is_complete()) {
        return std::nullopt;
      }
    }
    // The tiniest inputs take the first four places, and then every third.
    const std::uint64_t tiny_number = index < 4 ? index : 2 + index / 3;
    if ((index < 4 || index % 3 == 0) && tiny_number < generator_.tiniest().size()) {
      return Pending{tiny(tiny_number)};
    }
    return plan_styled(index);
  }

  Pending plan_styled(std::uint64_t index) {
    const std::uint64_t number = first_number_ + index;
    Random random(number);
    Level wanted = level_at(index, random);
    const std::optional<int> swept = swept_size(index, generator_.largest_size());
    if (swept) {
      wanted.size =
          static_cast<int>(std::ranges::lower_bound(Level::sizes, *swept) - Level::sizes.begin());
    }
    const std::scoped_lock lock(mutex_);
    const Level level = pace_.book(wanted);
    Recipe recipe = styled(level, number);
    if (swept && level.size == wanted.size) {
      recipe.kind = Recipe::Kind::full;
      recipe.size = *swept;
    }
    return {recipe, level};
  }

  FormatGenerator& generator_;
  std::uint64_t first_number_;
  Profile profile_;
  std::uint64_t count_;
  std::optional<std::uint64_t> listing_start_;  // An index.
  std::mutex mutex_;
  Pace pace_;
  std::map<std::uint64_t, Pending> pending_;  // The cases whose results have not come yet.
};

}  // namespace

Profile profile_named(std::string_view name) {
  const std::vector<std::string_view> names{"tiny", "small", "medium", "large", "max"};
  const auto found = std::ranges::find(names, name);
  if (found == names.end() && !name.empty()) {
    throw unknown_name("profile", name, names);
  }
  return name.empty() ? Profile::mix : static_cast<Profile>(found - names.begin() + 1);
}

Recipe recipe_in(Profile profile, std::uint64_t number, FormatGenerator& generator) {
  Random random(number);
  const int digits = any_digits(random);
  switch (profile) {
    case Profile::tiny:
      return generator.tiniest().empty() ? styled({}, number)
                                         : tiny(number % generator.tiniest().size());
    case Profile::medium:
      return styled({random.between(largest_small_size + 1, largest_medium_size), digits}, number);
    case Profile::large:
      return styled({random.between(largest_medium_size + 1, last_size), digits}, number);
    case Profile::max:
      return {.kind = Recipe::Kind::themed,
              .number = number,
              .size = generator.largest_size(),
              .theme = &mixed_theme};
    default:
      return styled({random.between(2, largest_small_size), digits}, number);
  }
}

std::unique_ptr<CaseSource> small_source(FormatGenerator& generator, std::uint64_t campaign_seed,
                                         Profile profile, std::uint64_t count) {
  return std::make_unique<SmallSource>(generator, campaign_seed, profile, count);
}

}  // namespace refute::format
