#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace refute::format {

struct LoosenedDraft {
  std::string guess;  // The rule that it goes without, or has a wider form of.
  std::string source;
};

// A guess that a few samples bear out by chance hides every bug beyond it. For each weak one, this
// gives the draft without it, the weakest first.
std::vector<LoosenedDraft> loosened_drafts(std::string_view draft);

}  // namespace refute::format
