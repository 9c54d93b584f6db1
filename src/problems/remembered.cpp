#include "problems/remembered.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "problems/layouts/settings.h"

namespace refute {

void use_remembered_flags(bool adds, Setup& setup) {
  constexpr std::array names{"judge",        "time-limit", "memory-limit", "stack-limit",
                             "output-limit", "compare",    "tolerance",    "ignore-case"};
  const fs::path path = fs::path(setup.program.path).parent_path() / "refute.yaml";
  const Settings stored(path);
  Fields given = fields_of(setup.problem);
  given.merge(fields_of(setup.program));
  Fields taken;
  Words shown;
  std::string text;
  for (const std::string name : names) {
    if (!given.contains(name) && stored.has(name.c_str())) {
      const bool is_number = name.ends_with("limit") || name == "tolerance";
      taken[name] =
          is_number ? fmt::to_string(stored.number(name.c_str(), 1)) : stored.text(name.c_str());
      shown.push_back(fmt::format("--{}={}", name, printable(taken[name])));
    }
    if (given.contains(name) || taken.contains(name)) {
      text += fmt::format("{}: {}\n", name, (given.contains(name) ? given : taken).at(name));
    }
  }
  if (!taken.empty()) {
    notice_once(fmt::format("taking {} from {}", fmt::join(shown, " "), shown_path(path)));
  }
  apply_fields(taken, setup.problem);
  apply_fields(taken, setup.program);
  if (adds && text.empty()) {
    throw UsageError("--remember needs something to keep, such as --judge or --time-limit");
  }
  if (adds) {
    // A misspelt name would fail every later run.
    chosen_comparison(setup.problem, chosen_judge(setup.problem, judge_named(no_judge)).comparison);
    write_file_atomically(path, text);
    notice_once("the judge, the limits and the comparison are kept in " + shown_path(path));
  }
}

}  // namespace refute
