#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/random.h"
#include "format/format.h"

namespace refute::format {

// Two arrays or texts that are drawn apart are hardly ever nearly equal, and yet that is where many
// problems get hard. So some variables repeat an earlier one, with a few changes.
class Echoes {
 public:
  Echoes(const Format& format, Random& random);

  // Each takes what a style has drawn, and gives that or an echo in its place.
  std::vector<std::int64_t> column(int variable, std::vector<std::int64_t> drawn, Random& random);
  Wide number(int variable, Range range, Wide drawn, Random& random);
  char symbol(int variable, std::size_t place, std::string_view symbols, char drawn,
              Random& random);

 private:
  struct Track {
    int source = none;
    // The latest that the variable has had.
    std::vector<std::int64_t> column;
    std::optional<Wide> number;
    std::string text;
    std::string echoed_text;  // What the current text repeats.
  };

  std::vector<Track> tracks_;  // By variable.
};

}  // namespace refute::format
