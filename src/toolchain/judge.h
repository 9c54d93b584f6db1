#pragma once

#include <string_view>
#include <vector>

#include "base/compare.h"
#include "base/limits.h"
#include "base/words.h"

namespace refute {

// What a judge adds to a problem's limits for a slower language.
struct Bonus {
  int time_factor = 1;
  int extra_seconds = 0;
  int memory_factor = 1;
  int extra_mb = 0;
};

// How a judge treats one language. The flags may use the placeholders of a Language's commands.
struct LanguageRules {
  std::string_view language;
  Words compile_flags;
  Words run_flags;
  int stack_mb = 0;  // 0 for the judge's usual stack.
  Bonus bonus;
  Words gcc_flags;  // Further flags for the compiler, which clang would refuse.
  Words arguments;  // For the program.
};

// All that --judge sets.
struct Judge {
  std::string_view name;
  std::vector<std::string_view> site_names;  // Parts of its own or a mirror's domain name.
  Comparison comparison;
  int stack_mb = 0;   // 0 for as much as the memory limit.
  int output_mb = 0;  // 0 where the judge publishes no limit.
  bool runs_windows = false;
  Words environment;  // NAME=VALUE.
  std::vector<LanguageRules> languages;

  // Plain rules for a language that the judge says nothing about.
  const LanguageRules& rules_for(std::string_view language) const;
};

inline constexpr std::string_view baekjoon_judge = "baekjoon";
inline constexpr std::string_view kattis_judge = "kattis";
// For loose files: Baekjoon's flags, but exactly the limits that were given.
inline constexpr std::string_view no_judge = "none";

const std::vector<Judge>& judges();

// In any letter case. Throws UsageError for an unknown name.
const Judge& judge_named(std::string_view name);

}  // namespace refute
