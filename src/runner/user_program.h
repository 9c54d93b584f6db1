#pragma once

#include <memory>

#include "runner/inspector.h"
#include "runner/profiler.h"
#include "runner/program.h"
#include "runner/runner.h"

namespace refute {

struct ProgramOptions {
  bool locates_crashes = false;  // A crash of C or C++ gets its line, from a sanitized run.
  int coverage_descriptor = -1;  // Where an instrumented build writes its coverage.
};

// The user's source file or executable.
class UserProgram : public Program {
 public:
  // The request's kind says which build the search uses: the judge's, the sanitized one, or for
  // fast runs the instrumented one.
  explicit UserProgram(BuildRequest request, const ProgramOptions& options = {});

  void compile() override;
  void run(Run& run, RunMode mode) override;
  void run_batch(std::span<Run> batch, RunMode mode,
                 const std::function<bool(Run&)>& goes_on) override;
  int cases_per_second() const override { return runner_->cases_per_second(); }
  void drop_fast_runner() override { runner_->drop_fast_runner(); }
  Explanation explain(const Run& failure, bool is_diagnosed) override;
  Inspector* inspector() override { return inspector_.get(); }
  Profiler* profiler() override { return profiler_.get(); }
  std::optional<std::vector<SourceLine>> unreached_lines(
      const std::vector<SharedText>& inputs) const override;
  ProgramFacts facts() const override;
  std::string contents() const override;

  // For a caller that starts the processes itself: what to start, and how to judge its ending.
  const Executable& executable() const { return runner_->executable(); }
  void settle_verdict(ProcessResult result, Run& run) {
    settle_verdict(executable(), std::move(result), run);
  }

 private:
  // The build whose limits count.
  const Executable& judges_executable() const {
    return (judges_runner_ ? judges_runner_ : runner_)->executable();
  }
  // False once a header of the source has changed, so that a new build would differ.
  bool is_current() const { return runner_->executable().entries.front().is_current(); }
  void run_with(Runner& runner, Run& run, RunMode mode);
  void settle_verdict(const Executable& executable, ProcessResult result, Run& run);
  // Throws if this machine or the flags, and not the program, made a fresh run fail.
  void rule_out_machine_faults(const Executable& executable, const ProcessResult& result,
                               const SharedText& input);
  // The one that best explains the failure.
  std::optional<Fault> fault_behind(const Run& failure);

  BuildRequest request_;
  ProgramOptions options_;

  std::unique_ptr<Runner> runner_;
  std::unique_ptr<Runner> judges_runner_;  // Only beside a sanitized one, to judge time and memory.
  std::atomic<bool> has_started_ = false;
  std::atomic<bool> ignores_output_file_ = false;
  std::vector<Warning> judges_differences_;
  std::unique_ptr<Inspector> inspector_;
  std::unique_ptr<Profiler> profiler_;
};

}  // namespace refute
