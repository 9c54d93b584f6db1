#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "input/inputs.h"

namespace refute::format {

// Drafting takes some thirty times a text's size. A larger one is only cut in large parts, and only
// if there is a validator.
inline constexpr std::size_t max_drafted_bytes = 8 << 20;

// What a problem without a format shows about its inputs.
struct Evidence {
  std::function<std::span<const SeededInput>()> examples;  // From its generator, if it has one.
  std::function<std::optional<std::string>(Random&)> random_input;  // Likewise.
  Shrinker::Predicate is_legal;                                     // Its validator. May be empty.
  AnswerSource answer_to;
};

// Shrinks by a format that it drafts from the examples and the failing input. Without a validator,
// an edit has to keep all that the examples have in common.
std::shared_ptr<InputEditor> drafted_editor(Evidence evidence);

}  // namespace refute::format
