#include "harness/search/minimize.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "harness/run/failure.h"
#include "harness/system/interrupt.h"
#include "harness/system/stopwatch.h"

namespace refute {
namespace {

class Minimizer {
 public:
  Minimizer(const Examiner& examiner, Finding& finding, double budget_seconds, bool same_site)
      : examiner_(examiner),
        finding_(finding),
        budget_seconds_(budget_seconds),
        same_site_(same_site) {}

  void run() {
    if (!examiner_.jury.can_validate()) {
      take_smallest_sample();
    }
    // If a fast runner led the shrinker astray, it starts again with fresh processes.
    if ((same_site_ || !shrink(Care::quick)) && finding_.original.verdict != Verdict::time_limit) {
      shrink(Care::fresh);
    }
    if (finding_.unchecked_original) {
      finding_.notes.emplace_back(
          "No validator has checked the input that you gave. If it is illegal, this is no "
          "counterexample.");
    }
    if (!examiner_.jury.can_validate() && examiner_.jury.samples().empty()) {
      finding_.notes.emplace_back(
          "Shrinking needs --validator or --gen, to tell which smaller inputs are legal.");
    }
    if (out_of_time()) {
      finding_.notes.push_back(fmt::format(
          "Shrinking stopped at its budget of {:g} s; --shrink-time sets it.", budget_seconds_));
    }
    if (!jury_failure_.empty() && examiner_.jury.can_validate()) {
      finding_.notes.push_back("While shrinking, on an input that the validator accepts, " +
                               jury_failure_);
    }
  }

 private:
  // A step that succeeds takes about as long as the failure did.
  bool out_of_time() const { return clock_.seconds() + finding_.shrunk.seconds > budget_seconds_; }

  bool fails_alike(const std::string& input, Care care) {
    try {
      const Trial trial = examiner_.attempt({input}, same_site_ ? Care::fresh : care);
      // A reference that falls silent has probably been given an illegal input.
      if (!examiner_.jury.can_validate() && trim_end(trial.expected).empty() &&
          !trim_end(finding_.original.expected).empty()) {
        return false;
      }
      return trial.verdict == finding_.original.verdict &&
             (!same_site_ || crash_site(trial.detail) == crash_site(finding_.original.detail));
    } catch (const JuryFailure& failure) {
      jury_failure_ = failure.what();
      return false;
    }
  }

  // The verdict on a smaller input, if it is the original's or shows that the subject is flaky.
  std::optional<Trial> confirmed(const std::string& input) {
    try {
      std::optional<Trial> trial =
          examiner_.confirm({input}, {.verdict = finding_.original.verdict, .fresh = false});
      if (trial &&
          (trial->verdict == finding_.original.verdict || trial->verdict == Verdict::flaky)) {
        return trial;
      }
    } catch (const JuryFailure& failure) {
      jury_failure_ = failure.what();
    }
    return std::nullopt;
  }

  void take_smallest_sample() {
    std::vector<const SeededInput*> smaller;
    for (const SeededInput& sample : examiner_.jury.samples()) {
      if (sample.input.size() < finding_.original.input.size()) {
        smaller.push_back(&sample);
      }
    }
    std::ranges::stable_sort(smaller, {}, [](const auto* sample) { return sample->input.size(); });
    for (const SeededInput* sample : smaller) {
      if (clock_.seconds() > budget_seconds_ / 2) {
        return;
      }
      if (auto trial =
              fails_alike(sample->input, Care::quick) ? confirmed(sample->input) : std::nullopt) {
        finding_.original = finding_.shrunk = *trial;
        finding_.seed = sample->seed;
        finding_.unchecked_original = false;
        finding_.validated = true;
        return;
      }
    }
  }

  // False if the result did not hold up.
  bool shrink(Care care) {
    const std::string input = examiner_.jury.shrink(
        {.input = finding_.original.input,
         .still_fails = [&](const std::string& candidate) { return fails_alike(candidate, care); },
         .should_stop = [&] { return interrupted() || out_of_time(); },
         .search_budget = care == Care::quick ? examiner_.subject.cases_per_second() / 4 : 0});
    if (input == finding_.original.input) {
      return true;
    }
    std::optional<Trial> trial = confirmed(input);
    if (trial) {
      finding_.shrunk = *trial;
      finding_.validated = examiner_.jury.can_validate();
    }
    return trial.has_value();
  }

  const Examiner& examiner_;
  Finding& finding_;
  double budget_seconds_;
  bool same_site_;
  Stopwatch clock_;
  std::string jury_failure_;
};

}  // namespace

Finding minimize(const Examiner& examiner, Hit hit, double budget_seconds, bool same_site) {
  const bool unchecked = hit.brought && !examiner.jury.can_validate();
  Finding finding{.seed = std::move(hit.seed),
                  .original = hit.trial,
                  .shrunk = hit.trial,
                  .validated = !unchecked,
                  .unchecked_original = unchecked};
  if (hit.trial.verdict == Verdict::flaky || !examiner.jury.can_answer() || budget_seconds <= 0) {
    return finding;
  }
  try {
    Minimizer(examiner, finding, budget_seconds, same_site).run();
  } catch (const Interrupted&) {
    finding.notes.emplace_back("Shrinking was interrupted.");
  }
  return finding;
}

}  // namespace refute
