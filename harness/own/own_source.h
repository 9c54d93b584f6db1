#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/own/own_jury.h"

namespace refute {

// The fixed cases of a user's problem, then its generators in turn.
class OwnSource : public CaseSource {
 public:
  // Each generator gets consecutive seeds from `first_seed` on: `rounds` of them, or without end.
  OwnSource(OwnJury& jury, std::uint64_t first_seed, std::optional<std::uint64_t> rounds);

  std::optional<TestCase> case_at(std::uint64_t index) override;
  std::optional<std::string> seed_at(std::uint64_t index, std::string_view input) override;
  std::string name_at(std::uint64_t index) override;

 private:
  struct Draw {
    Generator* generator;
    std::uint64_t number;
  };
  // For an index past the fixed cases.
  std::optional<Draw> draw_at(std::uint64_t index) const;

  OwnJury& jury_;
  std::uint64_t fixed_count_;
  std::uint64_t first_seed_;
  std::optional<std::uint64_t> rounds_;
  std::vector<Generator*> constant_;
  std::vector<Generator*> varying_;
};

}  // namespace refute
