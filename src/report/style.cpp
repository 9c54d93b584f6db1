#include "report/style.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

namespace refute {
namespace {

// In Ink's order. Only the terminal's own palette, which its user has tuned to the background.
constexpr std::array<std::string_view, 15> ink_codes{
    "", "1;32", "1;31", "33", "2", "1", "36", "7;32", "7;31", "31", "33", "32", "34", "35", "36"};
static_assert(ink_codes.size() == static_cast<std::size_t>(Ink::cyan) + 1);

// For terminals that do not tell their size, such as serial lines.
constexpr int customary_width = 80;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace

Style style_for(int descriptor) {
  if (isatty(descriptor) == 0) {
    return {};
  }
  winsize size{};
  const bool sized = ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return {.colour = environment("NO_COLOR").empty() && environment("TERM") != "dumb",
          .width = sized ? size.ws_col : customary_width};
}

std::string paint(const Style& style, Ink ink, std::string_view text) {
  if (!style.colour || ink == Ink::plain || text.empty()) {
    return std::string(text);
  }
  return fmt::format("\x1b[{}m{}\x1b[0m", ink_codes.at(static_cast<std::size_t>(ink)), text);
}

}  // namespace refute
