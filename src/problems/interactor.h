#pragma once

#include <optional>
#include <string>

#include "base/errors.h"
#include "base/run.h"
#include "problems/jury_program.h"
#include "process/dialogue.h"

namespace refute {

// How a program fared with the interactor.
struct Interaction {
  ProcessResult program;  // If that ended badly, it is the verdict.
  std::optional<std::string> objection;
  bool is_deadlocked = false;
  std::string held_back;  // What the program had not flushed then, as far as that came out.
  std::string record;     // The OUTPUT file of a testlib interactor, which is for a checker.
  std::string dialogue;   // As in Run.
};

// The user's interactor, in testlib's convention or in Kattis's. Thread-safe.
class Interactor : public JuryProgram {
 public:
  explicit Interactor(const ProblemFiles& files);

  // Runs both in fresh processes, on the run's input and answer. Throws JuryError if the interactor
  // itself fails.
  Interaction talk_to(const Executable& program, const Run& run);

 private:
  Dialogue converse(const Executable& program, const Run& run, std::string& written);
  std::optional<std::string> objection_in(const Dialogue& dialogue, const Run& run) const;
  bool accepts(const ProcessResult& result) const;
  JuryError failure(const std::string& cause, const Dialogue& dialogue, const Run& run) const;

  bool kattis_;
  Words further_arguments_;
  Pool<Keeper> keepers_;
};

// All that the interactor says in a dialogue.
std::string interactors_part(std::string_view dialogue);

}  // namespace refute
