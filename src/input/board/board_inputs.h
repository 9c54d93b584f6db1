#pragma once

#include "input/board/board_format.h"

namespace refute {

// The inputs of a grid problem whose format is known, so every edit is legal by construction.
class BoardInputs : public Inputs {
 public:
  explicit BoardInputs(const BoardFormat& format) : format_(format) {}

  std::unique_ptr<CaseSource> generate(std::uint64_t campaign_seed,
                                       std::string_view profile) override;
  SeededInput generate_one(std::uint64_t number, std::string_view profile) override;
  TestSet test_set() override;

  std::unique_ptr<CaseSource> largest(std::uint64_t campaign_seed, std::int64_t max_size) override;
  std::int64_t size_of(std::string_view input) const override;
  std::optional<SeededInput> resized(const SeededInput& input, std::int64_t size) override;
  std::string describe(std::string_view input) const override;

  bool can_validate() const override { return true; }
  std::optional<std::string> flaw_in(std::string_view input, RunMode mode) override;
  Reading read(std::string_view bytes) override { return format_.read(bytes); }

  bool is_simpler(std::string_view one, std::string_view other) const override;
  void offer_simpler(Shrinker& shrinker) override;

  std::optional<std::string> mutate(std::string_view input, Random& random,
                                    const Mutation& mutation) override;

  std::vector<Quantity> quantities(std::string_view input) const override;
  std::optional<std::string> with_quantity(std::string_view input, std::size_t which,
                                           std::int64_t value) override;

 private:
  Parts mutated_parts(const Parts& parts, Random& random, const Mutation& mutation) const;
  std::optional<std::string> print_if_legal(Parts parts) const;

  const BoardFormat& format_;
};

}  // namespace refute
