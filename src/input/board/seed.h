#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/board/board_inputs.h"

namespace refute {

// One generated case of a built-in problem. As a word: "16919.small.v1.48211".
struct Seed {
  std::string_view problem;
  std::string_view profile;
  std::uint64_t number = 0;
  int version = profile_version;
};

std::string seed_word(const Seed& seed);

// Nothing if the word has another form. The result points into the word.
std::optional<Seed> parse_seed(std::string_view word);

// Throws UsageError for a profile or a version that the problem does not have.
std::string generate(const BoardFormat& format, const Seed& seed);

// The endless order in which a campaign visits seeds: a pure function of its own seed.
class SeedOrder {
 public:
  // With no profile named, it follows the problem's schedule.
  SeedOrder(const BoardFormat& format, std::uint64_t campaign_seed,
            std::string_view only_profile = {});
  SeedOrder(const BoardFormat& format, std::uint64_t campaign_seed, const Schedule& schedule);

  Seed seed_at(std::uint64_t index) const;
  std::string input_at(std::uint64_t index) const { return generate(format_, seed_at(index)); }

 private:
  struct Turn {
    std::string_view profile;
    std::uint64_t earlier_turns;  // Of this profile, in the opening and the first cycle.
    std::uint64_t turns_per_cycle;
  };

  const BoardFormat& format_;
  std::uint64_t first_number_;
  std::vector<Turn> turns_;  // The opening, then one cycle.
  std::size_t opening_length_ = 0;
};

}  // namespace refute
