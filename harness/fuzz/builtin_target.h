#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "harness/fuzz/libfuzzer.h"
#include "harness/search/campaign.h"

namespace refute {

struct TargetRun {
  std::uint64_t cases = 0;
  double seconds = 0;
  std::optional<std::string> crash;  // The input that it stopped at.
  std::string log;
  bool outputs_differ = false;  // Else a crash is a sanitizer's finding.
};

// Runs a target from fuzz/ for the campaign's time or number of cases.
TargetRun run_target(std::string_view name, const std::vector<std::string>& seeds,
                     std::string_view mistake, const FuzzPlan& plan, const CampaignPlan& extent);

// The optimized solution as its fuzz target has it: under sanitizers, in a process of its own. This
// is what lets a memory error in it be shrunk and saved. It reports crashes only.
class SanitizedSolution : public Subject {
 public:
  explicit SanitizedSolution(const Model& model);

  void run(Trial& trial, Care care) override;
  int cases_per_second() const override { return 20; }

 private:
  Program target_;
};

}  // namespace refute
