#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace refute {

struct SourceLine {
  int number = 0;
  std::string text;

  friend bool operator==(const SourceLine&, const SourceLine&) = default;
};

// " at line 12: board[r][c] = 0;", or nothing.
inline std::string at_line(const std::optional<SourceLine>& line) {
  return line ? " at line " + std::to_string(line->number) + ": " + line->text : "";
}

// Something that a sanitizer saw a program do.
struct Fault {
  enum class Kind : std::uint8_t {
    overrun,      // An element outside its array was read or written.
    stray_index,  // An index was out of bounds, but no memory outside the variable was touched.
    overflow,
    narrowing,
    other,
  };

  Kind kind = Kind::other;
  std::string what;  // With the values involved.
  std::optional<SourceLine> line;
  std::string effect;  // For an overflow that changes the output: how, in a sentence.

  bool is_overrun() const { return kind == Kind::overrun; }
  bool is_overflow() const { return kind == Kind::overflow || kind == Kind::narrowing; }
  bool has_site_of(const Fault& other) const { return kind == other.kind && line == other.line; }
  std::string words() const { return what + at_line(line); }
};

// Something that was seen, but that does not show the program to be wrong.
struct Warning {
  enum class Kind : std::uint8_t {
    undefined_behaviour,
    decimals,
    differs_on_judge,
    near_time_limit,
    reference_crashed,
    reference_is_wrong,
  };

  Kind kind;
  std::string text;
  std::optional<SourceLine> line;  // Of the program.
};

// One of each kind for a line is enough.
inline void add_new_warnings(const std::vector<Warning>& seen, std::vector<Warning>& known) {
  for (const Warning& warning : seen) {
    if (std::ranges::none_of(known, [&](const Warning& other) {
          return other.kind == warning.kind && other.line == warning.line;
        })) {
      known.push_back(warning);
    }
  }
}

}  // namespace refute
