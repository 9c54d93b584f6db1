#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "format/format.h"
#include "format/make/recipe.h"
#include "input/inputs.h"

namespace refute::format {

// The inputs that a format describes. All is done in this process.
class FormatInputs : public Inputs {
 public:
  struct Options {
    // A further test, such as the user's validator. The inputs that fail it are dropped.
    std::function<bool(std::string_view input)> is_wanted;
    // Follows the recipe in a seed, and says which problem it is for.
    std::string seed_suffix;
  };

  explicit FormatInputs(std::shared_ptr<const Format> format, Options options = {})
      : format_(std::move(format)), options_(std::move(options)) {}

  std::unique_ptr<CaseSource> generate(std::uint64_t campaign_seed,
                                       std::string_view profile) override;
  SeededInput generate_one(std::uint64_t number, std::string_view profile) override;
  TestSet test_set() override;

  std::unique_ptr<CaseSource> largest(std::uint64_t campaign_seed, std::int64_t max_size) override;
  std::int64_t size_of(std::string_view input) const override;
  std::optional<SeededInput> resized(const SeededInput& input, std::int64_t size) override;
  std::string describe(std::string_view input) const override;

  bool can_validate() const override { return true; }
  // By the format alone.
  std::optional<std::string> flaw_in(std::string_view input, RunMode mode) override;
  Reading read(std::string_view bytes) override;

  bool is_simpler(std::string_view one, std::string_view other) const override;
  void offer_simpler(Shrinker& shrinker) override;

  std::optional<std::string> mutate(std::string_view input, Random& random,
                                    const Mutation& mutation) override;

  std::vector<Quantity> quantities(std::string_view input) const override;
  std::optional<std::string> with_quantity(std::string_view input, std::size_t which,
                                           std::int64_t value) override;
  std::size_t test_count(std::string_view input) const override;
  std::optional<std::string> with_tests(std::string_view input, std::size_t first,
                                        std::size_t count) override;

  // Throws UsageError for a recipe that gives no input, such as a tiny one past the list's end.
  std::string input_of(const Recipe& recipe);
  // Takes later numbers, and then other sizes, until an input is wanted. Throws UsageError if none
  // is.
  std::string wanted_input(Recipe& recipe);
  std::optional<std::string> wanted_themed_input(const Recipe& recipe) const;
  std::string seed_of(const Recipe& recipe) const {
    return recipe_word(recipe) + options_.seed_suffix;
  }
  const std::vector<std::string>& tiniest();

 private:
  std::optional<Instance> instance_of(std::string_view input) const;
  std::optional<std::string> if_wanted(std::optional<Legal> legal) const;

  std::shared_ptr<const Format> format_;
  Options options_;
  std::once_flag listed_;
  std::vector<std::string> tiniest_;
};

}  // namespace refute::format
