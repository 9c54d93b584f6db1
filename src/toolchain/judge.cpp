// The table of judges. docs/judges.md has the sources, and what refute cannot imitate.
//
// C++23 is spelt 2b and C23 2x, which older compilers take too. Flags that only warn are left out.

#include "toolchain/judge.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"

namespace refute {
namespace {

using Mode = Comparison::Mode;

// All second-hand, from copies of its help pages.
Judge baekjoon() {
  const Words macros{"-DONLINE_JUDGE", "-DBOJ"};
  return {.name = baekjoon_judge,
          .site_names = {"acmicpc", "baekjoon"},
          .comparison = {Mode::judge},
          .languages = {
              {"cpp", Words{"-std=gnu++20"} + macros},
              {"c", Words{"-std=gnu11"} + macros},
              {"java", {}, {"-DONLINE_JUDGE=1", "-DBOJ=1"}, 512, {2, 1, 2, 16}},
              {"kotlin", {}, {"-DONLINE_JUDGE=1", "-DBOJ=1"}, 512, {2, 1, 2, 16}},
              {.language = "python", .bonus = {3, 2, 2, 32}},
              {.language = "pypy", .bonus = {3, 2, 2, 128}},
              {.language = "rust", .bonus = {1, 0, 1, 16}},
              {"javascript", {}, {"--stack-size=65536"}, 512, {3, 2, 2, 0}},
              {.language = "go", .bonus = {1, 2, 1, 512}},
              {.language = "csharp", .bonus = {2, 1, 2, 16}},
          }};
}

// All second-hand, from copies of its posts on compiler options. Each problem there has a checker
// of its own; the comparison is that of testlib's wcmp.
Judge codeforces() {
  return {
      .name = "codeforces",
      .site_names = {"codeforces", "codeforc", "gym"},
      .comparison = {Mode::tokens},
      .stack_mb = 256,
      .runs_windows = true,
      .languages = {
          {"cpp", {"-std=c++2b", "-DONLINE_JUDGE"}},
          {"c", {"-std=gnu11", "-DONLINE_JUDGE"}},
          {"java", {}, {"-XX:TieredStopAtLevel=1", "-XX:NewRatio=5", "-DONLINE_JUDGE=true"}, 64},
          {"kotlin", {}, {"-DONLINE_JUDGE=true"}, 64},
          {"rust", {"--cfg", "ONLINE_JUDGE"}},
          {.language = "csharp", .stack_mb = 64},
      }};
}

// Second-hand, from copies of its language list of October 2025. No source was found for the
// comparison, the stack of C and C++ or a bonus, so those are assumed.
Judge atcoder() {
  const Words long_integers{"-X", "int_max_str_digits=0"};
  return {.name = "atcoder",
          .site_names = {"atcoder"},
          .comparison = {Mode::tokens},
          .environment = {"ATCODER=1"},
          .languages = {
              {.language = "cpp",
               .compile_flags = {"-std=gnu++2b", "-DONLINE_JUDGE", "-DATCODER", "-march=native",
                                 "-fconstexpr-depth=1024"},
               .gcc_flags = {"-ftrivial-auto-var-init=zero", "-fconstexpr-loop-limit=524288",
                             "-fconstexpr-ops-limit=2097152"}},
              {"c", {"-std=gnu2x", "-DONLINE_JUDGE"}},
              {"java", {}, {"-DONLINE_JUDGE=true"}},
              {"python", {}, long_integers},
              {"pypy", {}, long_integers},
              {"rust", {"--cfg", "atcoder"}},
              {.language = "javascript",
               .run_flags = {"--stack-size={stack_kb}"},
               .arguments = {"ONLINE_JUDGE", "ATCODER"}},
          }};
}

// From its language pages and its problemtools. It defines no macro.
Judge kattis() {
  return {.name = "kattis",
          .site_names = {"kattis"},
          .comparison = {.mode = Mode::tokens, .ignore_case = true},
          .output_mb = 8,
          .languages = {
              {"cpp", {"-std=gnu++2b"}},
              {"c", {"-std=gnu17"}},
              {.language = "java", .stack_mb = 64},
              {.language = "kotlin", .stack_mb = 64},
              {"rust", {"-C", "target-cpu=native"}},
          }};
}

Judge none() {
  Judge judge = baekjoon();
  judge.name = no_judge;
  judge.site_names.clear();
  for (LanguageRules& rules : judge.languages) {
    rules.bonus = {};
  }
  return judge;
}

}  // namespace

const LanguageRules& Judge::rules_for(std::string_view language) const {
  static const LanguageRules plain;
  const auto found = std::ranges::find(languages, language, &LanguageRules::language);
  return found != languages.end() ? *found : plain;
}

const std::vector<Judge>& judges() {
  static const std::vector<Judge> table{baekjoon(), codeforces(), atcoder(), kattis(), none()};
  return table;
}

const Judge& judge_named(std::string_view name) {
  return find_named(judges(), "judge", lower_case(name));
}

}  // namespace refute
