#include "runner/unset_memory.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <map>

#include "base/text.h"
#include "runner/abnormal_end.h"
#include "runner/runner.h"

namespace refute {
namespace {

// The null pointer that it gives fits a further declarator in any declaration.
constexpr std::string_view zeroing_macro = R"(
#ifdef __cplusplus
#define REFUTE_NULL nullptr
extern "C"
#else
#define REFUTE_NULL (void*)0
#endif
char* refute_setting(const char*) __asm__("getenv");
#define REFUTE_ZERO(x, id) *refute_##id = (__builtin_strcmp(refute_setting("REFUTE_ZERO"), #id) || __builtin_memset((void*)&x, 0, sizeof x), REFUTE_NULL)
)";

// Of the comma or semicolon that ends the declarator. npos if it has a value, or is a parameter.
std::size_t end_of_declarator(std::string_view source, std::size_t start) {
  int depth = 0;
  for (std::size_t at = start; at < source.size(); ++at) {
    const char symbol = source[at];
    depth += symbol == '[' ? 1 : (symbol == ']' ? -1 : 0);
    if (depth == 0 && contains(",;=(){}:", {&symbol, 1})) {
      return symbol == ',' || symbol == ';' ? at : std::string_view::npos;
    }
  }
  return std::string_view::npos;
}

// By where each one's declarator ends. One that a macro declares is not there by its name.
std::map<std::size_t, UnsetVariable> variables_in(const Executable& zeroed) {
  static const RE2 filled(R"re(main\.\w+:(\d+):(\d+)\] [^\n]*\.DEFERRED_INIT [^\n]*&"(\w+)")re");
  const std::string& source = zeroed.source.text;
  const std::vector<std::string_view> lines = split_lines(source);
  std::map<std::size_t, UnsetVariable> variables;
  for (const fs::path& file : list_folder(zeroed.entries.front().folder)) {
    const std::string dump = file.extension() == ".gimple" ? read_file(file) : "";
    re2::StringPiece rest = dump;
    std::size_t line = 0;
    std::size_t column = 0;
    for (std::string name; RE2::FindAndConsume(&rest, filled, &line, &column, &name);) {
      if (line - 1 >= lines.size() || column - 1 >= lines[line - 1].size() ||
          !lines[line - 1].substr(column - 1).starts_with(name)) {
        continue;
      }
      const std::size_t end =
          end_of_declarator(source, &lines[line - 1][column - 1] - source.data());
      if (end != std::string_view::npos) {
        variables[end] = {name, source_line(zeroed, static_cast<int>(line)).value()};
      }
    }
  }
  return variables;
}

}  // namespace

Executable with_patterned_heap(Executable executable) {
  // The allocator's cache of small blocks would skip the pattern.
  const std::string setting = "GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0";
  executable.command.environment.push_back(setting);
  for (HostCommand& host : executable.hosts) {
    host.command.environment.push_back(setting);
  }
  return executable;
}

std::optional<SourceLine> only_allocation(const Executable& executable) {
  static const RE2 allocates(R"(\b(malloc|realloc|reserve)\s*\(|\bnew\s+\w)", RE2::Latin1);
  std::vector<int> numbers;
  int number = 0;
  for (const std::string_view line : split_lines(executable.source.text)) {
    if (++number; RE2::PartialMatch(std::string(line.substr(0, line.find("//"))), allocates)) {
      numbers.push_back(number);
    }
  }
  return numbers.size() == 1 ? source_line(executable, numbers[0]) : std::nullopt;
}

VariableLocator::VariableLocator(Inspector& inspector, const Executable& zeroed)
    : inspector_(inspector) {
  const std::string& source = zeroed.source.text;
  std::string edited(zeroing_macro);
  std::size_t copied = 0;
  for (auto& [end, variable] : variables_in(zeroed)) {
    edited += fmt::format("{}, REFUTE_ZERO({}, {})", source.substr(copied, end - copied),
                          variable.name, variables_.size());
    copied = end;
    variables_.push_back(std::move(variable));
  }
  BuildRequest request = inspector.request();
  request.bytes = edited + source.substr(copied);
  // A jump may now cross a declaration that has a value.
  request.options.flags.emplace_back("-fpermissive");
  build_.emplace(std::move(request), BuildKind::patterned);
}

std::optional<UnsetVariable> VariableLocator::culprit(const Request& request,
                                                      const std::string& output_with_zeros) {
  const Executable* const built = variables_.empty() ? nullptr : inspector_.await(build_.value());
  for (std::size_t index = 0; built != nullptr && index < variables_.size(); ++index) {
    Executable executable = *built;
    executable.command.environment.push_back(fmt::format("REFUTE_ZERO={}", index));
    const ProcessResult result = Runner(std::move(executable)).run(request, RunMode::fresh);
    if (result.succeeded() && result.output == output_with_zeros) {
      return variables_[index];
    }
  }
  return std::nullopt;
}

}  // namespace refute
