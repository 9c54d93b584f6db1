#include "runner/python_probe.h"

#include "runner/runner.h"

namespace refute {

std::string probe_python(const Executable& executable, const std::string& mode,
                         std::string_view input, double seconds) {
  constexpr const char* report_name = ".refute-probe";
  if (executable.language == nullptr || executable.language->hosting != Hosting::python) {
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
