#pragma once

// A program on which edits are tried, with the stored cases that it fails and those that it passes.

#include <cmath>
#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "engine/fix/corpus.h"
#include "engine/fix/suspects.h"
#include "engine/fix/switchboard.h"

namespace refute::fix {

class Trial {
 public:
  // Throws UsageError if the source does not compile.
  Trial(std::unique_ptr<Outline> outline, const BuildRequest& request, const Tester& tester,
        const Corpus& corpus);

  const Outline& outline() const { return *outline_; }
  const Slots& slots() const { return slots_; }
  // False if only the judge's build or a sanitizer shows the failure.
  bool has_failures() const { return !failing_.empty(); }

  // Takes in the cases that the corpus has got since the last time.
  void update();
  // The same for one that has broken an edit, which other edits then meet early.
  void update_with_breaking_case();

  Spectrum spectrum();
  // Without the costs of places.
  Clues clues() const;

  // How many variants to give fix_first_failure() at once, for each job.
  std::size_t chunk_size() const;
  std::vector<const Variant*> fix_first_failure(Switchboard& board,
                                                std::span<const Variant> variants) const;

  struct Score {
    std::size_t fixed = 0;
    std::size_t unfixed = 0;

    double share() const {
      return static_cast<double>(fixed) / static_cast<double>(fixed + unfixed);
    }
  };
  // On the failing cases. Nothing if it breaks a passing one.
  std::optional<Score> score(Switchboard& board, Choice choice);

 private:
  double seconds_for(std::size_t index) const;
  bool is_right(Switchboard& board, Choice choice, ProcessResult& result, std::size_t index) const;
  bool passes(Switchboard& board, Choice choice, std::size_t index) const;
  ProcessResult time_case(std::size_t index);

  std::unique_ptr<Outline> outline_;
  Slots slots_;
  std::unique_ptr<Switchboard> unedited_;
  const Tester& tester_;
  const std::deque<Run>& runs_;

  // Indices into the runs, in the order in which an edit meets them.
  std::deque<std::size_t> failing_;
  std::deque<std::size_t> passing_;
  std::size_t taken_ = 0;  // How many runs are among those, or have been left out.
  std::map<std::size_t, double> case_seconds_;
  double fastest_seconds_ = INFINITY;
};

}  // namespace refute::fix
