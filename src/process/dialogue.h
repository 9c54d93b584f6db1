#pragma once

// Runs a program and an interactor, with each one's output as the other's input. All that they say
// passes through refute, so it knows the turns, and who was waiting for whom.

#include <functional>
#include <string>
#include <vector>

#include "process/process.h"

namespace refute {

struct Speaker {
  Keeper& keeper;
  Command command;
  ProcessLimits enforced;
};

struct Utterance {
  bool is_by_program = false;
  std::string text;
};

struct Dialogue {
  // Their output is in the turns. Nothing for one that refute stopped since the other had settled
  // the verdict.
  std::optional<ProcessResult> program;
  std::optional<ProcessResult> interactor;
  std::vector<Utterance> turns;
  // The program was gone, and the interactor asked for more. Until then it saw no end of its input,
  // so what it did does not depend on which of the two was quicker.
  bool is_cut_short = false;
  // Each waited for the other. Their inputs were then closed, which flushed the held output.
  bool is_deadlocked = false;
  std::string held_by_program;
  std::string held_by_interactor;
};

// The program is stopped as soon as the interactor ends with a result that `accepts` refuses.
// Throws Interrupted on Ctrl-C, and the keepers must then not be used again.
Dialogue run_dialogue(const Speaker& program, const Speaker& interactor,
                      const std::function<bool(const ProcessResult&)>& accepts);

}  // namespace refute
