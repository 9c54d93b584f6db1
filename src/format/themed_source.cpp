#include "format/themed_source.h"

#include <fmt/format.h>

#include "base/interrupt.h"
#include "base/notice.h"
#include "base/text.h"

namespace refute::format {

ThemedSource::ThemedSource(FormatInputs& inputs, const Format& format, std::uint64_t campaign_seed,
                           std::int64_t max_size)
    : inputs_(inputs), first_number_(Random(campaign_seed).next() % Recipe::number_bound) {
  const Roles roles(format);
  themes_ = themes_for(format, roles);
  size_ = static_cast<std::int64_t>(std::min<Wide>(roles.largest_size, max_size));
}

std::optional<TestCase> ThemedSource::case_at(std::uint64_t index) {
  constexpr int max_repeats = 20;
  constexpr int tries_of_one_size = 6;
  const std::int64_t wanted_size = size_;
  for (int repeats = 0, failures = 0; repeats < max_repeats && size_ > 0;) {
    throw_if_interrupted();
    const int tries = repeats + failures;
    latest_ = {.kind = Recipe::Kind::themed,
               .number = (first_number_ + index + scramble(tries)) % Recipe::number_bound,
               .size = size_,
               .theme = tries == 0 && index < themes_.size() ? themes_[index] : &mixed_theme};
    std::optional<std::string> input = inputs_.wanted_themed_input(latest_);
    if (!input) {
      // A rule that only chance can meet is met more often by a smaller input.
      size_ /= ++failures % tries_of_one_size == 0 ? 8 : 1;
    } else if (!seen_.insert(std::hash<std::string>()(*input)).second) {
      ++repeats;
    } else {
      if (size_ < wanted_size) {
        notice(fmt::format("the larger inputs were not legal, so sizes stay at {} or below",
                           with_commas(size_)));
      }
      return TestCase{std::move(*input)};
    }
  }
  return std::nullopt;
}

std::optional<std::string> ThemedSource::seed_at(std::uint64_t /*index*/,
                                                 std::string_view /*input*/) {
  return inputs_.seed_of(latest_);
}

std::string ThemedSource::style_at(std::uint64_t /*index*/) {
  return std::string(latest_.theme->summary);
}

}  // namespace refute::format
