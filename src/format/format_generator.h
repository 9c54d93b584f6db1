#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "format/format.h"
#include "format/make/listing.h"
#include "format/make/recipe.h"
#include "format/reach.h"
#include "input/inputs.h"

namespace refute::format {

// Makes the inputs that a format describes, at any size.
class FormatGenerator : public InputGenerator, public InputScaler {
 public:
  struct Options {
    // Every input goes through it. May be empty.
    Shrinker::Filter filter;
    // Follows the recipe in a seed, and says which problem it is for.
    std::string seed_suffix;
    bool is_draft;
    bool changes_inputs;  // The filter does, so listing the format's does not list the legal ones.
  };

  explicit FormatGenerator(std::shared_ptr<const Format> format, Options options = {});

  std::unique_ptr<CaseSource> campaign(std::uint64_t campaign_seed,
                                       std::string_view profile) override;
  SeededInput generate_one(std::uint64_t number, std::string_view profile) override;
  TestSet test_set() override;

  std::unique_ptr<CaseSource> cases_at_limits(std::uint64_t campaign_seed,
                                              std::int64_t max_size) override;
  std::unique_ptr<CaseSource> cases_of_every_size(std::uint64_t campaign_seed) override;
  std::int64_t size_of(std::string_view input) const override;
  std::optional<SeededInput> resized(const SeededInput& input, std::int64_t size) override;
  std::vector<LimitReached> limits_reached() const override { return reach_.limits(); }
  void distrust_reference_from(std::string_view input) override;

  // Throws UsageError for a recipe that gives no input, such as a tiny one past the list's end.
  std::string input_of(const Recipe& recipe);
  // Changes the recipe until it gives an input that the filter lets through. Throws UsageError if
  // none does.
  Legal usable_input(Recipe& recipe);
  // The same for a large input: other themes are tried, and then smaller sizes.
  std::optional<Legal> nearest_large_input(Recipe& recipe);
  std::string seed_of(const Recipe& recipe) const {
    return recipe_word(recipe) + options_.seed_suffix;
  }

  bool is_draft() const { return options_.is_draft; }
  bool changes_inputs() const { return options_.changes_inputs; }
  const Format& format() const { return *format_; }
  std::int64_t largest_size() const { return largest_size_; }
  const std::vector<std::string>& tiniest();
  Listing& listing() { return listing_; }
  Reach& reach() { return reach_; }

 private:
  Legal legal_of(const Recipe& recipe);
  // Nothing if the recipe gives no input, or the filter drops it.
  std::optional<Legal> try_making(const Recipe& recipe);
  std::optional<std::string> if_valid(std::optional<Legal> legal) const;

  std::shared_ptr<const Format> format_;
  Options options_;
  std::int64_t largest_size_;
  std::once_flag has_tiniest_;
  std::vector<std::string> tiniest_;
  Listing listing_;
  Reach reach_;
};

}  // namespace refute::format
