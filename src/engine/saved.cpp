#include "engine/saved.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"

namespace refute {
namespace {

constexpr const char* record_name = "failure.json";
constexpr const char* page_name = "report.html";
// The most that --output-limit takes.
constexpr std::size_t max_saved_bytes = std::size_t{1} << 30;

Fields with_values(Fields fields, std::string (*convert)(std::string_view)) {
  for (auto& [name, value] : fields) {
    value = convert(value);
  }
  return fields;
}

std::vector<NamedText> files_of(const Failure& failure, const Problem& problem,
                                const ProgramSetup& program) {
  using Json = nlohmann::ordered_json;
  Json record{
      {"format", saved_format_version},
      {"problem", problem.id},
      {"verdict", verdict_id(failure.shrunk.verdict)},
      {"detail", failure.shrunk.detail},
      {"seed", failure.seed ? Json(*failure.seed) : Json()},
      {"validated", failure.legality == Legality::sure},
      {"unchecked_original", failure.legality == Legality::unchecked_original},
      {"compared", failure.shrunk.compared},
      {"original_compared", failure.original.compared},
      {"answered", failure.shrunk.has_answer},
      {"original_answered", failure.original.has_answer},
      {"large", failure.original.is_inspected},
      {"dropped_guess", failure.dropped_guess},
      {"diagnosis", failure.diagnosis ? Json(failure.diagnosis->mistake) : Json()},
      {"setup", with_values(fields_of(problem.setup), percent_encoded)},
      {"subject", with_values(fields_of(program), percent_encoded)},
  };
  if (failure.shrunk.breach) {
    record["check"] = failure.shrunk.breach->id();
  }
  std::vector<NamedText> files{
      {record_name, record.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"},
      {"input.txt", failure.shrunk.input},
      {"expected.txt", failure.shrunk.expected},
      {"actual.txt", failure.shrunk.actual},
      {"original-input.txt", failure.original.input},
      {"original-expected.txt", failure.original.expected},
      {"original-actual.txt", failure.original.actual}};
  if (failure.shrunk.breach) {
    std::string evidence;
    for (const auto& [title, text] : failure.shrunk.breach->exhibits) {
      evidence += fmt::format("{}:\n{}\n\n", title, trim_end(text));
    }
    files.push_back({"evidence.txt", evidence});
  }
  if (failure.shrunk.dialogue) {
    files.push_back({"dialogue.txt", *failure.shrunk.dialogue});
  }
  return files;
}

bool holds_files(const fs::path& folder, const std::vector<NamedText>& files) {
  return std::ranges::all_of(files, [&](const NamedText& file) {
    std::error_code missing;
    return fs::file_size(folder / file.name, missing) == file.text.size() &&
           read_file(folder / file.name, max_saved_bytes) == file.text;
  });
}

// A large text is stored once, under all its names. A small one is copied, since the user may well
// edit input.txt and expect the original to stay.
void write_files(const fs::path& folder, const std::vector<NamedText>& files) {
  constexpr std::size_t min_linked_bytes = 256 << 10;
  for (const NamedText& file : files) {
    const NamedText& first = *std::ranges::find(files, file.text, &NamedText::text);
    const bool is_linked = &first != &file && file.text.size() >= min_linked_bytes &&
                           link((folder / first.name).c_str(), (folder / file.name).c_str()) == 0;
    if (!is_linked) {
      write_file(folder / file.name, file.text);
    }
  }
}

// False if the name is taken. A rename never replaces a folder that holds anything.
bool place_folder(const fs::path& folder, const std::vector<NamedText>& files) {
  const fs::path draft = draft_path(folder);
  std::error_code error;
  try {
    fs::create_directory(draft);
    write_files(draft, files);
    fs::rename(draft, folder);
    return true;
  } catch (const std::system_error& failure) {
    error = failure.code();
  }
  std::error_code ignored;
  fs::remove_all(draft, ignored);
  if (error != std::errc::directory_not_empty && error != std::errc::file_exists) {
    throw std::system_error(error, "cannot write " + folder.string());
  }
  return false;
}

// A record that cannot be read may be any problem's, and loading it tells the user.
bool belongs_to(const fs::path& folder, std::string_view problem_id) {
  std::ifstream file(folder / record_name);
  const auto record = nlohmann::json::parse(file, nullptr, false);
  return !record.contains("problem") || record["problem"] == problem_id;
}

}  // namespace

Failure save_failure(const fs::path& out, const Failure& failure, const Problem& problem,
                     const ProgramSetup& program,
                     const std::function<std::string(const Failure&)>& page_of,
                     std::string_view suffix) {
  std::error_code error;
  if (fs::create_directories(out, error); error) {
    throw std::system_error(error, "cannot make " + out.string());
  }
  const std::vector<NamedText> files = files_of(failure, problem, program);
  const std::string name =
      fmt::format("{}-{:.6}{}", problem.short_name,
                  fingerprint(files[0].text.str() + fingerprint(failure.shrunk.input)), suffix);
  Failure placed = failure;
  for (int copy = 1;; ++copy) {
    const fs::path folder = out / (copy == 1 ? name : fmt::format("{}-{}", name, copy));
    placed.path = folder;
    placed.page_path = folder / page_name;
    placed.replay_command = command_line({"replay", folder});
    if (!fs::exists(folder)) {
      std::vector<NamedText> all = files;
      if (page_of) {
        all.push_back({page_name, page_of(placed)});
      }
      if (place_folder(folder, all)) {
        return placed;
      }
    }
    if (holds_files(folder, files)) {
      // It is the latest failure again.
      fs::last_write_time(folder / record_name, fs::file_time_type::clock::now(), error);
      return placed;
    }
  }
}

UnshrunkFolder::UnshrunkFolder(const fs::path& out, const Failure& failure, const Problem& problem,
                               const ProgramSetup& program) {
  try {
    folder_ = save_failure(out, failure, problem, program, nullptr, "-unshrunk").path;
  } catch (const std::runtime_error&) {
    folder_.clear();
  }
}

UnshrunkFolder::~UnshrunkFolder() {
  if (folder_.empty()) {
    return;
  }
  const fs::path hidden = draft_path(folder_);
  std::error_code ignored;
  fs::rename(folder_, hidden, ignored);
  fs::remove_all(hidden, ignored);
}

SavedFailure load_failure(const fs::path& folder) {
  const fs::path path = folder / record_name;
  if (!fs::exists(path)) {
    throw UsageError(
        fmt::format("{} is not a saved failure: it has no {}", folder.string(), record_name));
  }
  try {
    const auto record = nlohmann::json::parse(read_file(path, 1 << 20));
    if (const int version = record.at("format"); version != saved_format_version) {
      throw UsageError(fmt::format("{} has format version {}, and this refute reads version {}",
                                   path.string(), version, saved_format_version));
    }
    const bool compared = record.value("compared", true);
    const auto read_case = [&](const std::string& prefix, bool is_compared, bool is_answered) {
      TestCase test{.input = read_file(folder / (prefix + "input.txt")),
                    .compared = is_compared,
                    .is_inspected = record.value("large", false),
                    .self_checks = record.contains("check") ? SelfChecks::all : SelfChecks::none};
      if (is_answered) {
        test.answer = read_file(folder / (prefix + "expected.txt"), max_saved_bytes);
      }
      return test;
    };
    SavedFailure saved{
        .folder = folder,
        .problem_id = record.at("problem"),
        .validated = record.at("validated"),
        .unchecked_original = record.value("unchecked_original", false),
        .dropped_guess = record.value("dropped_guess", ""),
        .check = record.value("check", ""),
        .original = read_case("original-", record.value("original_compared", compared),
                              record.value("original_answered", true)),
        .shrunk = read_case("", compared, record.value("answered", true))};
    if (!record.at("seed").is_null()) {
      saved.seed = record.at("seed").get<std::string>();
    }
    apply_fields(with_values(record.at("setup").get<Fields>(), percent_decoded),
                 saved.setup.problem);
    apply_fields(with_values(record.at("subject").get<Fields>(), percent_decoded),
                 saved.setup.program);
    return saved;
  } catch (const nlohmann::json::exception& error) {
    throw UsageError(fmt::format("{} is damaged: {}", path.string(), error.what()));
  }
}

std::vector<fs::path> saved_folders(const fs::path& out,
                                    std::optional<std::string_view> problem_id) {
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  for (const fs::path& folder : list_folder(out)) {
    std::error_code missing;
    const fs::file_time_type saved = fs::last_write_time(folder / record_name, missing);
    if (!missing && (!problem_id || belongs_to(folder, *problem_id))) {
      dated.emplace_back(saved, folder);
    }
  }
  std::ranges::sort(dated, std::greater());
  std::vector<fs::path> folders;
  std::ranges::transform(dated, std::back_inserter(folders),
                         [](auto& entry) { return entry.second; });
  return folders;
}

std::string save_input(const fs::path& out, std::string_view name, std::string_view input) {
  const fs::path path = out / fmt::format("{}-{:.6}.in", name, fingerprint(input));
  try {
    fs::create_directories(out);
    write_file_atomically(path, input);
    return path;
  } catch (const std::system_error& error) {
    notice(fmt::format("the input is not saved: {}", error.what()));
    return "";
  }
}

}  // namespace refute
