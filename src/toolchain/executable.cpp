#include "toolchain/executable.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "toolchain/compile.h"

namespace refute {
namespace {

template <class Number>
Number chosen_or(Number chosen, Number usual) {
  return chosen > 0 ? chosen : usual;
}

void set_limits(const BuildRequest& request, Executable& executable) {
  const BuildOptions& options = request.options;
  const Language& language = *executable.language;
  const Judge& judge = *request.judge;
  const LanguageRules& rules = judge.rules_for(language.name);
  const Bonus& bonus = rules.bonus;
  const double usual_seconds = request.limits.seconds * bonus.time_factor + bonus.extra_seconds;
  const int usual_mb = request.limits.memory_mb * bonus.memory_factor + bonus.extra_mb;
  executable.limits = {chosen_or(options.seconds, usual_seconds),
                       chosen_or(options.memory_mb, usual_mb), output_limit_mb(request)};
  const int usual_stack_mb =
      chosen_or(rules.stack_mb, chosen_or(judge.stack_mb, executable.limits.memory_mb));
  const int stack_mb = chosen_or(options.stack_mb, usual_stack_mb);
  executable.enforced = {executable.limits, stack_mb};
  if (language.limits_own_heap) {
    constexpr int runtime_mb = 256;
    executable.enforced.limits.memory_mb += stack_mb + runtime_mb;
  }
}

// Opening standard output by name empties a file, where a pipe keeps what was printed before.
bool names_standard_output(std::string_view text) {
  return contains(text, "/dev/stdout") || contains(text, "/fd/1");
}

void set_commands(const BuildRequest& request, const Toolchain& tools, Executable& executable) {
  const Language& language = *executable.language;
  constexpr int max_jvm_stack_mb = 1024;
  const int stack_mb = executable.enforced.stack_mb;
  Placeholders placeholders{
      .values = {{"{source}", executable.source.file_name},
                 {"{main}", executable.source.java.main_class},
                 {"{memory}", std::to_string(executable.limits.memory_mb)},
                 {"{stack}", std::to_string(std::min(stack_mb, max_jvm_stack_mb))},
                 {"{stack_kb}", std::to_string(stack_mb << 10)},
                 {"{built}", executable.entries[0].folder}}};
  const LanguageRules& rules = request.judge->rules_for(language.name);
  placeholders.flags = placeholders.fill_in(rules.run_flags) + request.options.run_flags;
  Words& words = executable.command.words;
  words = placeholders.fill_in(language.run);
  if (!tools.interpreter.empty()) {
    words.insert(words.begin(), tools.interpreter);
    executable.idle = {Words(words.begin(), words.end() - 1) + placeholders.fill_in(language.idle)};
    executable.fresh_cases_per_second = 30;
  }
  words = words + rules.arguments;
  executable.command.pipes_output = names_standard_output(executable.source.text);
}

// A sanitized, widened or unoptimized build also gets wider limits.
void add_native_hosts(const BuildRequest& request, Executable& executable) {
  Command& command = executable.command;
  executable.idle = {command.words, {"REFUTE_HOST=start"}};
  if (request.kind == BuildKind::widened || request.kind == BuildKind::patterned ||
      request.kind == BuildKind::zeroed) {
    executable.enforced.limits.memory_mb *= 2;
    executable.enforced.stack_mb *= 2;
  }
  if (request.is_sanitized()) {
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
  executable.hosts = {{"snapshot", {command.words, {"REFUTE_HOST=batches"}}, 20'000, true},
                      {"snapshot with files", {command.words, {"REFUTE_HOST=files"}}, 5'000},
                      {"fork", {command.words, {"REFUTE_HOST=fork"}}, 2'000}};
}

void add_java_host(const Toolchain& tools, Executable& executable) {
  const CacheEntry host =
      java_helper(tools, {"JavaHost.java", "Cases.java", "ProgramClasses.java", "ClassPatch.java"});
  executable.entries.push_back(host);
  // The command ends with the class path and the main class, which become the host's arguments.
  Words words = executable.command.words;
  words.insert(words.end() - 2, {host.folder, "refute.JavaHost"});
  // A search is too short to repay verifying or the optimizing compiler.
  words.insert(words.begin() + 1, {"-XX:+UnlockDiagnosticVMOptions",
                                   "-XX:-BytecodeVerificationRemote", "-XX:TieredStopAtLevel=1"});
  executable.hosts = {{"warm JVM", {words, {"REFUTE_HOST=batches"}}, 3'000, true},
                      {"warm JVM with files", {words, {"REFUTE_HOST=files"}}, 2'000}};
}

Words python_path(const BuildRequest& request) {
  Words folders(request.library_folders.begin(), request.library_folders.end());
  if (request.seeds_clock) {
    folders.insert(folders.begin(), helper_path("seeded_clock"));
  }
  constexpr std::string_view variable = "PYTHONPATH=";
  for (const std::string& setting : library_paths("python")) {
    if (setting.starts_with(variable)) {
      folders.push_back(setting.substr(variable.size()));
    }
  }
  return folders;
}

void add_python_hosts(const BuildRequest& request, Executable& executable) {
  Command& command = executable.command;
  // A fixed order of sets, so that a failure repeats; and no threads for NumPy, as on one core.
  command.environment = {"PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1", "OPENBLAS_NUM_THREADS=1"};
  if (const Words folders = python_path(request); !folders.empty()) {
    command.environment.push_back(fmt::format("PYTHONPATH={}", fmt::join(folders, ":")));
  }
  Words words = command.words;
  words.insert(words.end() - 1, helper_path("python_host.py"));
  const auto in_mode = [&](const std::string& mode) {
    // Else every case would look up the same library functions again.
    return Command{words, command.environment + Words{"REFUTE_HOST=" + mode, "LD_BIND_NOW=1"}};
  };
  if (executable.language->name != "pypy") {
    executable.hosts = {{"warm interpreter", in_mode("batches"), 3'000, true},
                        {"warm interpreter with files", in_mode("files"), 2'000}};
  }
  executable.hosts.push_back({"fork", in_mode("fork"), 500});
}

// A fast runner's program has to see what a fresh process does.
void add_environment_and_files(const BuildRequest& request, Executable& executable) {
  const auto add_to = [&](Command& command) {
    command.environment = command.environment + request.judge->environment;
    command.files = request.files;
  };
  add_to(executable.command);
  for (HostCommand& host : executable.hosts) {
    add_to(host.command);
  }
}

UsageError unknown_language(const fs::path& path) {
  if (const std::string_view known = unsupported_language_of(path); !known.empty()) {
    return UsageError{
        fmt::format("{} is in {}, which refute does not support; give it a compiled program, or an "
                    "executable script with a #! line",
                    path.string(), known)};
  }
  std::vector<std::string_view> names;
  std::ranges::transform(languages(), std::back_inserter(names), &Language::name);
  return UsageError{
      fmt::format("{} is not executable, and its name does not tell its language; "
                  "give --lang with one of {}",
                  path.string(), fmt::join(names, ", "))};
}

}  // namespace

const Language& choose_language(const fs::path& path, const BuildOptions& options) {
  if (!fs::is_regular_file(path)) {
    throw UsageError(
        fmt::format("{} {}", path.string(), fs::exists(path) ? "is not a file" : "does not exist"));
  }
  if (!options.language.empty()) {
    return find_named(languages(), "language", lower_case(options.language));
  }
  const Language* const language = language_of(path);
  if (language == nullptr) {
    if (access(path.c_str(), X_OK) != 0) {
      throw unknown_language(path);
    }
    return prebuilt;
  }
  if (language->is_python() &&
      fs::path(options.interpreter).filename().string().starts_with("pypy")) {
    return find_named(languages(), "language", "pypy");
  }
  return *language;
}

int output_limit_mb(const BuildRequest& request) {
  return chosen_or(request.options.output_mb,
                   chosen_or(request.judge->output_mb, request.limits.output_mb));
}

Executable build(const BuildRequest& request, const std::stop_token& stop) {
  const Language& language = choose_language(request.path, request.options);
  Executable executable{
      .name = request.path.filename(), .language = &language, .fresh_cases_per_second = 400};
  set_limits(request, executable);
  mention_library_paths(language.name);
  if (language.is_prebuilt()) {
    executable.command = {.words = {fs::absolute(request.path)},
                          .pipes_output = names_standard_output(read_file(request.path))};
    executable.stamp = file_stamp(request.path);
    add_environment_and_files(request, executable);
    return executable;
  }

  executable.source = prepare_source(
      request.bytes ? *request.bytes : read_file(request.path, max_source_bytes), language);
  // A reference is built for no judge, but may have been written for any.
  const bool is_reference = !request.is_under_test && !request.is_helper;
  if (executable.is_native() && (request.judge->runs_windows || is_reference)) {
    executable.source.text = replaced(executable.source.text, "%I64", "%ll");  // Windows's %lld.
  }
  const Toolchain tools = find_toolchain(language, request.options);
  executable.entries = {compile(request, executable, tools, stop)};
  if (language.hosting == Hosting::java && executable.source.java.main_class.empty()) {
    throw UsageError(executable.name + " has no class with a main method");
  }
  set_commands(request, tools, executable);
  if (language.is_native()) {
    add_native_hosts(request, executable);
  } else if (language.hosting == Hosting::java && request.options.fast_runners) {
    add_java_host(tools, executable);
  } else if (language.is_python()) {
    add_python_hosts(request, executable);
  }
  if (!request.options.fast_runners || executable.command.pipes_output) {
    executable.hosts.clear();
  }
  add_environment_and_files(request, executable);
  return executable;
}

bool Executable::needs_all_headers() const {
  return is_native() && fs::exists(entries.front().folder / all_headers_mark);
}

bool BuildRequest::is_sanitized() const {
  return kind == BuildKind::sanitized || kind == BuildKind::inspected ||
         kind == BuildKind::narrowing ||
         std::ranges::any_of(options.flags, [](const std::string& flag) {
           return flag.starts_with("-fsanitize=");
         });
}

}  // namespace refute
