// A problem of Library Checker, read as that project's generate.py reads it.

#include <fmt/format.h>
#include <toml++/toml.h>

#include "base/encoding.h"
#include "base/errors.h"
#include "problems/layouts/layouts.h"

namespace refute {
namespace {

class Info {
 public:
  explicit Info(const fs::path& path) : path_(path) {
    try {
      root_ = toml::parse(plain_text(read_file(path, 1 << 20)));
    } catch (const toml::parse_error& error) {
      throw complaint(error.source(), error.description());
    }
  }

  const toml::table& root() const { return root_; }

  template <class Value>
  Value value(const toml::table& table, const char* key,
              const std::optional<Value>& usual = {}) const {
    const toml::node* const node = table.get(key);
    const std::optional<Value> found = node != nullptr ? node->value<Value>() : usual;
    if (!found) {
      throw complaint(node != nullptr ? node->source() : table.source(),
                      fmt::format("{} is missing, or of the wrong kind", key));
    }
    return *found;
  }

  std::vector<const toml::table*> tables(const char* key) const {
    std::vector<const toml::table*> found;
    if (const toml::array* const list = root_[key].as_array()) {
      for (const toml::node& node : *list) {
        if (!node.is_table()) {
          throw complaint(node.source(), fmt::format("expected [[{}]]", key));
        }
        found.push_back(node.as_table());
      }
    }
    return found;
  }

  UsageError complaint(const toml::source_region& place, std::string_view cause) const {
    return UsageError{fmt::format("{}:{}:{}: {}", shown_path(path_), place.begin.line,
                                  place.begin.column, cause)};
  }

 private:
  fs::path path_;
  toml::table root_;
};

std::string params_header(const Info& info) {
  std::string header;
  const toml::table none;
  const toml::table* const params = info.root()["params"].as_table();
  for (const auto& [name, node] : params != nullptr ? *params : none) {
    if (const auto* const integer = node.as_integer()) {
      header += fmt::format("#define {} (long long){}\n", name.str(), integer->get());
    } else if (const auto* const decimal = node.as_floating_point()) {
      header += fmt::format("#define {} {:#}\n", name.str(), decimal->get());
    } else if (const auto* const text = node.as_string()) {
      header += fmt::format("#define {} \"{}\"\n", name.str(), text->get());
    } else {
      throw info.complaint(node.source(), "a parameter must be a number or a text");
    }
  }
  return header;
}

// The directory is left as it is, so the header goes to the cache. Sources in gen/ and sol/ ask for
// "../params.h".
void add_params(const Info& info, ProblemFiles& files) {
  const std::string header = params_header(info);
  files.made_files = cached("params.h\n" + header, [&](Keeper& keeper) {
    fs::create_directory(keeper.folder() / "below");
    write_file(keeper.folder() / "params.h", header);
    return std::vector<fs::path>{};
  });
  files.header_folders = {files.made_files->folder, files.made_files->folder / "below"};
}

void add_tests(const Info& info, const fs::path& folder, ProblemFiles& files) {
  constexpr int max_number = 10'000;
  for (const toml::table* const test : info.tables("tests")) {
    const fs::path source = folder / info.value<std::string>(*test, "name");
    const int number = info.value<int>(*test, "number");
    if (number > max_number) {
      throw info.complaint(test->source(), fmt::format("number may be at most {}", max_number));
    }
    for (int index = 0; index < number; ++index) {
      const std::string name = fmt::format("{}_{:02}", source.stem().string(), index);
      files.fixed_cases.push_back(source.extension() == ".in"
                                      ? FixedCase{.input = folder / (name + ".in"), .label = name}
                                      : FixedCase{.input = source,
                                                  .is_program = true,
                                                  .arguments = {std::to_string(index)},
                                                  .label = name});
    }
    // The others may count on a small seed, as an index.
    if (source.filename() == "random.cpp" || source.filename() == "small.cpp" ||
        source.filename() == "small_random.cpp") {
      files.generators.push_back(source);
    }
  }
}

Expectation expectation_of(const Info& info, const toml::table& solution) {
  struct Kind {
    std::string_view name;
    const char* allowance;
    Expectation expectation;
  };
  const auto expected = info.value<std::string>(solution, "expect", "AC");
  std::optional<Expectation> found;
  std::vector<Verdict> tolerated;
  for (const Kind& kind :
       {Kind{"AC", "", {"accepted"}}, Kind{"WA", "allow_wa", {"wrong answer", wrong_verdicts}},
        Kind{"RE", "allow_re", {"runtime error", crash_verdicts}},
        Kind{"TLE", "allow_tle", {"time limit", {Verdict::time_limit}}}}) {
    const std::vector<Verdict>& verdicts = kind.expectation.required;
    found = kind.name == expected ? kind.expectation : found;
    if (info.value<bool>(solution, kind.allowance, false)) {
      tolerated.insert(tolerated.end(), verdicts.begin(), verdicts.end());
    }
  }
  if (!found) {
    throw info.complaint(solution.source(), "expect must be WA, RE or TLE");
  }
  found->tolerated = tolerated;
  return *found;
}

void add_solutions(const Info& info, const fs::path& folder, ProblemFiles& files) {
  files.package.submissions = {{"correct.cpp", files.reference, {"accepted"}}};
  for (const toml::table* const solution : info.tables("solutions")) {
    const auto name = info.value<std::string>(*solution, "name");
    const bool needs_grader = info.value<bool>(*solution, "function", false);
    files.package.submissions.push_back(
        {name, folder / "sol" / name, expectation_of(info, *solution),
         needs_grader ? Words{folder / "grader/grader.cpp", "-I", folder / "grader"} : Words{}});
  }
}

}  // namespace

ProblemFiles read_library_checker(const fs::path& folder) {
  const Info info(folder / library_checker_file_name);
  const toml::table& root = info.root();
  const auto seconds = info.value<double>(root, "timelimit");
  if (!(seconds > 0 && seconds <= 3600)) {
    throw info.complaint(root.at("timelimit").source(), "timelimit must be from 0 to 3600 seconds");
  }
  ProblemFiles files{
      .title = info.value<std::string>(root, "title", folder.filename()),
      .limits = {.seconds = seconds, .memory_mb = 1024, .output_mb = 256},
      .reference = folder / "sol/correct.cpp",
      .validator = folder / info.value<std::string>(root, "verifier", "verifier.cpp"),
      .checker = folder / info.value<std::string>(root, "checker", "checker.cpp"),
      .has_own_test_set = true,
      .own_cpp_standard = "c++17"};
  add_params(info, files);
  files.header_folders.push_back(folder.parent_path().parent_path() / "common");
  add_tests(info, folder / "gen", files);
  add_solutions(info, folder, files);
  return files;
}

}  // namespace refute
