#include "problems/layouts/companion.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/text.h"
#include "problems/generator.h"
#include "problems/layouts/layouts.h"
#include "problems/samples.h"
#include "problems/statements.h"

namespace refute {
namespace {

// Mirrors keep a judge's name in their host's, and vjudge has it in the problem's.
std::string_view judge_at(std::string_view url) {
  const std::string address = lower_case(url);
  const std::vector<std::string_view> parts = split_at(address, '/');
  const std::string_view host = parts.size() > 2 ? parts[2] : "";
  std::vector<std::string_view> names = split_at(host, '.');
  if (contains(host, "vjudge")) {
    names = {split_at(parts.back(), '-').front()};
  }
  for (const Judge& judge : judges()) {
    if (std::ranges::find_first_of(names, judge.site_names) != names.end()) {
      return judge.name;
    }
  }
  return no_judge;
}

std::string metadata_of(const CompanionProblem& problem) {
  YAML::Node metadata;
  metadata["title"] = printable(problem.name);
  if (!problem.url.empty()) {
    metadata["url"] = printable(problem.url);
  }
  const std::string_view judge = judge_at(problem.url);
  metadata["judge"] =
      judge == no_judge && !problem.judge.empty() ? problem.judge : std::string(judge);
  metadata["timeLimitMs"] = std::lround(problem.limits.seconds * 1000);
  metadata["memoryLimitMb"] = problem.limits.memory_mb;
  if (problem.tolerance > 0) {
    metadata["tolerance"] = fmt::to_string(problem.tolerance);
  }
  for (const auto& [key, is_set] : {std::pair{"interactive", problem.is_interactive},
                                    {"ignoreCase", problem.ignores_case},
                                    {"isSpecialJudge", problem.allows_many_answers}}) {
    if (is_set) {
      metadata[key] = true;
    }
  }
  for (const auto& [key, name] : {std::pair{"inputFile", problem.named_files.input},
                                  {"outputFile", problem.named_files.output}}) {
    if (!name.empty()) {
      metadata[key] = name;
    }
  }
  return YAML::Dump(metadata) + "\n";
}

// A page that states no limit gives null or 0.
double limit_in(const nlohmann::json& object, const char* key, double usual) {
  const double limit =
      object.contains(key) && !object[key].is_null() ? object[key].get<double>() : 0;
  return limit >= 1 && limit <= 1e6 ? limit : usual;
}

bool holds_problem(const fs::path& folder, const std::vector<NamedText>& files) {
  return !fs::is_symlink(folder) && std::ranges::all_of(files, [&](const NamedText& file) {
    return fs::is_regular_file(folder / file.name) && read_file(folder / file.name) == file.text;
  });
}

ProblemFiles files_of(const CompanionProblem& problem) {
  std::string key = "problem\n";
  for (const NamedText& file : problem.files()) {
    key += fingerprint(file.text);
  }
  const CacheEntry entry = cached_files(key, problem.files());
  ProblemFiles files = read_testcase_ac(entry.folder);
  files.made_files = entry;
  return files;
}

}  // namespace

std::vector<NamedText> CompanionProblem::files() const {
  std::vector<NamedText> all{{metadata_file_name, metadata_of(*this)}};
  for (std::size_t index = 0; index < samples.size(); ++index) {
    // The sample of an interactive problem is a dialogue, and no case.
    const std::string stem = fmt::format("sample_{}", index + 1);
    all.push_back(
        {stem + (is_interactive ? "_judge.txt" : ".in"), as_written(samples[index].input)});
    if (!samples[index].output.empty()) {
      all.push_back(
          {stem + (is_interactive ? "_program.txt" : ".out"), as_written(samples[index].output)});
    }
  }
  return all;
}

std::string CompanionProblem::folder_name() const {
  constexpr std::size_t max_bytes = 60;
  std::string folder;
  bool is_apart = false;
  for (std::string_view rest = name; !rest.empty() && folder.size() < max_bytes;) {
    const std::string_view sign = rest.substr(0, std::max(1, utf8_length(rest)));
    rest.remove_prefix(sign.size());
    const bool is_kept = sign.size() > 1 ? printable(sign) == sign
                                         : std::isalnum(static_cast<unsigned char>(sign[0])) != 0;
    if (is_kept) {
      folder.append(is_apart && !folder.empty() ? "-" : "").append(sign);
    }
    is_apart = !is_kept;
  }
  return folder.empty() ? "problem" : folder;
}

CompanionProblem parse_companion_problem(std::string_view json) {
  constexpr std::size_t max_samples = 1000;
  constexpr int max_depth = 20;
  try {
    // Copying a value recurses, so its depth has to be bounded.
    const auto object = nlohmann::json::parse(json, [](int depth, auto /*event*/, auto& /*value*/) {
      if (depth > max_depth) {
        throw UsageError("its JSON is nested too deeply");
      }
      return true;
    });
    if (object.contains("html")) {
      CompanionProblem page = problem_of_statement("statement.html", object.at("html"));
      page.url = object.value("url", "");
      return page;
    }
    const auto part = [&](const char* key) { return object.value(key, nlohmann::json::object()); };
    const auto file_name = [&](const char* key) {
      return part(key).value("type", "") == "file" ? part(key).value("fileName", "") : "";
    };
    CompanionProblem problem{
        .name = object.at("name"),
        .url = object.value("url", ""),
        .limits = {.seconds = limit_in(object, "timeLimit", 2000) / 1000,
                   .memory_mb = static_cast<int>(limit_in(object, "memoryLimit", 256))},
        .is_interactive = object.value("interactive", false),
        .named_files = {file_name("input"), file_name("output")},
        .checker = object.value("customCheckerPath", ""),
        .batch = part("batch").value("id", ""),
        .batch_size = part("batch").value("size", 1)};
    problem.named_files.require_plain_names();
    const nlohmann::json& tests = object.at("tests");
    if (!tests.is_array() || tests.size() > max_samples) {
      throw UsageError(fmt::format("its tests are not a list of at most {}", max_samples));
    }
    for (const nlohmann::json& test : tests) {
      problem.samples.push_back({test.at("input"), test.at("output")});
    }
    return problem;
  } catch (const nlohmann::json::exception& error) {
    throw UsageError(fmt::format("it is not a problem from Competitive Companion: {}",
                                 excerpt(error.what(), 300)));
  }
}

CompanionProblem problem_of_statement(const std::string& file_name, std::string bytes) {
  const statement::Statement parts = NamedStatement(file_name, bytes).parts;
  CompanionProblem problem{.name = parts.title.empty() ? file_name : parts.title,
                           .is_interactive = parts.is_interactive,
                           .judge = parts.judge,
                           .tolerance = parts.tolerance,
                           .ignores_case = parts.ignores_case,
                           .allows_many_answers = parts.allows_many_answers,
                           .lacks_limits = parts.seconds == 0,
                           .statement = {file_name, std::move(bytes)}};
  problem.limits.seconds = parts.seconds > 0 ? parts.seconds : problem.limits.seconds;
  problem.limits.memory_mb = parts.memory_mb > 0 ? parts.memory_mb : problem.limits.memory_mb;
  for (const format::Sample& sample : parts.samples) {
    problem.samples.push_back({sample.input, sample.answer.value_or("")});
  }
  return problem;
}

ProblemFiles read_statement_file(const fs::path& file) {
  return files_of(problem_of_statement(file.filename(), statement_bytes(file)));
}

std::optional<fs::path> cph_file_of(const fs::path& source) {
  // The name ends with a hash of the source's path, so a folder that was moved has a second file.
  constexpr std::size_t hash_digits = 32;
  const std::string start = fmt::format(".{}_", source.filename().string());
  std::optional<fs::path> newest;
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator(source.parent_path() / ".cph", missing)) {
    const std::string stem = file.stem();
    if (file.extension() == ".prob" && stem.starts_with(start) &&
        stem.size() == start.size() + hash_digits &&
        (!newest || fs::last_write_time(file) > fs::last_write_time(*newest))) {
      newest = file;
    }
  }
  return newest;
}

ProblemFiles read_cph_file(const fs::path& file) {
  const std::string json = unix_text(read_file(file, max_companion_bytes));
  CompanionProblem problem;
  try {
    problem = parse_companion_problem(json);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", shown_path(file), error.what()));
  }
  // cph starts a problem that came from no page with an empty test.
  std::erase_if(problem.samples, [](const auto& sample) { return trim_end(sample.input).empty(); });
  ProblemFiles files = files_of(problem);
  if (!trim_end(problem.checker).empty()) {
    files.checker = file.parent_path().parent_path() / trim_end(problem.checker);
  }
  return files;
}

void add_to_cph_file(const fs::path& file, std::string_view input, std::string_view output) {
  try {
    auto object = nlohmann::ordered_json::parse(unix_text(read_file(file, max_companion_bytes)));
    // cph tells tests apart by a number, for which it takes the time.
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    object.at("tests").push_back(
        {{"id", now / std::chrono::milliseconds(1)}, {"input", input}, {"output", output}});
    write_file_atomically(file, object.dump());
  } catch (const nlohmann::json::exception& error) {
    throw UsageError(fmt::format("{}: {}", shown_path(file), excerpt(error.what(), 300)));
  }
}

std::string write_problem(const CompanionProblem& problem, const fs::path& folder) {
  for (const NamedText& file : problem.files()) {
    write_file(folder / file.name, file.text);
  }
  const auto& [name, text] = problem.statement;
  if (!name.empty() && !fs::exists(folder / name)) {
    write_file(folder / name, text);
  }
  try {
    const std::string format =
        name.empty() ? draft_from(fixed_cases_in(folder)) : NamedStatement(name, text).format();
    write_file(folder / format_file_name, format);
    return format;
  } catch (const UsageError&) {
    return "";  // The samples are worth having without one.
  }
}

InboxEntry save_to_inbox(const CompanionProblem& problem, const fs::path& inbox) {
  const std::vector<NamedText> files = problem.files();
  const std::string name = problem.folder_name();
  for (int copy = 1;; ++copy) {
    const fs::path folder = inbox / (copy == 1 ? name : fmt::format("{}-{}", name, copy));
    if (holds_problem(folder, files)) {
      return {.folder = folder, .is_new = false};
    }
    if (!is_name_taken(folder) && fs::create_directory(folder)) {
      return {.folder = folder, .format = write_problem(problem, folder)};
    }
  }
}

}  // namespace refute
