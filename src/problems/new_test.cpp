#include "problems/new_test.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "problems/layouts/companion.h"
#include "problems/layouts/layouts.h"
#include "problems/samples.h"

namespace refute {
namespace {

// With that number in place of the last one in its name, or else at the end of its stem.
fs::path numbered(const fs::path& file, int number) {
  std::string name = file.filename();
  if (!RE2::Replace(&name, R"(\d+(\D*)$)", fmt::format(R"({}\1)", number))) {
    name.insert(std::min(name.find('.'), name.size()), fmt::format("_{}", number));
  }
  return file.parent_path() / name;
}

std::optional<fs::path> file_with(const std::vector<FixedCase>& tests, std::string_view input) {
  const auto same = std::ranges::find_if(tests, [&](const FixedCase& test) {
    return trim_end(unix_text(read_file(test.input))) == trim_end(input);
  });
  return same == tests.end() ? std::nullopt : std::optional(same->input);
}

}  // namespace

fs::path add_test(const fs::path& folder, const fs::path& program, const std::string& input,
                  const std::optional<std::string>& answer) {
  if (const std::optional<fs::path> file = cph_file_of(program)) {
    if (!file_with(read_cph_file(*file).fixed_cases, input)) {
      add_to_cph_file(*file, input, answer.value_or(""));
    }
    return *file;
  }
  std::vector<FixedCase> tests = find_samples(folder, program).own;
  if (const std::optional<fs::path> file = file_with(tests, input)) {
    return *file;
  }
  std::erase_if(tests, [](const FixedCase& test) { return !test.answer; });
  // Named after the program, the first test is not taken for another problem's.
  const std::string stem = (folder / "test" / program.stem()).string() + "_1";
  const FixedCase model = tests.empty() ? FixedCase{stem + ".in", stem + ".out"} : tests.back();
  for (int number = static_cast<int>(tests.size()) + 1;; ++number) {
    fs::path input_file = numbered(model.input, number);
    const fs::path answer_file = numbered(model.answer.value_or(""), number);
    if (!is_name_taken(input_file) && !is_name_taken(answer_file)) {
      fs::create_directories(input_file.parent_path());
      if (answer) {
        write_file_atomically(answer_file, *answer);
      }
      write_file_atomically(input_file, input);
      return input_file;
    }
  }
}

}  // namespace refute
