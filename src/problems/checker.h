#pragma once

#include <optional>
#include <string>

#include "base/errors.h"
#include "base/run.h"
#include "problems/jury_program.h"

namespace refute {

// The user's checker, in testlib's convention or in Kattis's.
class Checker : public JuryProgram {
 public:
  explicit Checker(const ProblemFiles& problem)
      : JuryProgram(JuryRole::checker, problem.checker, problem) {}

  // Nothing if it accepts the run's output; else its reason, which may be empty. Throws
  // JuryError if the checker itself fails.
  std::optional<std::string> objection(const Run& run, RunMode mode);

  // Both take a run's input and its expected output. If it accepts a garbled or an empty output,
  // words() says so from then on.
  bool takes_garbled_output(const Run& right);
  JuryError accepts_anything_error(const Run& right);

  // To follow "compared".
  std::string words() const;

 private:
  ProcessResult ask_about(const Run& run, RunMode mode);
  // With no answer, its ANSWER file is empty, and one that reads it would reject every output.
  // Throws JuryError if it accepts this output once that is the answer too.
  void rule_out_need_for_answer(Run run, RunMode mode);
  bool has_full_marks(const ProcessResult& result, const Run& run, RunMode mode);

  std::string nonsense_accepted_;  // "an empty output", or empty.
};

}  // namespace refute
