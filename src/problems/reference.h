#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "problems/jury_program.h"
#include "problems/problem.h"
#include "runner/inspector.h"

namespace refute {

struct TimedAnswer {
  std::optional<std::string> text;
  double seconds = 0;
  ReferenceEnd end = ReferenceEnd::normal;
  std::string crash;  // In one line.
};

// The user's brute force, or an accepted solution in its place. Wherever refute can do without an
// answer, the reference has one budget for it. Thread-safe.
class Reference : public JuryProgram {
 public:
  Reference(const fs::path& source, const ProblemFiles& problem)
      : JuryProgram(JuryRole::reference, source, problem) {}

  // A brief try is for an answer that would only be nice to have.
  enum class Patience : std::uint8_t { full, brief };

  TimedAnswer try_answer(std::string_view input, RunMode mode, Patience patience = Patience::full);
  // The same for as many of the first cases as one batch settles, which may be none.
  std::vector<TimedAnswer> try_answers(std::span<const TestCase> tests);

  // For a further reference. After a time-out, it is not asked about inputs of that length again.
  TimedAnswer second_opinion(std::string_view input, RunMode mode);

  // Null unless it is in C or C++.
  Inspector* inspector();
  bool can_overflow() const { return !runner().executable().language->is_python(); }

 private:
  double budget_seconds(Patience patience) const;
  bool is_settled(const ProcessResult& result) const;
  TimedAnswer answer_in(ProcessResult result);

  std::atomic<double> slowest_answer_seconds_ = 0;
  std::atomic<bool> has_timed_out_ = false;
  std::atomic<std::size_t> too_many_bytes_ = SIZE_MAX;
  std::atomic<int> crashes_ = 0;
  std::once_flag has_inspector_;
  std::unique_ptr<Inspector> inspector_;
};

struct ReferenceFault {
  std::string words;       // Starts with "the reference brute.cpp".
  bool is_proven = false;  // Otherwise it is only a suspicion, and the answer is still used.
};

// True if examining the reference has to wait for a compiler, and nothing in the run casts doubt on
// its answer.
bool is_examination_slow_and_routine(const Problem& problem, const Run& run);

// Why the answer that the user's reference gave in that run may be wrong, if there is a reason.
std::optional<ReferenceFault> examine_reference(const Problem& problem, const Run& run);

}  // namespace refute
