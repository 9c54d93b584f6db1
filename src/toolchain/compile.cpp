#include "toolchain/compile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>

#include "base/errors.h"
#include "base/text.h"

namespace refute {
namespace {

// The judge's flags for C or C++, the user's and the build's own. A precompiled header shares
// these.
Words code_flags(const BuildRequest& request, const Language& language) {
  const LanguageRules& rules = request.judge->rules_for(language.name);
  Words flags = rules.compile_flags;
  if (!contains(request.options.compiler, "clang")) {
    flags = flags + rules.gcc_flags;
  }
  if (language.name == "cpp" && !request.cpp_standard.empty()) {
    flags.push_back("-std=" + request.cpp_standard);
  }
  flags = flags + request.options.flags;
  switch (request.kind) {
    case BuildKind::judge:
    case BuildKind::switchboard:
      return flags;
    case BuildKind::sanitized:
      // Unoptimized, it compiles in half the time and no faulty access is dropped as dead.
      return flags + Words{"-O0", "-g1", "-fsanitize=address,undefined",
                           "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"};
    case BuildKind::inspected:
      // ASan sees what the checks on pointers would, and they take most of the time. The check of
      // an object's size sees an index that jumps over ASan's guard bytes.
      return flags + Words{"-Og",
                           "-g1",
                           "-fsanitize=address,undefined",
                           "-fno-sanitize=null,alignment,pointer-overflow,vptr",
                           "-fsanitize-recover=address",
                           "-D_GLIBCXX_ASSERTIONS",
                           "-D_GLIBCXX_SANITIZE_VECTOR",
                           "-I" + helper_path("checked").string()};
    case BuildKind::narrowing:
      return flags + Words{"-O1", "-g1", "-w", "-Wno-c++11-narrowing",
                           "-fsanitize=implicit-signed-integer-truncation"};
    case BuildKind::widened:
      // Only the GNU dialects take __int128 for an integer.
      for (std::string& flag : flags) {
        flag = replaced(flag, "-std=c++", "-std=gnu++");
      }
      return flags + Words{"-O1", "-w", "-fwrapv", "-fpermissive", "-Wno-narrowing"};
    case BuildKind::patterned:
    case BuildKind::zeroed:
      return flags + Words{"-O0", "-w"};
    case BuildKind::profiled:
      return flags + Words{"-O1", "-g1", "-fsanitize-coverage=trace-pc"};
    case BuildKind::instrumented:
      return flags + Words{"-fsanitize-coverage=trace-pc,trace-cmp"};
    case BuildKind::line_counting:
      return flags + Words{"-O0", "--coverage"};
  }
  return flags;
}

// GCC's dump names each variable that it fills.
Words local_variable_flags(const BuildRequest& request, const Words& flags) {
  const std::string zero = "-ftrivial-auto-var-init=zero";
  if (request.kind == BuildKind::patterned && std::ranges::count(flags, zero) == 0) {
    return {"-ftrivial-auto-var-init=pattern"};
  }
  return contains(request.options.compiler, "clang") ? Words{zero}
                                                     : Words{zero, "-fdump-tree-gimple-lineno"};
}

// Those, and the ones that find headers and link a host in.
Words native_flags(const BuildRequest& request, const Language& language, const Source& source) {
  Words flags = code_flags(request, language) + Words{"-iquote", request.folder()};
  for (const fs::path& folder : request.library_folders) {
    if (folder != request.folder()) {
      flags = flags + Words{"-idirafter", folder};
    }
  }

  // Most of testlib goes unused, and then need not be compiled. These take under half the time.
  if (request.is_helper && contains(source.text, "testlib.h")) {
    flags = flags + Words{"-O1", "-fwhole-program"};
  }
  // ASan cannot be linked statically, and older ones trip over a position-independent program.
  flags = flags +
          Words{request.is_sanitized() ? "-no-pie" : "-static",
                "-Wl,--wrap=_exit",
                "-Wl,--wrap=read,--wrap=write,--wrap=__read,--wrap=__write",
                "-Wl,--wrap=__lseek64,--wrap=__fstat64",
                "-Wl,--eh-frame-hdr,--wrap=__register_frame_info,--wrap=__deregister_frame_info",
                "-Wl,--whole-archive",
                helper_path("libnative_host.a")};
  if (request.kind == BuildKind::instrumented) {
    flags.push_back(helper_path("libcoverage_hooks.a"));
  }
  if (request.kind == BuildKind::profiled) {
    flags.push_back(helper_path("libprofile_hooks.a"));
  }
  if (request.kind == BuildKind::patterned || request.kind == BuildKind::zeroed) {
    flags = flags + local_variable_flags(request, flags);
  }
  if (request.kind == BuildKind::switchboard) {
    flags = flags + Words{helper_path("libswitchboard.a"), "-w", "-fno-diagnostics-show-caret"};
  }
  if (request.seeds_clock) {
    flags = flags + Words{helper_path("libseeded_clock.a"),
                          "-Wl,--wrap=time,--wrap=clock_gettime,--wrap=gettimeofday"};
  }
  return flags + Words{"-Wl,--no-whole-archive"};
}

// Editors follow FILE:LINE, but not the way in which Python gives a line.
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
// older one takes a second, which is not worth it for a typo.
bool may_be_due_to_standard(std::string_view complaint) {
  constexpr std::array signs{"is ambiguous", "redeclared", "ISO C", "gets",
                             "requires",     "concept",    "bool",  "random_shuffle"};
  return !contains(complaint, "ld: ") &&
         std::ranges::any_of(signs, [&](const char* sign) { return contains(complaint, sign); });
}

// In a makefile that has an empty rule for each file, as -MP writes it.
std::vector<fs::path> files_listed_in(std::string_view makefile, const fs::path& directory) {
  std::vector<fs::path> files;
  for (const std::string_view line : split_lines(makefile)) {
    if (line.ends_with(':')) {
      const std::string_view name = line.substr(0, line.size() - 1);
      files.push_back(directory /
                      replaced(replaced(replaced(name, "\\ ", " "), "\\#", "#"), "$$", "$"));
    }
  }
  return files;
}

struct Outcome {
  ProcessResult result;
  std::vector<fs::path> inputs;  // The files that went into it, as far as the tools tell.
};

// Also asks the compiler and the linker which headers and libraries they read.
Outcome run_listing_inputs(Keeper& keeper, Command command, const std::stop_token& stop = {},
                           bool keeps_all_errors = false) {
  const fs::path linked = keeper.folder() / "linked.d";
  // The headers go to standard output, where those of several sources add up. -pipe would send
  // them to the assembler.
  std::erase(command.words, "-pipe");
  command.words = command.words + Words{"-MD", "-MP",      "-MF",
                                        "-",   "-Xlinker", "--dependency-file=" + linked.string()};
  Outcome outcome{run_tool(keeper, command, stop, keeps_all_errors)};
  const std::string makefile = std::exchange(outcome.result.output, "") + "\n" +
                               (fs::exists(linked) ? read_file(linked) : "");
  outcome.inputs =
      files_listed_in(makefile, command.directory.empty() ? keeper.folder() : command.directory);
  return outcome;
}

// The result goes by the first header's name. The others then find their include guards set.
std::vector<fs::path> precompile(const Words& headers, Command compiler, Keeper& keeper) {
  const fs::path source = keeper.folder() / "all.h";
  const fs::path first = keeper.folder() / headers.front();
  fs::create_directories(first.parent_path());
  write_file(source, fmt::format("#include <{}>\n", fmt::join(headers, ">\n#include <")));
  compiler.words =
      compiler.words + Words{"-c", "-x", "c++-header", source, "-o", first.string() + ".gch"};
  // If this fails, the program is compiled without it, and that gives the better message.
  const Outcome outcome = run_listing_inputs(keeper, compiler);
  write_file(first, fmt::format("#include_next <{}>\n", headers.front()));
  return outcome.inputs;
}

class Compilation {
 public:
  Compilation(const BuildRequest& request, const Executable& executable, const Toolchain& tools,
              std::stop_token stop)
      : request_(request), executable_(executable), tools_(tools), stop_(std::move(stop)) {
    // Relative paths in the user's flags start in the user's folder, so the compiler runs there.
    const BuildOptions& options = request.options;
    if (!options.flags.empty() && !language_.compiler.program.empty()) {
      directory_ = fs::is_directory(options.flags_folder) ? fs::path(options.flags_folder)
                                                          : fs::current_path();
    }
  }

  CacheEntry result() const {
    const Words flags =
        executable_.is_native()
            ? native_flags(request_, language_, source_)
            : request_.judge->rules_for(language_.name).compile_flags + request_.options.flags;
    return cached(cache_key(language_.compile + flags + Words{source_.text}),
                  [&](Keeper& keeper) { return run(keeper, flags); });
  }

 private:
  std::string cache_key(const Words& settings) const {
    const Words all = Words{tools_.identity, directory_} + library_paths(language_.name) + settings;
    return fmt::to_string(fmt::join(all, "\n"));
  }

  Command compiler_command(const Words& arguments) const {
    return {Words{tools_.compiler} + arguments, {}, directory_};
  }

  // Every error of a switchboard names an edit to leave out.
  bool keeps_all_errors() const { return request_.kind == BuildKind::switchboard; }

  ProcessResult run_compiler(Keeper& keeper, const Words& arguments) const {
    return request_.warm_compiler
               ? request_.warm_compiler(arguments)
               : run_tool(keeper, compiler_command(arguments), stop_, keeps_all_errors());
  }

  // Gives the files that it read.
  std::vector<fs::path> run(Keeper& keeper, const Words& flags) const {
    const bool has_choice = language_.name == "cpp" && contains(source_.text, all_headers);
    const Words lean{"-I" + helper_path("checked/lean").string()};
    Outcome outcome =
        attempt(keeper, flags, has_choice && request_.needs_all_headers != true ? lean : Words{});
    if (!outcome.result.succeeded() && has_choice && !request_.needs_all_headers.has_value()) {
      outcome = attempt(keeper, flags, {});
      write_file(keeper.folder() / all_headers_mark, "");
    }
    if (!outcome.result.succeeded()) {
      throw compile_error(keeper, arguments_for(keeper, flags), outcome.result);
    }
    // A flag may name a further source, a library or a file of flags.
    for (const std::string& flag : request_.options.flags) {
      outcome.inputs.push_back(directory_ / flag.substr(flag.find_last_of("@=:") + 1));
    }
    return outcome.inputs;
  }

  Words arguments_for(const Keeper& keeper, const Words& flags) const {
    const Placeholders placeholders{
        flags, {{"{source}", source_.file_name}, {"{built}", keeper.folder()}}};
    return placeholders.fill_in(language_.compile);
  }

  Outcome attempt(Keeper& keeper, Words flags, const Words& header_flags) const {
    keeper.reset_folder({{source_.file_name, source_.text}});
    const std::optional<CacheEntry> header = precompiled_header(keeper, header_flags);
    if (header) {
      flags = Words{"-I" + header->folder.string(), "-fpch-deps"} + flags;
    }
    const Words arguments = arguments_for(keeper, flags + header_flags);
    if (request_.kind == BuildKind::widened) {
      return compile_widened(keeper, arguments);
    }
    return executable_.is_native() ? compile_native(keeper, arguments)
                                   : Outcome{run_compiler(keeper, arguments)};
  }

  Outcome compile_native(Keeper& keeper, const Words& arguments) const {
    const auto compile_with = [&](const Words& further) {
      return run_listing_inputs(keeper, compiler_command(arguments + further), stop_,
                                keeps_all_errors());
    };
    Outcome outcome = compile_with({});
    const std::string header = missing_header(outcome.result.errors);
    if (header.empty() || !fs::exists(request_.folder() / header)) {
      return outcome;
    }
    // As for <atcoder/dsu>. The folder is searched last, since it may well hold a program named
    // `stack`, and only when needed, since GCC then no longer searches it first for "x.h".
    return compile_with({"-idirafter", request_.folder()});
  }

  // The integers are widened after preprocessing, since macros may hide their types.
  Outcome compile_widened(Keeper& keeper, const Words& arguments) const {
    const fs::path path = keeper.folder() / source_.file_name;
    // The library's debug mode cannot be switched on after the first of its headers.
    write_file(path, replaced(source_.text, "_GLIBCXX_DEBUG", "REFUTE_NO_DEBUG"));
    Outcome outcome = compile_native(
        keeper, arguments + Words{"-E", "-include", helper_path("checked/wide_integers.h")});
    if (outcome.result.succeeded()) {
      write_file(path, with_wider_integers(read_file(keeper.folder() / "program")));
      outcome.result = run_compiler(keeper, arguments);
    }
    return outcome;
  }

  // A folder to search first, in which GCC finds the source's leading headers precompiled. Nothing
  // if there is none yet.
  std::optional<CacheEntry> precompiled_header(Keeper& source_keeper,
                                               const Words& header_flags) const {
    // Only GCC picks one up by itself, and ignores it where it would change the meaning.
    if (!contains(tools_.identity, "Free Software Foundation") || language_.name != "cpp" ||
        request_.kind == BuildKind::widened) {
      return std::nullopt;
    }
    const Words headers = headers_to_precompile(source_keeper);
    const Words flags =
        Words(language_.compile.begin(), std::ranges::find(language_.compile, "{built}/{source}")) +
        code_flags(request_, language_) + header_flags;
    return headers.empty()
               ? std::nullopt
               : cached_or_postponed(cache_key(headers + flags),
                                     std::bind_front(precompile, headers, compiler_command(flags)));
  }

  Words headers_to_precompile(Keeper& keeper) const {
    Words headers = leading_headers(source_.text);
    // With only the source's own folder to search, the compiler lists just the headers that the
    // source names. With no folder at all, it would refuse every #include <...>.
    const Words list{tools_.compiler, "-M", "-MG", "-nostdinc", "-I.", source_.file_name};
    if (headers.empty() && contains(run_tool(keeper, {list}, stop_).output, all_headers)) {
      headers.emplace_back(all_headers);
    }
    return headers;
  }

  UsageError compile_error(Keeper& keeper, const Words& arguments,
                           const ProcessResult& result) const {
    const std::string complaint =
        replaced(complaint_of(result), keeper.folder().string() + "/", "");
    std::string advice = source_.java.needs_java_25
                             ? "A main method that is not static, or has no class, needs Java 25"
                             : what_is_missing(complaint);
    if (executable_.is_native() && request_.kind == BuildKind::judge &&
        may_be_due_to_standard(complaint)) {
      for (const std::string& standard :
           language_.name == "c" ? Words{"-std=gnu11"} : Words{"-std=gnu++17", "-std=gnu++11"}) {
        const Command older = compiler_command(arguments + Words{standard, "-fsyntax-only"});
        if (advice.empty() && run_tool(keeper, older).succeeded()) {
          advice = "It compiles under an older standard; if the judge uses that, give --flags=" +
                   standard;
        }
      }
    }
    const std::string message = python_place(complaint, source_.file_name) + complaint;
    return UsageError{fmt::format("{} does not compile:\n{}\n{}", executable_.name,
                                  replaced(message, source_.file_name, shown_path(request_.path)),
                                  advice)};
  }

  const BuildRequest& request_;
  const Executable& executable_;
  const Language& language_ = *executable_.language;
  const Source& source_ = executable_.source;
  const Toolchain& tools_;
  std::stop_token stop_;
  fs::path directory_;  // Empty for the keeper's folder.
};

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
  return Compilation(request, executable, tools, stop).result();
}

}  // namespace refute
