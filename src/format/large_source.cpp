#include "format/sources.h"

#include <atomic>
#include <bit>
#include <map>
#include <mutex>
#include <unordered_map>

#include "format/make/styles.h"
#include "format/make/themes.h"

namespace refute::format {
namespace {

// Of any magnitude, and more often of a high one. Tables and cut-offs end at round numbers.
std::int64_t any_size_up_to(std::int64_t most, Random& random) {
  const int most_bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most)));
  const int one_draw = random.below(most_bits);
  const int bits = std::max(one_draw, random.below(most_bits));
  const Wide least = Wide{1} << bits;
  Wide size = draw_within({least, std::min<Wide>(most, 2 * least - 1)}, random);
  if (random.one_in(3)) {
    size = random.one_in(2) ? least : power(10, (bits + 1) * 3 / 10);
    size += random.between(-1, 1);
  }
  return static_cast<std::int64_t>(Range{1, most}.nearest(size));
}

class LargeSource : public CaseSource {
 public:
  LargeSource(FormatGenerator& generator, std::uint64_t campaign_seed, std::int64_t max_size,
              bool varies_sizes)
      : generator_(generator),
        themes_(themes_for(generator.format(), Roles(generator.format()))),
        first_number_(Random(campaign_seed).next() % Recipe::number_bound),
        max_size_(std::min(generator.largest_size(), max_size)),
        varies_sizes_(varies_sizes) {}

  std::optional<TestCase> case_at(std::uint64_t index) override {
    constexpr int max_repeats = 20;
    for (int repeats = 0; repeats < max_repeats; ++repeats) {
      Recipe recipe = recipe_at(index, repeats);
      const bool is_at_limit = recipe.size == max_size_;
      std::optional<Legal> legal = generator_.nearest_large_input(recipe);
      if (!legal) {
        break;
      }
      if (is_at_limit && recipe.size < max_size_) {
        max_size_ = recipe.size;  // What was in the way would cost as much time again.
      }
      const std::size_t hash = std::hash<std::string>()(legal->text);
      const Peaks peaks = peaks_of(legal->instance);
      const std::scoped_lock lock(mutex_);
      if (first_index_by_hash_.emplace(hash, index).first->second >= index) {
        pending_[index] = {recipe, peaks};
        return TestCase{.input = std::move(legal->text),
                        .compared = generator_.reach().is_worth_asking(peaks),
                        .answer_is_optional = true};
      }
    }
    return std::nullopt;
  }

  std::optional<std::string> seed_at(std::uint64_t index, std::string_view /*input*/) override {
    const std::scoped_lock lock(mutex_);
    return generator_.seed_of(pending_.at(index).recipe);
  }

  std::string style_at(std::uint64_t index) override {
    const std::scoped_lock lock(mutex_);
    const Theme* const theme = pending_.at(index).recipe.theme;
    return std::string((theme != nullptr ? *theme : mixed_theme).summary);
  }

  void on_result(std::uint64_t index, const Run& run) override {
    const std::scoped_lock lock(mutex_);
    if (const auto done = pending_.extract(index)) {
      generator_.reach().record(done.mapped().peaks, run);
    }
  }

 private:
  struct PendingCase {
    Recipe recipe;
    Peaks peaks;
  };

  // While there are themes left, two cases in four are at the limits; then only one, as they cost
  // most.
  Recipe recipe_at(std::uint64_t index, int repeats) const {
    const std::uint64_t number = (first_number_ + index + scramble(repeats)) % Recipe::number_bound;
    if (varies_sizes_ && index < InputScaler::cases_below_limits) {
      return repeats > 0 ? of_any_size(number) : below_limits(index, number);
    }
    index -= varies_sizes_ ? InputScaler::cases_below_limits : 0;
    const std::uint64_t theme = varies_sizes_ ? index / 4 * 2 + index % 4 : index;
    const bool has_theme = theme < themes_.size();
    if (varies_sizes_ && (repeats > 0 || index % 4 >= (has_theme ? 2 : 1))) {
      return of_any_size(number);
    }
    return {.kind = Recipe::Kind::themed,
            .number = number,
            .size = max_size_,
            .theme = has_theme && repeats == 0 ? themes_[theme] : &mixed_theme};
  }

  Recipe below_limits(std::uint64_t index, std::uint64_t number) const {
    constexpr std::int64_t reduction = 32;
    return {.kind = Recipe::Kind::themed,
            .number = number,
            .size = (max_size_ + reduction - 1) / reduction,
            .theme = themes_[index % themes_.size()]};
  }

  // A theme has all its sizes alike. A styled input draws each on its own, and also small values.
  Recipe of_any_size(std::uint64_t number) const {
    constexpr std::int64_t max_styled_size = 1'000'000;
    Random random(number);
    const std::int64_t size = any_size_up_to(max_size_, random);
    if (random.one_in(2)) {
      const int digits = random.one_in(2) ? 19 : random.between(1, 9);
      return {Recipe::Kind::styled, number, std::min(size, max_styled_size), digits};
    }
    return {.kind = Recipe::Kind::themed,
            .number = number,
            .size = size,
            .theme = random.one_in(2) ? &mixed_theme : random.pick(themes_)};
  }

  FormatGenerator& generator_;
  std::vector<const Theme*> themes_;
  std::uint64_t first_number_;
  std::atomic<std::int64_t> max_size_;
  bool varies_sizes_;
  std::mutex mutex_;
  std::map<std::uint64_t, PendingCase> pending_;  // The cases whose results have not come yet.
  std::unordered_map<std::size_t, std::uint64_t> first_index_by_hash_;
};

}  // namespace

std::unique_ptr<CaseSource> large_source(FormatGenerator& generator, std::uint64_t campaign_seed,
                                         std::int64_t max_size, bool varies_sizes) {
  return std::make_unique<LargeSource>(generator, campaign_seed, max_size, varies_sizes);
}

}  // namespace refute::format
