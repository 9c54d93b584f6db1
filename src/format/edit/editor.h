#pragma once

#include <functional>
#include <string>
#include <vector>

#include <memory>
#include <optional>
#include "format/format.h"
#include "format/instance.h"
#include "input/inputs.h"
#include "input/shrinker.h"

namespace refute::format {

// The values that a variable may take besides its rules. Either list may be empty, and then
// restricts nothing.
struct Vocabulary {
  std::vector<Wide> numbers;       // Ascending.
  std::vector<std::string> words;  // The simplest first.
};

// For a format that is only a draft.
struct DraftedShrinking {
  std::vector<Vocabulary> vocabularies;  // By variable. May be empty.
  // Turns a candidate into the text that is offered.
  std::function<std::string(const std::string&)> respaced;
};

// Offers legal edits of the best input, which the format has to read, until none is taken. Then it
// offers new inputs that are smaller.
void offer_simpler(const Format& format, Shrinker& shrinker);
// Offers the edits alone, since a new input of a draft is seldom legal.
void offer_simpler(const Format& format, Shrinker& shrinker, const DraftedShrinking& drafted);

// Gives the filter for the edits that shrink this input.
using FilterForShrinking = std::function<Shrinker::Filter(const SharedText& input)>;

// Edits the inputs of a format. Each result goes through a filter, unless that is empty.
std::shared_ptr<InputEditor> format_editor(std::shared_ptr<const Format> format,
                                           Shrinker::Filter filter = {},
                                           FilterForShrinking filter_for_shrinking = {});

// Nothing unless the input is one repeat, after at most a line with its count.
std::optional<TestList> split_tests(const Instance& instance);

// It has no rows if there is nothing to draw, or too much.
Drawing drawing_of(const Instance& instance);

}  // namespace refute::format
