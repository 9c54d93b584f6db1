#pragma once

// Shrinks a failing input whose format nobody declared. See docs/text-shrinking.md.

#include <functional>
#include <string>
#include <vector>

namespace refute {

struct TextShrinkTask {
  std::string input;                 // The failing input.
  std::vector<std::string> samples;  // The generators' own outputs; there may be none.
  std::function<bool(const std::string&)> is_legal;     // The validator; empty if there is none.
  std::function<bool(const std::string&)> still_fails;  // Only sees what passed is_legal.
  std::function<bool()> should_stop;                    // Polled often; may be empty.
};

// The simplest failing text found, or else the input. Deterministic, and never asks about a text
// twice. Without a validator, it keeps to what the samples show to be legal.
std::string shrink_text(const TextShrinkTask& task);

}  // namespace refute
