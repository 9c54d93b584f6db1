#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/drivers.h"
#include "process/keeper.h"

namespace refute {

// What a run starts from, besides its corpus.
std::vector<SharedText> seed_inputs(const Inputs& inputs, const FuzzPlan& plan);

// The input in a file of a corpus, if it is legal. Users may add files of their own.
std::optional<SharedText> legal_input(const Inputs& inputs, std::string_view bytes);

// One of refute's libFuzzer programs, ready to start: its folder, its command and its corpus.
//
// A repeatable run cannot start from what it found the last time. So its finds get its seed in
// their names when they join the corpus, and it leaves those files out.
class LibFuzzerProcess {
 public:
  LibFuzzerProcess(std::string_view program, const std::vector<SharedText>& seeds, FuzzPlan plan);
  ~LibFuzzerProcess() { keep_finds(); }

  Keeper& keeper() { return keeper_; }
  const Command& command() const { return command_; }

  // Adds what it has found so far to the corpus.
  void keep_finds() const;

 private:
  std::string own_prefix() const;
  void write_seeds(std::vector<SharedText> seeds) const;

  FuzzPlan plan_;
  Keeper keeper_;
  Command command_;
};

struct TargetResult {
  std::uint64_t cases = 0;
  double seconds = 0;
  std::optional<std::string> crash;  // The input that it stopped at.
  std::string log;
  bool outputs_differ = false;  // Otherwise a sanitizer stopped it.
};

// Runs fuzz_NAME for the time or the number of cases that the plan gives.
TargetResult run_target(std::string_view name, const std::vector<SharedText>& seeds,
                        std::string_view mistake, const FuzzPlan& plan);

// The optimized solution as its fuzz target runs it, for a failure that only sanitizers see.
std::unique_ptr<Program> sanitized_solution(const Problem& problem);

}  // namespace refute
