#include "cli/result.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace refute::cli {

std::string distinct_key(std::string_view verdict, std::string_view detail,
                         std::string_view diagnosis, std::string_view input) {
  if (verdict == verdict_id(Verdict::wrong_answer)) {
    return fmt::format("{} {}", verdict, diagnosis.empty() ? input : diagnosis);
  }
  if (verdict != verdict_id(Verdict::runtime_error)) {
    return std::string(verdict);
  }
  // A message's numbers, such as a bad index, vary with the input. Its line does not.
  const std::size_t line = std::min(detail.find(" at line "), detail.size());
  std::string message(detail.substr(0, line));
  std::erase_if(message, [](unsigned char byte) { return std::isdigit(byte) != 0; });
  return fmt::format("{} {}{}", verdict, message, detail.substr(line));
}

std::string distinct_key(const Finding& finding) {
  const Trial& trial = finding.shrunk;
  return distinct_key(verdict_id(trial.verdict), trial.detail,
                      finding.diagnosis ? finding.diagnosis->mistake : "", trial.input);
}

}  // namespace refute::cli
