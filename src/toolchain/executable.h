#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "process/process.h"
#include "toolchain/cache.h"
#include "toolchain/judge.h"
#include "toolchain/source.h"

namespace refute {

// The judge's build, and the further ones of a C or C++ program.
enum class BuildKind : std::uint8_t {
  judge,
  sanitized,  // Stops at any undefined behaviour.
  inspected,  // Several times faster than that, with fewer checks, and goes on after most.
  narrowing,  // Reports each place where a conversion changes an integer. It needs clang.
  widened,    // Its signed integers have twice the bits. It is built as C++.
  patterned,  // Not optimized. Local variables start as a pattern, unless the judge zeroes them.
  zeroed,     // Not optimized, and they start as zero.
  instrumented,
  line_counting,
  profiled,
  switchboard,  // The source has many edits in it, of which each run chooses one. Any language.
};

// The user's overrides of what the judge would do. Empty or 0 means as the judge does.
struct BuildOptions {
  std::string language;
  std::string compiler;
  std::string interpreter;
  Words flags;               // For the compiler, after the judge's.
  std::string flags_folder;  // Where the relative paths in those start.
  Words run_flags;           // For the interpreter or the JVM.
  double seconds = 0;        // These limits get no language bonus.
  int memory_mb = 0;
  int stack_mb = 0;
  int output_mb = 0;
  bool fast_runners = true;
};

struct BuildRequest {
  fs::path path;
  Limits limits;  // The problem's, before the language's bonus.
  BuildOptions options;
  BuildKind kind = BuildKind::judge;
  std::string cpp_standard;   // Empty for the judge's.
  bool is_under_test = true;  // Else a runner may hide its memory errors.
  bool is_helper = false;     // A generator, a validator or the like, whose time nobody judges.
  std::vector<fs::path> library_folders;  // Searched for headers and Python modules.
  const Judge* judge = &judge_named(no_judge);
  NamedFiles files;
  bool seeds_clock = false;          // The clock that it sees follows its arguments.
  std::optional<std::string> bytes;  // The file as it was first read; else it is read now.
  // As Executable::needs_all_headers(). If it is not known, a build that fails is made twice.
  std::optional<bool> needs_all_headers;
  // Takes the compiler's arguments, in place of a new process. May be empty.
  std::function<ProcessResult(const Words&)> warm_compiler;

  bool is_sanitized() const;
  fs::path folder() const { return fs::absolute(path).parent_path(); }
};

// A way to run a program on many inputs in one go; see runtime/host_protocol.h.
struct HostCommand {
  std::string runner;  // Its name for the user.
  Command command;
  int cases_per_second = 0;    // A rough, fixed figure that budgets of effort are scaled by.
  bool takes_batches = false;  // As in runtime/batch.h. It lets the program open no file.
  bool keeps_errors = false;   // Standard error is dropped unless it is part of the answer.
};

struct Executable {
  std::string name;  // The user's file name.
  const Language* language = &prebuilt;
  Source source;
  Limits limits;  // As the verdicts state them.
  ProcessLimits enforced;
  Command command;
  std::optional<Command> idle;     // Starts as `command` does, but runs none of the program.
  std::string stamp;               // Of a prebuilt file, to tell whether it has changed.
  std::vector<HostCommand> hosts;  // The fastest first.
  int fresh_cases_per_second = 0;
  std::vector<CacheEntry> entries;  // The first holds the program.

  bool is_native() const { return language->is_native(); }
  // True if it does not compile with the lean <bits/stdc++.h>.
  bool needs_all_headers() const;
};

// Throws UsageError if the file is neither a source nor executable.
const Language& choose_language(const fs::path& path, const BuildOptions& options);

// From the flag, or else the judge, or else the problem.
int output_limit_mb(const BuildRequest& request);

// Compiles, or takes the result from the cache. Throws UsageError with the compiler's message.
Executable build(const BuildRequest& request, const std::stop_token& stop = {});

}  // namespace refute
