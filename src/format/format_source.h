#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <mutex>

#include "format/format_generator.h"
#include "format/pace.h"

namespace refute::format {

enum class Profile : std::uint8_t { mix, tiny, small, medium, large, max };

// An empty name is the mix. Throws UsageError.
Profile profile_named(std::string_view name);

// For any profile but the mix.
Recipe recipe_in(Profile profile, std::uint64_t number, FormatGenerator& generator);

// The mix has the tiniest inputs, styled ones that grow, and one of each size up to 2,000. Where
// the legal inputs are few it lists them all, and ends with the last. A profile that the user names
// is taken as it is.
class FormatSource : public CaseSource {
 public:
  FormatSource(FormatGenerator& generator, std::uint64_t campaign_seed, Profile profile,
               std::uint64_t count = std::numeric_limits<std::uint64_t>::max());

  std::optional<TestCase> case_at(std::uint64_t index) override;
  std::optional<std::string> seed_at(std::uint64_t index, std::string_view input) override;
  std::string name_at(std::uint64_t index) override;
  void on_result(std::uint64_t index, const Run& run) override;
  bool lists_every_input() override { return listing_start_ && generator_.listing().is_complete(); }

 private:
  struct Pending {
    Recipe recipe;
    std::optional<Level> level;  // If the pace has had a say in it.
    Peaks peaks;
  };

  std::optional<Pending> plan(std::uint64_t index);
  Pending plan_styled(std::uint64_t index);

  FormatGenerator& generator_;
  std::uint64_t first_number_;
  Profile profile_;
  std::uint64_t count_;
  std::optional<std::uint64_t> listing_start_;  // An index.
  std::mutex mutex_;
  Pace pace_;
  std::map<std::uint64_t, Pending> pending_;  // The cases whose results have not come yet.
};

}  // namespace refute::format
