#include "toolchain/compile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/text.h"
#include "process/environment.h"
#include "toolchain/missing.h"
#include "toolchain/native.h"
#include "toolchain/precompiled.h"

namespace refute {
namespace {

// Relative paths in the user's flags start in the user's folder, so the compiler runs there.
fs::path compiler_directory(const BuildRequest& request, const Language& language) {
  const BuildOptions& options = request.options;
  if (options.flags.empty() || language.compiler.program.empty()) {
    return {};
  }
  return fs::is_directory(options.flags_folder) ? fs::path(options.flags_folder)
                                                : fs::current_path();
}

// A flag may name a further source, a library or a file of flags.
std::vector<fs::path> files_named_by(const Words& flags) {
  std::vector<fs::path> files;
  for (const std::string& flag : flags) {
    files.emplace_back(flag.substr(flag.find_last_of("@=:") + 1));  // npos + 1 is 0.
  }
  return files;
}

// Python gives the line in words of its own, which no editor follows.
std::string python_place(const std::string& complaint, const std::string& file_name) {
  const std::string marker = fmt::format("File \"{}\", line ", file_name);
  const std::size_t at = complaint.find(marker);
  if (at == std::string::npos) {
    return "";
  }
  std::string_view rest = std::string_view(complaint).substr(at + marker.size());
  return fmt::format("{}:{}: {}\n", file_name, take_token(rest), split_lines(complaint).back());
}

// Each new standard takes names, as `data` and `requires`, or drops some, as `gets`. Trying an
// older one takes a second, which a slip of the hand should not wait for.
bool may_be_due_to_standard(std::string_view complaint) {
  constexpr std::array signs{"is ambiguous", "redeclared", "ISO C", "gets",
                             "requires",     "concept",    "bool",  "random_shuffle"};
  return !contains(complaint, "ld: ") &&
         std::ranges::any_of(signs, [&](const char* sign) { return contains(complaint, sign); });
}

std::string older_standard_advice(const Executable& executable, Keeper& keeper,
                                  const Command& command) {
  Command older = command;
  for (const std::string& standard : executable.language->name == "c"
                                         ? Words{"-std=gnu11"}
                                         : Words{"-std=gnu++17", "-std=gnu++11"}) {
    older.words = command.words + Words{standard, "-fsyntax-only"};
    if (run_tool(keeper, older).succeeded()) {
      return fmt::format(
          "It compiles under an older standard; if you submit it so, give --flags={}", standard);
    }
  }
  return "";
}

UsageError refusal(const BuildRequest& request, const Executable& executable,
                   const ProcessResult& result, Keeper& keeper, const Command& command) {
  const std::string complaint = replaced(complaint_of(result), keeper.folder().string() + "/", "");
  const std::string& file_name = executable.source.file_name;
  std::string advice = executable.source.needs_java_25
                           ? "A main method that is not static, or has no class, needs Java 25"
                           : what_is_missing(complaint);
  if (advice.empty() && executable.is_native() && request.kind == BuildKind::judge &&
      may_be_due_to_standard(complaint)) {
    advice = older_standard_advice(executable, keeper, command);
  }
  return UsageError{fmt::format(
      "{} does not compile:\n{}\n{}", executable.name,
      replaced(python_place(complaint, file_name) + complaint, file_name, shown_path(request.path)),
      advice)};
}

}  // namespace

Words Placeholders::fill_in(const Words& pattern) const {
  Words words;
  for (std::string word : pattern) {
    if (word == "{flags}") {
      words = words + flags;
      continue;
    }
    // rustc refuses an option that comes twice.
    const auto overrides = [&](const std::string& flag) {
      return word.starts_with("--") && flag.starts_with(word.substr(0, word.find('=')));
    };
    if (contains(word, "=") && std::ranges::any_of(flags, overrides)) {
      continue;
    }
    for (const auto& [blank, value] : values) {
      word = replaced(word, blank, value);
    }
    words.push_back(word);
  }
  return words;
}

CacheEntry compile(const BuildRequest& request, const Executable& executable,
                   const Toolchain& tools, const std::stop_token& stop) {
  const Language& language = *executable.language;
  const Source& source = executable.source;
  const fs::path directory = compiler_directory(request, language);
  const Words flags =
      executable.is_native()
          ? native_flags(request, language, source)
          : request.judge->rules_for(language.name).compile_flags + request.options.flags;
  const Words settings = Words{tools.identity, directory} + language.compile + flags +
                         library_paths(language.name) + Words{source.text};
  return cached(fmt::to_string(fmt::join(settings, "\n")), [&](Keeper& keeper) {
    keeper.reset_folder({{source.file_name, source.text}});
    Placeholders placeholders{flags,
                              {{"{source}", source.file_name}, {"{built}", keeper.folder()}}};
    const bool widens = request.kind == BuildKind::widened;
    const auto header =
        widens ? std::nullopt
               : precompiled_header(request, keeper, executable, tools, directory, stop);
    if (header) {
      placeholders.flags = Words{"-I" + header->folder.string(), "-fpch-deps"} + placeholders.flags;
    }
    const Command command{
        Words{tools.compiler} + placeholders.fill_in(language.compile), {}, directory};
    Compilation compilation = widens ? compile_widened(request, source, keeper, command, stop)
                              : executable.is_native()
                                  ? compile_native(request, keeper, command, stop)
                                  : Compilation{run_tool(keeper, command, stop)};
    if (!compilation.result.succeeded()) {
      throw refusal(request, executable, compilation.result, keeper, command);
    }
    for (const fs::path& file : files_named_by(request.options.flags)) {
      compilation.inputs.push_back(directory / file);
    }
    return compilation.inputs;
  });
}

}  // namespace refute
