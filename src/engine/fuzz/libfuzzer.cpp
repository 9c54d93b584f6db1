#include "engine/fuzz/libfuzzer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/errors.h"
#include "base/notice.h"

namespace refute {

std::vector<SharedText> seed_inputs(const Inputs& inputs, const FuzzPlan& plan) {
  if (!plan.seeded) {
    return {inputs.generator->generate_one(plan.seed, "tiny").input};
  }
  constexpr std::size_t max_seeds = 400;
  const auto cases = inputs.generator->generate(plan.seed, "");
  std::vector<SharedText> seeds;
  while (seeds.size() < max_seeds) {
    const std::optional<TestCase> test = cases->case_at(seeds.size());
    if (!test) {
      break;
    }
    seeds.push_back(test->input);
  }
  return seeds;
}

std::optional<SharedText> legal_input(const Inputs& inputs, std::string_view bytes) {
  try {
    const SharedText input = inputs.validator->read(bytes).input;
    return inputs.validator->flaw_in(input, RunMode::fast) ? std::nullopt : std::optional(input);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

LibFuzzerProcess::LibFuzzerProcess(std::string_view program, const std::vector<SharedText>& seeds,
                                   FuzzPlan plan)
    : plan_(std::move(plan)) {
  const fs::path path = helper_path(program);
  if (!fs::exists(path)) {
    throw std::runtime_error(fmt::format(
        "{} was not built; it needs clang and libclang-rt-dev, and scripts/fuzz builds it",
        path.string()));
  }
  write_seeds(seeds);
  const fs::path finds = keeper_.folder() / "finds";
  fs::create_directory(finds);
  std::error_code error;
  if (fs::create_directories(plan_.corpus, error); error) {
    notice(fmt::format("cannot make {} ({}), so the corpus is not kept", plan_.corpus.string(),
                       error.message()));
  }
  // libFuzzer takes a seed of 0 to mean the clock. Favouring fast inputs goes by the clock too.
  command_.words = {path,
                    plan_.repeatable || error ? finds : fs::absolute(plan_.corpus),
                    "-seed_inputs=@seeds/list",
                    fmt::format("-seed={}", plan_.seed % 1'000'000'007 + 1),
                    fmt::format("-entropic_scale_per_exec_time={}", plan_.repeatable ? 0 : 1),
                    "-max_len=50000",
                    "-len_control=0",
                    "-reload=0",
                    "-verbosity=0",
                    "-print_final_stats=1",
                    "-exact_artifact_path=crash"};
}

void LibFuzzerProcess::keep_finds() const {
  for (const fs::path& file : list_folder(keeper_.folder() / "finds")) {
    std::error_code told_at_the_start;
    fs::copy(file, plan_.corpus / (own_prefix() + file.filename().string()),
             fs::copy_options::skip_existing, told_at_the_start);
  }
}

std::string LibFuzzerProcess::own_prefix() const {
  return fmt::format("seed{}-", plan_.seed);
}

// As a list, since libFuzzer would read a folder in an order that differs from run to run.
void LibFuzzerProcess::write_seeds(std::vector<SharedText> seeds) const {
  for (const fs::path& file :
       plan_.repeatable ? list_folder(plan_.corpus) : std::vector<fs::path>{}) {
    if (fs::is_regular_file(file) && !file.filename().string().starts_with(own_prefix())) {
      seeds.emplace_back(read_file(file));
    }
  }
  fs::create_directory(keeper_.folder() / "seeds");
  Words names;
  for (const SharedText& seed : seeds) {
    write_file(keeper_.folder() / names.emplace_back(fmt::format("seeds/{}", names.size())), seed);
  }
  write_file(keeper_.folder() / "seeds/list", fmt::to_string(fmt::join(names, ",")));
}

}  // namespace refute
