#pragma once

#include <memory>
#include <optional>

#include "format/instance.h"
#include "input/inputs.h"

namespace refute::format {

// Edits the inputs of a format. Those that `is_legal` rejects are dropped; it may be empty.
std::shared_ptr<InputEditor> format_editor(std::shared_ptr<const Format> format,
                                           Shrinker::Predicate is_legal = {});

// Nothing unless the input is one repeat, after at most a line with its count.
std::optional<TestList> split_tests(const Instance& instance);

}  // namespace refute::format
