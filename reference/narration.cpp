#include "reference/narration.h"

#include <fmt/format.h>

#include "base/text.h"

namespace refute {

std::string place(Point at) {
  return fmt::format("row {}, column {}", at.row + 1, at.column + 1);
}

std::string counted_doing(int count, std::string_view noun, std::string_view one_does,
                          std::string_view many_do) {
  return fmt::format("{} {}", counted(count, noun), count == 1 ? one_does : many_do);
}

}  // namespace refute
