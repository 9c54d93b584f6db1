#pragma once

// The order in which a search meets a format's inputs.

#include <cstdint>
#include <limits>
#include <memory>
#include <string_view>

#include "format/format_generator.h"

namespace refute::format {

enum class Profile : std::uint8_t { mix, tiny, small, medium, large, max };

// An empty name is the mix. Throws UsageError.
Profile profile_named(std::string_view name);

// For any profile but the mix.
Recipe recipe_in(Profile profile, std::uint64_t number, FormatGenerator& generator);

// The mix has the tiniest inputs, styled ones that grow, and one of each size up to 2,000. Where
// the legal inputs are few it lists them all, and ends with the last. A profile that the user names
// is taken as it is.
std::unique_ptr<CaseSource> small_source(
    FormatGenerator& generator, std::uint64_t campaign_seed, Profile profile,
    std::uint64_t count = std::numeric_limits<std::uint64_t>::max());

// One input at the limits for each theme that suits the format, then mixed ones for as long as they
// are new. If it is to vary the sizes, inputs of any magnitude come between those.
std::unique_ptr<CaseSource> large_source(FormatGenerator& generator, std::uint64_t campaign_seed,
                                         std::int64_t max_size, bool varies_sizes);

}  // namespace refute::format
