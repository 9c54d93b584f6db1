#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/build/language.h"

namespace refute {

inline constexpr std::size_t max_source_bytes = 4 << 20;

// A user's file, ready for a compiler.
struct Source {
  std::string text;        // In UTF-8, whatever it was saved in.
  std::string file_name;   // One that the compiler accepts.
  std::string main_class;  // For Java.
};

Source prepare_source(std::string_view bytes, const Language& language);

// The files that a C or C++ text includes from these folders, directly or through each other.
std::vector<fs::path> local_headers(std::string_view text, const std::vector<fs::path>& folders);

bool includes_header(std::string_view text, std::string_view header);

}  // namespace refute
