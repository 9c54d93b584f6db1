#pragma once

#include <functional>
#include <string>
#include <vector>

#include "format/draft/drafted_editor.h"

namespace refute {

// A failing text, with all that a problem without a format and a program would tell about it.
struct TextShrinkTask {
  SharedText input;
  std::vector<std::string> samples;
  Shrinker::Predicate is_legal;
  Shrinker::Predicate still_fails;
  std::function<bool()> should_stop;
  AnswerSource answer_to = [](const std::string& /*input*/) { return std::nullopt; };

  Shrinker shrinker() const { return Shrinker({input, is_simpler_text, still_fails, should_stop}); }
};

inline SharedText shrink_text(const TextShrinkTask& task) {
  std::vector<SeededInput> examples;
  examples.reserve(task.samples.size());
  for (const std::string& sample : task.samples) {
    examples.push_back({sample});
  }
  Shrinker shrinker = task.shrinker();
  format::drafted_editor({.examples = [&] { return std::span<const SeededInput>(examples); },
                          .is_legal = task.is_legal,
                          .answer_to = task.answer_to})
      ->offer_simpler(shrinker);
  return shrinker.best();
}

}  // namespace refute
