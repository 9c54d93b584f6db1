#include "runner/profiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "runner/abnormal_end.h"
#include "runtime/profile_file.h"
#include "toolchain/toolchain.h"

namespace refute {
namespace {

constexpr double profiled_seconds = 1;

// All zeros if the program did not get to write one.
std::unique_ptr<ProfileFile> profile_from(Runner& runner, std::string_view input) {
  const std::string bytes =
      runner
          .run({.input = input, .report_name = ProfileFile::name, .seconds = profiled_seconds},
               RunMode::fresh)
          .report;
  auto profile = std::make_unique<ProfileFile>();
  std::memcpy(profile.get(), bytes.data(), std::min(bytes.size(), sizeof(ProfileFile)));
  return profile;
}

// The user's line for each address that has one, also where a library's code is inlined in it.
std::map<std::uintptr_t, int> source_lines_at(const Executable& executable,
                                              const std::vector<std::uintptr_t>& addresses) {
  const std::optional<fs::path> addr2line = find_executable("addr2line");
  if (!addr2line || addresses.empty()) {
    return {};
  }
  Words words{*addr2line, "--addresses", "--inlines", "-e", executable.command.words.front()};
  for (const std::uintptr_t address : addresses) {
    words.push_back(fmt::format("{:x}", address));
  }
  const std::string listing = tool_output(words);
  std::map<std::uintptr_t, int> lines;
  std::size_t listed = 0;
  for (const std::string_view row : split_lines(listing)) {
    if (row.starts_with("0x")) {
      ++listed;
    } else if (const auto line = faulty_line(executable, executable.source.file_name, row)) {
      lines.emplace(addresses.at(listed - 1), line->number);
    }
  }
  return lines;
}

constexpr double max_counting_seconds = 30;

// A template's line is listed once for each use.
std::map<int, std::uint64_t> runs_by_line(std::string_view gcov_json,
                                          const std::string& file_name) {
  std::map<int, std::uint64_t> runs;
  const auto report = nlohmann::json::parse(gcov_json);
  for (const auto& file : report.at("files")) {
    if (fs::path(file.at("file").get<std::string>()).filename() == file_name) {
      for (const auto& line : file.at("lines")) {
        runs[line.at("line_number")] += line.at("count").get<std::uint64_t>();
      }
    }
  }
  return runs;
}

std::vector<SourceLine> lines_never_run(const BuildRequest& request,
                                        const std::vector<SharedText>& inputs) {
  const auto gcov = find_executable("gcov");
  if (!gcov) {
    throw UsageError("gcov is not installed; on Debian: apt-get install gcc");
  }
  Executable executable = build(request);
  executable.command.environment = {"GCOV_PREFIX=.", "GCOV_PREFIX_STRIP=999"};
  executable.enforced.limits.seconds = max_counting_seconds;
  Keeper keeper;
  const Stopwatch clock;
  for (const SharedText& input : inputs) {
    run_process(keeper, executable.command, input, executable.enforced);
    if (clock.seconds() > max_counting_seconds) {
      throw UsageError("the program takes too long on the inputs that were kept");
    }
  }
  Words words{*gcov, "--json-format", "--stdout"};
  for (const fs::path& file : list_folder(executable.entries.front().folder)) {
    if (file.extension() == ".gcno") {
      fs::copy(file, keeper.folder());
      words.push_back(file.filename());
    }
  }

  const std::vector<std::string_view> text = split_lines(executable.source.text);
  std::vector<SourceLine> lines;
  for (const auto& [number, runs] :
       runs_by_line(run_tool(keeper, {words}).output, executable.source.file_name)) {
    const std::string_view line = number <= std::ssize(text) ? trim_end(text[number - 1]) : "";
    // A closing brace is charged with the clean-up after an exception.
    if (runs == 0 && line.find_first_not_of(" \t{};") != std::string_view::npos) {
      lines.push_back({number, std::string(line)});
    }
  }
  return lines;
}

}  // namespace

Profiler::Profiler(BuildRequest request, const Executable& executable) : executable_(executable) {
  request.kind = BuildKind::profiled;
  runner_ = std::async(std::launch::deferred, [this, request] {
    try {
      return executable_.is_native() ? std::make_unique<Runner>(build(request)) : nullptr;
    } catch (const UsageError&) {
      return std::unique_ptr<Runner>();
    }
  });
}

BlockCounts Profiler::count_blocks(std::string_view input) {
  const auto profile = profile_from(*runner_.get(), input);
  return {std::begin(profile->block_counts), std::end(profile->block_counts)};
}

std::optional<SourceLine> Profiler::hottest_line(std::string_view input) {
  std::map<int, int> samples;
  for (const int line : sampled_native_lines(input)) {
    ++samples[line];
  }
  const std::string report = probe_python(executable_, "samples", input, profiled_seconds);
  for (const std::string_view line : split_lines(report)) {
    ++samples[parse_number<int>(line).value_or(0)];
  }
  const auto hottest = std::ranges::max_element(samples, {}, [](auto& one) { return one.second; });
  return hottest == samples.end() ? std::nullopt : source_line(executable_, hottest->first);
}

std::vector<int> Profiler::sampled_native_lines(std::string_view input) {
  if (!counts_blocks()) {
    return {};
  }
  Executable sampled = runner_.get()->executable();
  sampled.command.environment.emplace_back(ProfileFile::sampling_setting);
  Runner runner(sampled);
  const auto profile = profile_from(runner, input);
  std::set<std::uintptr_t> addresses;
  for (const auto& frames : profile->samples) {
    addresses.insert(std::begin(frames), std::ranges::find(frames, 0U));
  }
  const std::map<std::uintptr_t, int> lines =
      source_lines_at(sampled, {addresses.begin(), addresses.end()});
  std::vector<int> innermost;
  for (const auto& frames : profile->samples) {
    const auto* const own = std::ranges::find_if(
        frames, [&](std::uintptr_t address) { return lines.contains(address); });
    if (own != std::end(frames)) {
      innermost.push_back(lines.at(*own));
    }
  }
  return innermost;
}

std::optional<std::vector<SourceLine>> unreached_lines(BuildRequest request,
                                                       const std::vector<SharedText>& inputs) {
  request.kind = BuildKind::line_counting;
  request.options.compiler.clear();  // gcov reads only what its own GCC writes.
  try {
    return lines_never_run(request, inputs);
  } catch (const UsageError& error) {
    notice(std::string("cannot list the lines that no input reached: ") + error.what());
  } catch (const nlohmann::json::exception&) {
    notice("cannot list the lines that no input reached: gcov gave no report");
  }
  return std::nullopt;
}

std::string probe_python(const Executable& executable, const std::string& mode,
                         std::string_view input, double seconds) {
  constexpr const char* report_name = ".refute-probe";
  if (!executable.language->is_python()) {
    return "";
  }
  Executable probed = executable;
  Words& words = probed.command.words;
  words.insert(words.end() - 1, {helper_path("python_probe.py"), mode, report_name});
  return Runner(std::move(probed))
      .run({.input = input, .report_name = report_name, .seconds = seconds}, RunMode::fresh)
      .report;
}

}  // namespace refute
