#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "base/errors.h"
#include "base/run.h"
#include "problems/jury_program.h"
#include "problems/problem.h"
#include "process/dialogue.h"
#include "runner/user_program.h"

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
  explicit Interactor(const ProblemFiles& problem)
      : JuryProgram(JuryRole::interactor, problem.interactor, problem) {}

  // Runs both in fresh processes, on the run's input and answer. Throws JuryError if the interactor
  // itself fails.
  Interaction talk_to(const Executable& program, const Run& run);
  // The reference is a right program, and the answer is what the interactor writes down in a
  // dialogue with it.
  std::string answer_from(const JuryProgram& reference, std::string_view input);

 private:
  Dialogue converse(const Executable& program, const Run& run, std::string& written);
  std::optional<std::string> objection_in(const Dialogue& dialogue, const Run& run) const;
  bool accepts(const ProcessResult& result) const;
  JuryError failure(const std::string& cause, const Dialogue& dialogue, const Run& run) const;

  Pool<Keeper> keepers_;
};

// The user's program, run in a dialogue with the oracle's interactor. A run gets its verdict here.
class InteractiveProgram : public Program {
 public:
  InteractiveProgram(BuildRequest request, Oracle oracle)
      : program_(std::move(request)), oracle_(std::move(oracle)) {}

  void compile() override { program_.compile(); }
  void run(Run& run, RunMode mode) override;
  int cases_per_second() const override { return 30; }
  Explanation explain(const Run& failure, bool is_diagnosed) override;
  ProgramFacts facts() const override;
  std::string contents() const override { return program_.contents(); }

 private:
  std::optional<std::string> difference_in(const Run& recorded) const;

  UserProgram program_;
  Oracle oracle_;
  std::atomic<std::uint64_t> runs_ = 0;
};

}  // namespace refute
