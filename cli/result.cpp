#include "cli/result.h"

#include <fmt/format.h>

#include "harness/run/failure.h"

namespace refute::cli {

std::string distinct_key(std::string_view verdict, std::string_view detail,
                         std::string_view diagnosis, std::string_view input) {
  if (verdict == verdict_id(Verdict::wrong_answer)) {
    return fmt::format("{} {}", verdict, diagnosis.empty() ? input : diagnosis);
  }
  if (verdict != verdict_id(Verdict::runtime_error)) {
    return std::string(verdict);
  }
  return fmt::format("{} {}", verdict, crash_site(detail));
}

std::string distinct_key(const Finding& finding) {
  const Trial& trial = finding.shrunk;
  return distinct_key(verdict_id(trial.verdict), trial.detail,
                      finding.diagnosis ? finding.diagnosis->mistake : "", trial.input);
}

}  // namespace refute::cli
