#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "problems/jury_program.h"

namespace refute {

// The user's validator, in testlib's convention or in Kattis's.
class Validator : public JuryProgram {
 public:
  explicit Validator(const ProblemFiles& files)
      : JuryProgram(JuryRole::validator, files.validator, files), kattis_(files.follows_kattis) {}

  // Throws JuryError if the validator crashes.
  std::optional<std::string> flaw_in(std::string_view input, RunMode mode);

  // For an edited input. That may be nonsense, so a crash counts as rejecting it.
  bool accepts_edit(std::string_view input);

 private:
  bool kattis_;
};

}  // namespace refute
