#pragma once

#include <cstdint>
#include <optional>

#include "problems/user_inputs.h"

namespace refute {

// The fixed cases of a user's problem, then its generators in turn or its format's cases. Throws
// JuryError if the validator rejects an input.
class UserSource : public CaseSource {
 public:
  // Each generator gets consecutive seeds from `first_seed` on: `rounds` of them, or without end.
  UserSource(UserInputs& inputs, std::uint64_t first_seed, std::optional<std::uint64_t> rounds);
  UserSource(UserInputs& inputs, std::unique_ptr<CaseSource> format_cases);

  std::optional<TestCase> case_at(std::uint64_t index) override;
  std::optional<std::string> seed_at(std::uint64_t index, std::string_view input) override;
  std::string name_at(std::uint64_t index) override;
  std::uint64_t fixed_count() const override { return fixed_cases_.size(); }
  std::string sample_at(std::uint64_t index) override;
  bool lists_every_input() override { return format_cases_ && format_cases_->lists_every_input(); }
  void on_result(std::uint64_t index, const Run& run) override;

 private:
  struct Draw {
    Generator* generator;
    std::uint64_t number;
  };

  TestCase fixed_case(std::size_t index);
  // For an index past the fixed cases.
  std::optional<Draw> draw_at(std::uint64_t index) const;

  UserInputs& inputs_;
  const std::vector<FixedCase>& fixed_cases_;
  std::uint64_t first_seed_ = 0;
  std::optional<std::uint64_t> rounds_;
  std::unique_ptr<CaseSource> format_cases_;
};

}  // namespace refute
