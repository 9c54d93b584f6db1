#pragma once

#include <cstdint>
#include <optional>
#include <string>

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
    overrun,
    overflow,
    narrowing,
    other,  // It may explain a failure, but it is no reason for one.
  };

  Kind kind = Kind::other;
  std::string what;  // With the values involved.
  std::optional<SourceLine> line;

  // A program may do that on purpose, as a hash does.
  bool is_wrap() const { return kind == Kind::overflow || kind == Kind::narrowing; }
  bool has_site_of(const Fault& other) const { return kind == other.kind && line == other.line; }
  std::string words() const { return what + at_line(line); }
};

}  // namespace refute
