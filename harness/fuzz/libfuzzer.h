#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model.h"
#include "harness/system/keeper.h"

namespace refute {

struct FuzzPlan {
  fs::path corpus;  // Kept between runs.
  std::uint64_t seed = 0;
  bool seeded = true;  // Starts from the generators' cases as well as the corpus.
};

// What a run starts from, besides its corpus.
std::vector<std::string> seed_inputs(const Model& model, const FuzzPlan& plan);

// The command for one of refute's libFuzzer programs. Puts the seed inputs in the keeper's folder.
Command libfuzzer_command(std::string_view program, const std::vector<std::string>& seeds,
                          const FuzzPlan& plan, const Keeper& keeper);

}  // namespace refute
