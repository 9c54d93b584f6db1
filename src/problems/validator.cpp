#include "problems/validator.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/text.h"
#include "problems/ruling.h"

namespace refute {

std::optional<std::string> Validator::flaw_in(std::string_view input, RunMode mode) {
  const ProcessResult result =
      ask({input}, mode, [](const ProcessResult& ran) { return ran.ending == Ending::exited; });
  if (result.code == (kattis_ ? kattis_accepted : 0)) {
    return std::nullopt;
  }
  const std::string_view said = trim_end(result.errors.empty() ? result.output : result.errors);
  const bool looks_kattis = result.code == kattis_accepted;
  return fmt::format("{} exits with {}{}{}{}", name(), result.code,
                     looks_kattis ? " (for Kattis's conventions, give --kattis)" : "",
                     said.empty() ? "" : ": ", first_line(said.substr(said.rfind('\n') + 1)));
}

bool Validator::accepts_edit(std::string_view input) {
  try {
    return !flaw_in(input, RunMode::fast);
  } catch (const JuryError&) {
    return false;
  }
}

}  // namespace refute
