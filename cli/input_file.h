#pragma once

#include <string>

#include "core/model.h"

namespace refute::cli {

inline constexpr std::size_t max_builtin_input_bytes = 1 << 20;

// Reads a file, or standard input for "-", and shows its warnings. An error names the file.
Reading read_input(const Model& model, const std::string& file);

}  // namespace refute::cli
