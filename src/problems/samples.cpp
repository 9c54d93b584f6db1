#include "problems/samples.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <functional>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "format/draft/draft.h"

namespace refute {
namespace {

// Where ".in" or ".out" stands as a whole part of the name, as in sample.in.txt.
std::size_t find_part(const std::string& name, std::string_view part) {
  return (name + ".").find(fmt::format(".{}.", part));
}

// Beside a.in, a.out may well be the compiler's.
std::optional<fs::path> if_answer(const fs::path& path) {
  std::string start(4, '\0');
  std::ifstream(path).read(start.data(), std::ssize(start));
  return fs::exists(path) && start != "\177ELF" ? std::optional(path) : std::nullopt;
}

std::optional<FixedCase> as_fixed_case(const fs::path& file) {
  std::string name = file.filename();
  if (find_part(name, "out") != std::string::npos || find_part(name, "ans") != std::string::npos) {
    return std::nullopt;
  }
  if (const std::size_t at = find_part(name, "in"); at != std::string::npos) {
    const auto answer = [&](const char* part) {
      return if_answer(file.parent_path() / std::string(name).replace(at, 3, part));
    };
    return FixedCase{file, answer(".out") ? answer(".out") : answer(".ans")};
  }
  return (name == "testcase" || name.starts_with("testcase_") || name.starts_with("testcase."))
             ? std::optional(FixedCase{file})
             : std::nullopt;
}

bool is_scratch(const FixedCase& sample) {
  return sample.input.stem() == "in" || sample.input.stem() == "input";
}

template <class Predicate>
void drop_unless_all(std::vector<FixedCase>& samples, Predicate is_dropped) {
  if (!std::ranges::all_of(samples, is_dropped)) {
    std::erase_if(samples, is_dropped);
  }
}

// A problem directory keeps larger cases beside its samples.
std::vector<FixedCase> fit_for_drafting(std::vector<FixedCase> samples) {
  drop_unless_all(samples, [](const FixedCase& fixed) {
    return !fixed.input.filename().string().starts_with("sample");
  });
  return samples;
}

// With `in` turned into `out` wherever no letter touches it, as in in_1.txt or A_input0.txt.
std::string with_word_replaced(std::string text, const char* in, const char* out) {
  RE2::GlobalReplace(&text, fmt::format("(^|[^A-Za-z]){}($|[^A-Za-z])", in),
                     fmt::format(R"(\1{}\2)", out));
  return text;
}

// A_1.in and A.in are tests of A.cpp.
bool is_test_of(const FixedCase& sample, const fs::path& source) {
  const std::string name = lower_case(sample.input.filename().string());
  const std::string stem = lower_case(source.stem().string());
  return name.starts_with(stem) && name.find_first_of("_-.", stem.size()) == stem.size();
}

// As B_1.in and 1900B2_1.in do, whether or not that problem's source is still there.
bool names_a_problem(const FixedCase& sample) {
  return RE2::PartialMatch(sample.input.filename().string(), R"(^\d*[A-Za-z]\d?_)");
}

// Editors keep the tests of all a contest's programs in one folder.
void keep_own(const fs::path& program, std::vector<FixedCase>& samples) {
  std::vector<fs::path> others = files_in(program.parent_path());
  std::erase_if(others, [&](const fs::path& file) {
    return language_of(file) == nullptr || file.stem() == program.stem();
  });
  const bool has_own = std::ranges::any_of(samples, [&](const FixedCase& sample) {
    return sample.answer && is_test_of(sample, program);
  });
  std::erase_if(samples, [&](const FixedCase& sample) {
    return !is_test_of(sample, program) &&
           ((has_own && names_a_problem(sample)) ||
            std::ranges::any_of(others, std::bind_front(is_test_of, sample)));
  });
}

}  // namespace

FoundSamples find_samples(const fs::path& folder, const fs::path& program) {
  std::vector<FixedCase> samples;
  for (const fs::path& place : {folder, folder / "test", folder / "tests", folder / "samples"}) {
    for (const fs::path& inputs : {place, place / "in", place / "input"}) {
      for (const fs::path& file : files_in(inputs)) {
        const FixedCase sample = sample_at(file);
        const bool is_plain_input =
            file.stem().string().starts_with("input") && file.extension() == ".txt";
        if (sample.answer || as_fixed_case(file) || is_plain_input) {
          samples.push_back(sample);
        }
      }
    }
  }
  FoundSamples found{samples};
  if (!program.empty()) {
    keep_own(program, found.own);
  }
  drop_unless_all(found.own, is_scratch);
  drop_unless_all(samples, is_scratch);
  found.all_count = samples.size();
  found.answered_count = std::ranges::count_if(
      found.own, [](const FixedCase& sample) { return sample.answer && !is_scratch(sample); });
  return found;
}

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files = list_folder(folder);
  std::erase_if(files, [](const fs::path& path) { return !fs::is_regular_file(path); });
  std::ranges::sort(files, [](const fs::path& one, const fs::path& other) {
    return strverscmp(one.c_str(), other.c_str()) < 0;
  });
  return files;
}

std::vector<FixedCase> fixed_cases_in(const fs::path& folder) {
  std::vector<FixedCase> cases;
  for (const fs::path& place : {folder, folder / "test"}) {
    for (const fs::path& file : files_in(place)) {
      if (auto fixed = as_fixed_case(file)) {
        cases.push_back(*fixed);
      }
    }
  }
  return cases;
}

FixedCase sample_at(const fs::path& file) {
  const fs::path folder = file.parent_path();
  if (std::optional<FixedCase> fixed = as_fixed_case(file); fixed && fixed->answer) {
    return std::move(*fixed);
  }
  if (language_of(file) != nullptr) {
    return {file};
  }
  for (const auto& [in, out] : {std::pair{"input", "output"}, {"in", "out"}, {"in", "ans"}}) {
    const std::string name = with_word_replaced(file.filename(), in, out);
    const fs::path place = folder.filename() == in ? folder.parent_path() / out : folder;
    for (const fs::path& answer : {folder / name, place / name, place / file.filename()}) {
      if (answer != folder / file.filename() && if_answer(answer)) {
        return {file, answer};
      }
    }
  }
  return {file};
}

std::vector<FixedCase> samples_in(const fs::path& folder, const fs::path& program) {
  if (!fs::is_directory(folder)) {
    throw UsageError(fmt::format("there is no directory {}", folder.string()));
  }
  std::vector<FixedCase> samples = find_samples(folder, program).own;
  if (samples.empty()) {
    throw UsageError(
        fmt::format("{} has no samples; name them as 1.in and 1.out, or input1.txt and output1.txt",
                    folder.string()));
  }
  return samples;
}

std::string draft_from(const std::vector<FixedCase>& samples) {
  std::vector<format::Sample> texts;
  for (const FixedCase& sample : fit_for_drafting(samples)) {
    texts.push_back(
        {plain_text(read_file(sample.input, format::max_sample_bytes)),
         sample.answer ? std::optional(unix_text(read_file(*sample.answer))) : std::nullopt});
    if (trim_end(texts.back().input).empty()) {
      throw UsageError(fmt::format("the sample {} is empty", sample.input.string()));
    }
  }
  if (std::optional<format::Draft> draft = format::draft_format(texts)) {
    return format::made_generable(std::move(*draft)).print();
  }
  throw UsageError(
      "no layout that refute can guess fits all the samples; describe the input with --format, as "
      "in: --format 'n; a[n]; 1 <= n <= 100; 1 <= a <= 1e9'");
}

void show_and_save(const std::string& format, std::string_view origin, const fs::path& path) {
  std::string advice = "it is saved as " + shown_path(path);
  if (contains(format, format::guess_mark)) {
    advice += fmt::format(
        "; put the statement's limits there, and remove each \"{}\" once you have checked it",
        format::guess_mark);
  }
  try {
    write_file_atomically(path, format);
  } catch (const std::system_error& error) {
    advice = fmt::format("it is not saved: {}", error.what());
  }
  std::string shown;
  for (const std::string_view line : split_lines(format)) {
    shown += line.starts_with('#') ? "" : fmt::format("  {}\n", line);
  }
  notice(fmt::format("{} the format, from {}:\n\n{}",
                     format::is_sure(format) ? "this is" : "a draft of", origin, shown));
  notice(advice);
}

std::string draft_and_save(const std::vector<FixedCase>& samples, const fs::path& path) {
  std::string draft = draft_from(samples);
  show_and_save(draft, counted(fit_for_drafting(samples).size(), "sample"), path);
  return draft;
}

fs::path own_format(const fs::path& program) {
  return fs::path(program).replace_extension(".format");
}

}  // namespace refute
