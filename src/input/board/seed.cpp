#include "input/board/seed.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/errors.h"
#include "base/text.h"

namespace refute {

std::string seed_word(const Seed& seed) {
  return fmt::format("{}.{}.v{}.{}", seed.problem, seed.profile, seed.version, seed.number);
}

std::optional<Seed> parse_seed(std::string_view word) {
  const std::vector<std::string_view> fields = split_at(word, '.');
  if (fields.size() != 4 || !fields[2].starts_with('v')) {
    return std::nullopt;
  }
  const auto version = parse_number<int>(fields[2].substr(1));
  const auto number = parse_number<std::uint64_t>(fields[3]);
  if (!version || !number) {
    return std::nullopt;
  }
  return Seed{fields[0], fields[1], *number, *version};
}

std::string generate(const BoardFormat& format, const Seed& seed) {
  const auto& profile = find_named(format.generators.profiles, "profile", seed.profile);
  if (seed.version != profile_version) {
    throw UsageError(fmt::format("profile {} has no version {}; the newest in this refute is {}",
                                 seed.profile, seed.version, profile_version));
  }
  return profile.draw(seed.number);
}

SeedOrder::SeedOrder(const BoardFormat& format, std::uint64_t campaign_seed,
                     std::string_view only_profile)
    : SeedOrder(
          format, campaign_seed,
          only_profile.empty() ? format.generators.schedule : Schedule{.cycle = {only_profile}}) {}

SeedOrder::SeedOrder(const BoardFormat& format, std::uint64_t campaign_seed,
                     const Schedule& schedule)
    : format_(format),
      // Far apart for different seeds, yet short enough to type.
      first_number_(Random(campaign_seed).next() % 1'000'000'000'000) {
  opening_length_ = schedule.opening.size();
  std::map<std::string_view, std::uint64_t> turns_so_far;
  for (const auto* names : {&schedule.opening, &schedule.cycle}) {
    for (const std::string_view name : *names) {
      turns_.push_back({find_named(format.generators.profiles, "profile", name).name,
                        turns_so_far[name]++,
                        static_cast<std::uint64_t>(std::ranges::count(schedule.cycle, name))});
    }
  }
}

Seed SeedOrder::seed_at(std::uint64_t index) const {
  const std::uint64_t cycle_length = turns_.size() - opening_length_;
  const std::uint64_t cycles =
      index < opening_length_ ? 0 : (index - opening_length_) / cycle_length;
  const Turn& turn = turns_[index - cycles * cycle_length];
  return {format_.number, turn.profile,
          first_number_ + turn.earlier_turns + cycles * turn.turns_per_cycle};
}

std::vector<std::string_view> mix(std::initializer_list<std::initializer_list<Share>> stages) {
  std::vector<std::string_view> profiles;
  for (const auto& stage : stages) {
    // A share of n cases cuts its stage into n equal parts, and has one case in the middle of each.
    std::multimap<double, std::string_view> by_position;
    for (const Share& share : stage) {
      for (int turn = 0; turn < share.cases; ++turn) {
        by_position.emplace((turn + 0.5) / share.cases, share.profile);
      }
    }
    for (const auto& [position, profile] : by_position) {
      profiles.push_back(profile);
    }
  }
  return profiles;
}

}  // namespace refute
