#include "toolchain/native.h"

#include <algorithm>

#include "base/text.h"

namespace refute {
namespace {

bool is_sanitized(const BuildRequest& request) {
  return request.kind == BuildKind::sanitized || request.kind == BuildKind::inspected ||
         request.kind == BuildKind::narrowing ||
         std::ranges::any_of(request.options.flags, [](const std::string& flag) {
           return flag.starts_with("-fsanitize=");
         });
}

}  // namespace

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
    case BuildKind::profiled:
      return flags + Words{"-O1", "-g1", "-fsanitize-coverage=trace-pc"};
    case BuildKind::instrumented:
      return flags + Words{"-fsanitize-coverage=trace-pc,trace-cmp"};
    case BuildKind::line_counting:
      return flags + Words{"-O0", "--coverage"};
  }
  return flags;
}

Words native_flags(const BuildRequest& request, const Language& language, const Source& source) {
  Words flags = code_flags(request, language);
  flags = flags + Words{"-iquote", request.folder()};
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
          Words{is_sanitized(request) ? "-no-pie" : "-static",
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
  if (request.seeds_clock) {
    flags = flags + Words{helper_path("libseeded_clock.a"),
                          "-Wl,--wrap=time,--wrap=clock_gettime,--wrap=gettimeofday"};
  }
  return flags + Words{"-Wl,--no-whole-archive"};
}

void add_native_hosts(const BuildRequest& request, Executable& executable) {
  Command& command = executable.command;
  executable.idle = {command.words, {"REFUTE_HOST=start"}};
  if (request.kind == BuildKind::widened) {
    executable.enforced.limits.memory_mb *= 2;
    executable.enforced.stack_mb *= 2;
  }
  if (is_sanitized(request)) {
    ProcessLimits& enforced = executable.enforced;
    enforced.limits.seconds *= 3;
    enforced.limits.memory_mb = 2 * enforced.limits.memory_mb + 512;
    std::string options = "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigfpe=1";
    if (request.kind == BuildKind::inspected) {
      // Errors that are harmless in the judge's build should not stop this one.
      options += ":alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:max_malloc_fill_size=0";
      options += ":malloc_context_size=0:halt_on_error=0";
    }
    command.environment = {options, "UBSAN_OPTIONS=print_stacktrace=1"};
    executable.hosts = {
        {"fork", {command.words, {"REFUTE_HOST=fork", options + ":symbolize=0"}}, 300}};
    executable.fresh_cases_per_second = 50;
    return;
  }
  // A case that went to a fresh process would give the fuzzer no coverage.
  const bool one_heap = !request.is_under_test || request.kind == BuildKind::instrumented;
  executable.hosts = {
      {"snapshot",
       {command.words, {one_heap ? "REFUTE_HOST=one-heap" : "REFUTE_HOST=snapshot"}},
       20'000,
       true},
      {"fork", {command.words, {"REFUTE_HOST=fork"}}, 2'000}};
}

}  // namespace refute
