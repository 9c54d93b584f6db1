#include "harness/fuzz/libfuzzer.h"

#include <fmt/format.h>

#include "core/seed.h"
#include "harness/system/notice.h"

namespace refute {

std::vector<std::string> seed_inputs(const Model& model, const FuzzPlan& plan) {
  const SeedOrder order(model, plan.seed, plan.seeded ? "" : "tiny");
  std::vector<std::string> inputs(plan.seeded ? 2 * model.generators.schedule.opening.size() : 1);
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    inputs[index] = order.input_at(index);
  }
  return inputs;
}

Command libfuzzer_command(std::string_view program, const std::vector<std::string>& seeds,
                          const FuzzPlan& plan, const Keeper& keeper) {
  const fs::path path = helper_path(program);
  if (!fs::exists(path)) {
    throw std::runtime_error(fmt::format(
        "{} was not built; it needs clang and libclang-rt-dev, and scripts/fuzz builds it",
        path.string()));
  }
  fs::create_directory(keeper.folder() / "seeds");
  for (std::size_t index = 0; index < seeds.size(); ++index) {
    write_file(keeper.folder() / "seeds" / std::to_string(index), seeds[index]);
  }
  fs::path corpus = fs::absolute(plan.corpus);
  std::error_code error;
  if (fs::create_directories(corpus, error); error) {
    notice(fmt::format("cannot make {} ({}), so the corpus is not kept", corpus.string(),
                       error.message()));
    corpus = "seeds";
  }
  // libFuzzer takes a seed of 0 to mean the clock.
  return {{path, corpus, "seeds", fmt::format("-seed={}", plan.seed % 1'000'000'007 + 1),
           "-max_len=50000", "-len_control=0", "-entropic_scale_per_exec_time=1", "-reload=0",
           "-verbosity=0", "-print_final_stats=1", "-exact_artifact_path=crash"}};
}

}  // namespace refute
