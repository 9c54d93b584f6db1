#pragma once

// A draft whose layout and rules come from a statement. The samples check each of those, and fill
// in what they leave open.

#include <list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/words.h"
#include "format/draft/guesses.h"

namespace refute::format {

struct SampledLayout {
  std::string source;
  Columns columns;
  std::list<std::string> words;  // Those that the columns show.
};

// Gives the columns their words and their types. Only a text without a limit may hold spaces.
// Nothing unless the layout reads every sample.
std::optional<SampledLayout> sample_layout(const std::string& source, Columns columns,
                                           std::span<const Sample> samples);

struct StatedRule {
  Words spellings;  // The first that the samples allow is taken. Each may have several lines.
  Origin origin = Origin::statement;
  bool is_hint = false;       // It is left out if it narrows no bounds.
  std::string replaces;       // The text whose pattern it gives, if it is such a rule.
  Words parts;                // Each may hold even if no spelling does.
  bool keeps_limits = false;  // It is left out if it halves a value's limit.
  bool is_kept = false;
};

// Marks the rules that it keeps. Nothing if no format results that can make an input.
std::optional<Draft> complete_draft(const SampledLayout& layout, std::vector<StatedRule>& rules,
                                    std::span<const Sample> samples);

}  // namespace refute::format
