#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/inputs.h"
#include "process/keeper.h"

namespace refute {

struct FuzzPlan {
  fs::path corpus;  // Kept between runs.
  std::uint64_t seed = 0;
  bool seeded = true;       // Starts from many generated cases, and not from one tiny one.
  bool repeatable = false;  // The same seed has to give the same run.
};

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

}  // namespace refute
