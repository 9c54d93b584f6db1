#include "runner/profiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "base/text.h"
#include "runner/abnormal_end.h"
#include "runner/python_probe.h"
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
  Keeper keeper;
  const std::string listing = run_tool(keeper, {words}).output;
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

}  // namespace

Profiler::Profiler(const BuildRequest& request, const Executable& executable)
    : executable_(executable), build_(request, BuildKind::profiled) {}

BlockCounts Profiler::count_blocks(std::string_view input) {
  const auto profile = profile_from(*counting_runner(), input);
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

Runner* Profiler::counting_runner() {
  if (!runner_ && executable_.is_native() && build_.get() != nullptr) {
    runner_ = std::make_unique<Runner>(*build_.get());
  }
  return runner_.get();
}

std::vector<int> Profiler::sampled_native_lines(std::string_view input) {
  if (!counts_blocks()) {
    return {};
  }
  Executable sampled = runner_->executable();
  sampled.command.environment.emplace_back(ProfileFile::sampling_setting);
  Runner runner(sampled);
  const auto profile = profile_from(runner, input);
  std::vector<std::uintptr_t> addresses;
  for (const auto& frames : profile->samples) {
    addresses.insert(addresses.end(), std::begin(frames), std::ranges::find(frames, 0U));
  }
  std::ranges::sort(addresses);
  addresses.erase(std::unique(addresses.begin(), addresses.end()), addresses.end());
  const std::map<std::uintptr_t, int> lines = source_lines_at(sampled, addresses);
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

}  // namespace refute
