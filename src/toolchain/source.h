#pragma once

// Reads and rewrites the text of a user's source, without a compiler.

#include <string>
#include <string_view>

#include "toolchain/language.h"

namespace refute {

struct JavaOutline {
  std::string file_stem;       // javac insists on the public class's name.
  std::string main_class;      // With its package; empty if no class has a main method.
  bool needs_java_25 = false;  // Its main method is not static, or is in no class.
};

// Reads declarations only, and leaves every error to the compiler.
JavaOutline outline_java(std::string_view source);

inline constexpr std::size_t max_source_bytes = 4 << 20;

// A user's file, ready for a compiler.
struct Source {
  std::string text;       // In UTF-8, whatever it was saved in.
  std::string file_name;  // One that the compiler accepts.
  JavaOutline java;
};

Source prepare_source(std::string_view bytes, const Language& language);

// Gives every signed integer of the user's code twice the bits, literals too. The text is the
// preprocessor's output, and starts with runtime/checked/wide_integers.h. The result need not
// compile, or mean the same: the caller has to test that.
std::string with_wider_integers(std::string_view preprocessed);

inline constexpr std::string_view all_headers = "bits/stdc++.h";

// The library headers that a C++ source names before anything else.
Words leading_headers(std::string_view source);

}  // namespace refute
