#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "base/run.h"

namespace refute {

// For the report. All is empty for code that runs inside refute.
struct ProgramFacts {
  std::optional<Limits> limits;
  int stack_mb = 0;
  bool memory_is_heap = false;
  std::string runner;
  std::uint64_t fresh_runs = 0;
  std::vector<Warning> warnings;
};

struct Explanation {
  std::vector<std::string> notes;
  std::optional<SourceLine> line;
};

class Inspector;
class Profiler;

// The program under test. Several threads run it at once.
class Program {
 public:
  virtual ~Program() = default;

  // Called once, before any run. Throws UsageError with the compiler's message.
  virtual void compile() {}

  // Runs on the input and records the result. The verdict stays `accepted` if there is an output to
  // compare.
  virtual void run(Run& run, RunMode mode) = 0;

  // The same for several inputs, in order. It stops as soon as `goes_on` returns false for one.
  virtual void run_batch(std::span<Run> batch, RunMode mode,
                         const std::function<bool(Run&)>& goes_on) {
    for (Run& next : batch) {
      run(next, mode);
      if (!goes_on(next)) {
        return;
      }
    }
  }

  // A rough, fixed figure for fast runs. Budgets of effort scale by it instead of by a clock, so
  // that the same command gives the same result.
  virtual int cases_per_second() const = 0;

  // A fast run was shown to be wrong, so later ones use the next slower runner.
  virtual void drop_fast_runner() {}

  // What running the program in other ways says about a failure. If its cause is known already,
  // no build is waited for.
  virtual Explanation explain(const Run& /*failure*/, bool /*is_diagnosed*/) { return {}; }

  // Each is null for a program that it cannot serve.
  virtual Inspector* inspector() { return nullptr; }
  virtual Profiler* profiler() { return nullptr; }

  // The lines that none of the inputs runs. Nothing if that cannot be told.
  virtual std::optional<std::vector<SourceLine>> unreached_lines(
      const std::vector<SharedText>& /*inputs*/) const {
    return std::nullopt;
  }

  virtual ProgramFacts facts() const { return {}; }
  // The bytes of its file, for a fingerprint.
  virtual std::string contents() const { return ""; }
};

// A built-in solution or a planted mistake, run inside refute.
class FunctionProgram : public Program {
 public:
  using Solve = std::function<void(std::string_view input, std::string& output)>;

  explicit FunctionProgram(Solve solve) : solve_(std::move(solve)) {}

  void run(Run& run, RunMode /*mode*/) override {
    std::string output;
    solve_(run.input, output);
    run.actual = std::move(output);
  }

  int cases_per_second() const override { return 200'000; }

 private:
  Solve solve_;
};

}  // namespace refute
