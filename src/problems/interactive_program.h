#pragma once

#include <atomic>

#include "problems/oracle.h"
#include "runner/user_program.h"

namespace refute {

// The user's program, run in a dialogue with the oracle's interactor. A run gets its verdict here.
class InteractiveProgram : public Program {
 public:
  InteractiveProgram(BuildRequest request, const Oracle& oracle)
      : program_(std::move(request)),
        interactor_(oracle.interactor),
        checker_(oracle.checker),
        comparison_(oracle.comparison),
        has_reference_(oracle.reference != nullptr) {}

  void compile() override { program_.compile(); }
  void run(Run& run, RunMode mode) override;
  int cases_per_second() const override { return 30; }
  Explanation explain(const Run& failure) override;
  ProgramFacts facts() const override;
  std::string contents() const override { return program_.contents(); }

 private:
  std::optional<std::string> difference_in(const Run& recorded) const;

  UserProgram program_;
  std::shared_ptr<Interactor> interactor_;
  std::shared_ptr<Checker> checker_;
  Comparison comparison_;
  bool has_reference_;
  std::atomic<std::uint64_t> runs_ = 0;
};

}  // namespace refute
