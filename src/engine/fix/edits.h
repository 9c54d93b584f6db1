#pragma once

// The edits that may fix a program. They are the kinds that real fixes are.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/run.h"
#include "engine/fix/outline.h"

namespace refute::fix {

struct Edit {
  // From 1 for the commonest fixes, up to about 7. Each step is some three times as rare.
  double cost = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
  bool adds_capacity = false;  // A wider type or a larger array, which only large inputs may need.

  std::string applied_to(const std::string& source) const {
    return source.substr(0, begin) + text + source.substr(end);
  }
};

// What the failures say about the fix.
struct Clues {
  std::vector<Run> failures;  // The smallest first.
  std::vector<std::int64_t> limits;
  std::map<std::string, std::string> answer_words;  // By their spelling in lower case.
  // What to add to the cost of an edit in that statement. Nothing if no failure gets there.
  std::function<std::optional<double>(const Node&)> place_cost = [](const Node&) { return 0; };
};

// The likeliest first.
std::vector<Edit> possible_edits(const Outline& outline, const Clues& clues);

}  // namespace refute::fix
