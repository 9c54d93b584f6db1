#include "harness/build/executable.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "core/names.h"
#include "core/text.h"
#include "harness/build/native.h"

namespace refute {
namespace {

struct Blanks {
  Words flags;
  std::vector<std::pair<std::string_view, std::string>> values;
};

Words fill_in(const Words& pattern, const Blanks& blanks) {
  Words words;
  for (std::string word : pattern) {
    if (word == "{flags}") {
      words = words + blanks.flags;
      continue;
    }
    for (const auto& [blank, value] : blanks.values) {
      word = replaced(word, blank, value);
    }
    words.push_back(word);
  }
  return words;
}

template <class Number>
Number chosen_or(Number chosen, Number usual) {
  return chosen > 0 ? chosen : usual;
}

void set_limits(const BuildRequest& request, Executable& executable) {
  const BuildOptions& options = request.options;
  const Language* const language = executable.language;
  const Limits usual = language ? language->bonus.applied_to(request.limits) : request.limits;
  executable.limits = {chosen_or(options.seconds, usual.seconds),
                       chosen_or(options.memory_mb, usual.memory_mb),
                       chosen_or(options.output_mb, usual.output_mb)};
  const bool limits_own_heap = language != nullptr && language->limits_own_heap;
  constexpr int jvm_stack_mb = 512;
  const int stack_mb =
      chosen_or(options.stack_mb, limits_own_heap ? jvm_stack_mb : executable.limits.memory_mb);
  executable.allowance = {executable.limits, stack_mb};
  if (limits_own_heap) {
    constexpr int runtime_mb = 256;
    executable.allowance.limits.memory_mb += stack_mb + runtime_mb;
  }
}

CacheEntry compile(const BuildRequest& request, const Executable& executable,
                   const Toolchain& tools, const std::stop_token& stop) {
  const Language& language = *executable.language;
  const Source& source = executable.source;
  NativeBuild plan = executable.is_native() ? plan_native_build(request, source)
                                            : NativeBuild{.flags = request.options.flags};
  // Folders are in the key only through the headers found in them.
  const std::string key =
      fmt::format("{}\n{}\n{}\n{} {}\n{}\n{}", tools.identity, fmt::join(language.compile, " "),
                  fmt::join(request.options.flags, " "), static_cast<int>(request.variant),
                  request.cpp_standard, source.text, plan.inputs);
  return cached(key, [&](Keeper& keeper) {
    const auto header = precompiled_header(request, language, source, tools, stop);
    if (header) {
      plan.flags.insert(plan.flags.begin(), "-I" + header->folder.string());
    }
    keeper.furnish({{source.file_name, source.text}});
    const Words arguments =
        fill_in(language.compile, {plan.flags, {{"{source}", source.file_name}}});
    const Outcome outcome = run_tool(keeper, Words{tools.compiler} + arguments, stop);
    if (!outcome.succeeded()) {
      const std::string complaint =
          replaced(complaint_of(outcome), keeper.folder().string() + "/", "");
      throw UsageError(fmt::format("{} does not compile:\n{}", executable.name,
                                   replaced(complaint, source.file_name, executable.name)));
    }
  });
}

void add_java_host(const Toolchain& tools, Executable& executable) {
  const Words sources{helper_path("JavaHost.java"), helper_path("ProgramClasses.java")};
  const std::string key = tools.identity + read_file(sources[0]) + read_file(sources[1]);
  const CacheEntry host = cached(key, [&](Keeper& keeper) {
    const Outcome outcome =
        run_tool(keeper, Words{tools.compiler, "-J-XX:-UsePerfData", "-d", "."} + sources);
    if (!outcome.succeeded()) {
      throw std::runtime_error(
          "cannot compile the Java runner, which needs Java 11 or later; "
          "try --runner process:\n" +
          complaint_of(outcome));
    }
  });
  executable.entries.push_back(host);
  // The command ends with the class path and the main class, which become the host's arguments.
  Words words = executable.command.words;
  words.insert(words.end() - 2, {host.folder, "refute.JavaHost"});
  // Code that is thrown away after one case does not repay verifying or the optimizing compiler.
  words.insert(words.begin() + 1, {"-XX:+UnlockDiagnosticVMOptions",
                                   "-XX:-BytecodeVerificationRemote", "-XX:TieredStopAtLevel=1"});
  executable.hosts = {{"warm JVM", {words}, 2'000}};
}

void add_python_hosts(const BuildRequest& request, Executable& executable) {
  Command& command = executable.command;
  // A fixed order of sets, so that a failure repeats.
  command.environment = {"PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1"};
  if (!request.library_folders.empty()) {
    command.environment.push_back("PYTHONPATH=" + request.library_folders.front().string());
  }
  Words words = command.words;
  words.insert(words.end() - 1, helper_path("python_host.py"));
  const auto in_mode = [&](const std::string& mode) {
    return Command{words, command.environment + Words{"REFUTE_HOST=" + mode}};
  };
  executable.hosts = {{"fork", in_mode("fork"), 500}};
  if (executable.language->name != "pypy") {
    executable.hosts.insert(executable.hosts.begin(),
                            {"warm interpreter", in_mode("reuse"), 3'000});
  }
}

}  // namespace

const Language* choose_language(const fs::path& path, const BuildOptions& options) {
  if (!fs::is_regular_file(path)) {
    throw UsageError(
        fmt::format("{} {}", path.string(), fs::exists(path) ? "is not a file" : "does not exist"));
  }
  if (!options.language.empty()) {
    return &find_named(languages(), "language", options.language);
  }
  const Language* const language = language_of(path);
  if (language == nullptr && access(path.c_str(), X_OK) != 0) {
    std::vector<std::string_view> names;
    std::ranges::transform(languages(), std::back_inserter(names), &Language::name);
    throw UsageError(
        fmt::format("{} is not executable, and its name does not tell its language; "
                    "give --lang with one of {}",
                    path.string(), fmt::join(names, ", ")));
  }
  if (language != nullptr && language->hosting == Hosting::python &&
      fs::path(options.interpreter).filename().string().starts_with("pypy")) {
    return &find_named(languages(), "language", "pypy");
  }
  return language;
}

Executable build(const BuildRequest& request, const std::stop_token& stop) {
  Executable executable{.name = request.path.filename(),
                        .language = choose_language(request.path, request.options),
                        .fresh_cases_per_second = 400};
  set_limits(request, executable);
  if (executable.language == nullptr) {
    executable.command.words = {fs::absolute(request.path)};
    return executable;
  }

  const Language& language = *executable.language;
  executable.source = prepare_source(read_file(request.path, max_source_bytes), language);
  const Toolchain tools = find_toolchain(language, request.options);
  executable.entries = {compile(request, executable, tools, stop)};
  if (language.hosting == Hosting::java && executable.source.main_class.empty()) {
    throw UsageError(executable.name + " has no class with a static main method");
  }

  const Blanks blanks{request.options.run_flags,
                      {{"{source}", executable.source.file_name},
                       {"{main}", executable.source.main_class},
                       {"{memory}", std::to_string(executable.limits.memory_mb)},
                       {"{stack}", std::to_string(executable.allowance.stack_mb)},
                       {"{built}", executable.entries[0].folder}}};
  executable.command.words = fill_in(language.run, blanks);
  if (!tools.interpreter.empty()) {
    executable.command.words.insert(executable.command.words.begin(), tools.interpreter);
    executable.fresh_cases_per_second = 30;
  }
  if (language.hosting == Hosting::native) {
    add_native_hosts(request, executable);
  } else if (language.hosting == Hosting::java && request.options.fast_runners) {
    add_java_host(tools, executable);
  } else if (language.hosting == Hosting::python) {
    add_python_hosts(request, executable);
  }
  if (!request.options.fast_runners) {
    executable.hosts.clear();
  }
  return executable;
}

}  // namespace refute
