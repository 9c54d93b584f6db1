#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "input/inputs.h"
#include "problems/generator.h"
#include "problems/oracle.h"
#include "problems/unformatted.h"
#include "problems/validator.h"

namespace refute {

// The inputs of a user's problem: its fixed cases, then what its generators print or else what its
// format gives. Without a format one is drafted for shrinking. A validator, if there is one,
// checks every edit.
class UserInputs : public Inputs {
 public:
  UserInputs(ProblemFiles files, Oracle oracle);

  // Independent tasks that compile its programs and find out how each generator uses its seed.
  std::vector<std::function<void()>> preparations();
  // Throws JuryError if the reference contradicts a fixed answer. It need not answer them all.
  void check_reference();

  std::unique_ptr<CaseSource> generate(std::uint64_t campaign_seed,
                                       std::string_view profile) override;
  SeededInput generate_one(std::uint64_t number, std::string_view profile) override;
  TestSet test_set() override;
  bool is_current(std::string_view seed) override;

  std::unique_ptr<CaseSource> largest(std::uint64_t campaign_seed, std::int64_t max_size) override;
  std::unique_ptr<CaseSource> large_cases(std::uint64_t campaign_seed) override {
    return knows_limits() ? format_->large_cases(campaign_seed) : largest(campaign_seed, any_size);
  }
  // A generator beside a format keeps some promise that the format does not state.
  bool knows_limits() const override { return format_ && (generators_.empty() || validator_); }
  std::int64_t size_of(std::string_view input) const override {
    return knows_limits() ? format_->size_of(input) : 0;
  }
  std::optional<SeededInput> resized(const SeededInput& input, std::int64_t size) override {
    return knows_limits() ? format_->resized(input, size) : std::nullopt;
  }
  std::string describe(std::string_view input) const override {
    return format_ ? format_->describe(input) : "";
  }
  std::vector<LimitReached> limits_reached() const override {
    return knows_limits() ? format_->limits_reached() : std::vector<LimitReached>{};
  }
  void distrust_reference_from(std::string_view input) override {
    if (format_) {
      format_->distrust_reference_from(input);
    }
  }

  bool can_validate() const override { return validator_ || format_; }
  bool guesses_legality() const override { return files_.setup.format_is_draft && !validator_; }
  std::optional<std::string> flaw_in(std::string_view input, RunMode mode) override;
  Reading read(std::string_view bytes) override;
  Reading read_and_validate(std::string_view bytes) override;

  bool is_simpler(std::string_view one, std::string_view other) const override;
  void offer_simpler(Shrinker& shrinker) override;
  std::span<const SeededInput> examples() override;

  std::optional<std::string> mutate(std::string_view input, Random& random,
                                    const Mutation& mutation) override;

  std::vector<Quantity> quantities(std::string_view input) const override;
  std::optional<std::string> with_quantity(std::string_view input, std::size_t which,
                                           std::int64_t value) override;
  std::size_t test_count(std::string_view input) const override;
  std::optional<std::string> with_tests(std::string_view input, std::size_t first,
                                        std::size_t count) override;

 private:
  friend class UserSource;

  struct CheckedInput {
    SharedText input;
    std::optional<std::string> flaw;
  };

  bool generates_by_format() const { return format_ && generators_.empty(); }
  UnformattedShrinking unformatted_shrinking();
  // Gives the tidied text, unless the validator only accepts it as it was written.
  CheckedInput check(const SharedText& written, RunMode mode);
  // These two throw JuryError for an illegal input.
  SharedText legal_input(const SharedText& written, std::string_view origin);
  SharedText generated_input(Generator& generator, std::uint64_t number);
  // Nothing unless there is a validator and it accepts the text.
  std::optional<std::string> if_known_legal(std::string edited);
  bool is_fixed_case(std::string_view input) const;

  ProblemFiles files_;
  Oracle oracle_;
  bool is_reference_checked_ = false;
  std::optional<Validator> validator_;
  std::unique_ptr<Inputs> format_;  // Null if there is none.
  std::vector<Generator> generators_;
  std::map<fs::path, JuryProgram> printers_;  // The programs that print fixed cases.
  std::optional<std::vector<SeededInput>> examples_;
  std::optional<UnformattedShrinking> unformatted_;  // From the first shrinking without a format.
};

}  // namespace refute
