#include "harness/build/native.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/system/notice.h"

namespace refute {
namespace {

constexpr std::string_view all_headers = "bits/stdc++.h";

// Those that a precompiled header has to share with the program.
Words code_flags(const BuildRequest& request, bool is_cpp) {
  Words flags;
  if (is_cpp && !request.cpp_standard.empty()) {
    flags.push_back("-std=" + request.cpp_standard);
  }
  flags = flags + request.options.flags;
  switch (request.variant) {
    case Variant::judge:
      return flags;
    case Variant::sanitized:
      // Unoptimized, it compiles in half the time and no faulty access is dropped as dead.
      return flags + Words{"-O0", "-g1", "-fsanitize=address,undefined",
                           "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"};
    case Variant::instrumented:
      return flags + Words{"-fsanitize-coverage=trace-pc,trace-cmp"};
    case Variant::line_counting:
      return flags + Words{"-O0", "--coverage"};
  }
  return flags;
}

bool is_sanitized(const BuildRequest& request) {
  return request.variant == Variant::sanitized ||
         std::ranges::any_of(request.options.flags, [](const std::string& flag) {
           return flag.starts_with("-fsanitize=");
         });
}

}  // namespace

NativeBuild plan_native_build(const BuildRequest& request, const Source& source) {
  NativeBuild plan{.flags = code_flags(request, source.file_name.ends_with(".cpp"))};

  std::vector<fs::path> folders;
  const Words& own = request.options.flags;
  for (auto flag = own.begin(); flag != own.end(); ++flag) {
    if (flag->starts_with("-I")) {
      // The compiler runs elsewhere, so a relative folder has to be given again.
      const std::string folder = *flag == "-I" && flag + 1 != own.end() ? flag[1] : flag->substr(2);
      folders.push_back(fs::current_path() / folder);
    }
  }
  for (const fs::path& folder : folders) {
    plan.flags.push_back("-I" + folder.string());
  }
  // Last, since a folder of the user's may well hold a program named `stack` or `queue`.
  for (const fs::path& folder : request.library_folders) {
    plan.flags = plan.flags + Words{"-idirafter", folder};
    folders.push_back(folder);
  }
  folders.push_back(fs::absolute(request.path).parent_path());
  plan.flags = plan.flags + Words{"-iquote", folders.back()};
  for (const fs::path& header : local_headers(source.text, folders)) {
    plan.inputs += read_file(header);
  }

  // ASan cannot be linked statically, and older ones trip over a position-independent program.
  plan.flags = plan.flags + Words{is_sanitized(request) ? "-no-pie" : "-static", "-Wl,--wrap=_exit",
                                  "-Wl,--whole-archive"};
  Words archives{helper_path("libnative_host.a")};
  if (request.variant == Variant::instrumented) {
    archives.push_back(helper_path("libcoverage_hooks.a"));
  }
  for (const std::string& archive : archives) {
    plan.inputs += read_file(archive);
  }
  plan.flags = plan.flags + archives + Words{"-Wl,--no-whole-archive"};
  return plan;
}

std::optional<CacheEntry> precompiled_header(const BuildRequest& request, const Language& language,
                                             const Source& source, const Toolchain& tools,
                                             const std::stop_token& stop) {
  // Only GCC picks one up by itself, and ignores it where it would change the meaning.
  const bool is_gcc = tools.identity.find("Free Software Foundation") != std::string::npos;
  if (!is_gcc || language.name != "cpp" || !includes_header(source.text, all_headers)) {
    return std::nullopt;
  }
  const Words judges(language.compile.begin(), std::ranges::find(language.compile, "{source}"));
  const Words flags = judges + code_flags(request, true);
  return cached(
      fmt::format("header {} {}", tools.identity, fmt::join(flags, " ")), [&](Keeper& keeper) {
        if (request.variant == Variant::judge) {
          notice(fmt::format("precompiling {}, once", all_headers));
        }
        fs::create_directory(keeper.folder() / "bits");
        write_file(keeper.folder() / "all.h", fmt::format("#include <{}>\n", all_headers));
        const std::string output = fmt::format("{}.gch", all_headers);
        // If this fails, the program is compiled without it, and that gives the better message.
        run_tool(
            keeper,
            Words{tools.compiler} + flags + Words{"-c", "-x", "c++-header", "all.h", "-o", output},
            stop);
        write_file(keeper.folder() / all_headers, fmt::format("#include_next <{}>\n", all_headers));
      });
}

void add_native_hosts(const BuildRequest& request, Executable& executable) {
  Command& command = executable.command;
  if (is_sanitized(request)) {
    Allowance& allowance = executable.allowance;
    allowance.limits.seconds *= 3;
    allowance.limits.memory_mb = 2 * allowance.limits.memory_mb + 512;
    const std::string options = "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigfpe=1";
    command.environment = {options, "UBSAN_OPTIONS=print_stacktrace=1"};
    executable.hosts = {
        {"fork", {command.words, {"REFUTE_HOST=fork", options + ":symbolize=0"}}, 300}};
    executable.fresh_cases_per_second = 50;
    return;
  }
  // A case that went to a fresh process would give the fuzzer no coverage.
  const bool one_heap = !request.is_under_test || request.variant == Variant::instrumented;
  executable.hosts = {
      {"snapshot",
       {command.words, {one_heap ? "REFUTE_HOST=one-heap" : "REFUTE_HOST=snapshot"}},
       20'000,
       false},
      {"fork", {command.words, {"REFUTE_HOST=fork"}}, 2'000}};
}

}  // namespace refute
