#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "format/make/builder.h"
#include "format/make/themes.h"

namespace refute::format {

// With a format, all that decides a generated input. What a version of it gives never changes.
struct Recipe {
  enum class Kind : std::uint8_t {
    tiny,
    listed,
    styled,
    full,  // Styled, with every size as near to `size` as it can be.
    max,
    themed,
  };

  // Numbers of campaigns lie far apart, yet are short enough to type.
  static constexpr std::uint64_t number_bound = 1'000'000'000;

  Kind kind = Kind::styled;
  std::uint64_t number = 0;
  std::int64_t size = 1;  // The most elements in an array.
  int digits = 1;         // Of a styled or a full one: how many digits its values have at most.
  const Theme* theme = nullptr;
  int version = 2;
};

// "tiny.v1.7", "size8-digits3.v2.48211", "full512-digits1.v2.9" or "highest-200000.v2.5".
std::string recipe_word(const Recipe& recipe);
std::optional<Recipe> parse_recipe(std::string_view word);

// For a styled, a full or a max recipe. Throws UsageError, naming the rule that is in the way, if
// every try fails.
Legal make_input(const Format& format, const Recipe& recipe);

// Nothing if the rules are in the theme's way.
std::optional<Legal> make_themed_input(const Format& format, const Recipe& recipe);

}  // namespace refute::format
