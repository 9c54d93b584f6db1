#include "toolchain/windows.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <array>

#include "base/text.h"
#include "toolchain/toolchain.h"

namespace refute {
namespace {

struct Difference {
  Hosting languages;
  const char* sign;
  const char* words;
};

constexpr auto known_differences = std::to_array<Difference>({
    {Hosting::native, R"(\blong\b|\b1[lL]\s*<<)",
     "long has 32 bits there, and 64 here; for more, write long long"},
    {Hosting::native, R"(\brand\s*\(|\brandom_shuffle\b)", "rand() stops at 32,767 there"},
    {Hosting::python, R"(\bsetrecursionlimit\b)",
     "the stack there is small, and deep recursion can crash whatever this limit is"},
});

std::optional<SourceLine> first_line_with(const RE2& sign, std::string_view source) {
  static const RE2 ignored(R"(//.*|\blong\s+(long|double)\b|\bdouble\s+long\b)", RE2::Latin1);
  int number = 0;
  for (const std::string_view line : split_lines(source)) {
    ++number;
    std::string code(line);
    RE2::GlobalReplace(&code, ignored, "");
    if (RE2::PartialMatch(code, sign)) {
      return SourceLine{number, std::string(line.substr(0, line.find("//")))};
    }
  }
  return std::nullopt;
}

Warning on_windows(std::string_view words, std::optional<SourceLine> line) {
  return {Warning::Kind::differs_on_judge, fmt::format("the judge runs Windows: {}", words),
          std::move(line)};
}

// Linux counts only the pages that a program touches.
std::optional<Warning> oversized_globals(const Executable& executable) {
  const std::optional<fs::path> lister = find_executable("nm");
  if (!lister) {
    return std::nullopt;
  }
  Keeper keeper;
  const std::string symbols =
      run_tool(keeper,
               {{*lister, "--size-sort", "--demangle", "--radix=d", executable.command.words[0]}})
          .output;
  std::uint64_t bytes = 0;
  std::string_view largest;
  for (std::string_view line : split_lines(symbols)) {
    bytes += parse_number<std::uint64_t>(take_token(line)).value_or(0);
    largest = line.substr(line.find_last_of(" :") + 1);  // npos + 1 is 0.
  }
  if (bytes >> 20 < static_cast<std::uint64_t>(executable.limits.memory_mb)) {
    return std::nullopt;
  }
  std::string name;
  RE2::PartialMatch(largest, R"(^(\w*))", &name);
  return on_windows(
      fmt::format(
          "its global data takes {} MB, which counts against the limit there even if unused",
          bytes >> 20),
      first_line_with(R"(\b)" + name + R"(\s*\[)", executable.source.text));
}

}  // namespace

std::string with_portable_conversions(std::string_view source) {
  return replaced(source, "%I64", "%ll");
}

std::vector<Warning> differences_on_windows(const Executable& executable) {
  std::vector<Warning> warnings;
  for (const Difference& difference : known_differences) {
    if (executable.language == nullptr || executable.language->hosting != difference.languages) {
      continue;
    }
    if (auto line = first_line_with(difference.sign, executable.source.text)) {
      warnings.push_back(on_windows(difference.words, std::move(line)));
    }
  }
  if (auto warning = executable.is_native() ? oversized_globals(executable) : std::nullopt) {
    warnings.push_back(std::move(*warning));
  }
  return warnings;
}

}  // namespace refute
