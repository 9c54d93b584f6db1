#include "engine/libfuzzer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <climits>
#include <cmath>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "runner/runner.h"
#include "runtime/fuzz_protocol.h"

namespace refute {
namespace {

constexpr Limits target_limits{.seconds = 1e9, .memory_mb = 4096};

std::optional<std::string_view> logged(std::string_view log, std::string_view label) {
  for (const std::string_view line : split_lines(log)) {
    if (line.starts_with(label)) {
      return line.substr(label.size());
    }
  }
  return std::nullopt;
}

class SanitizedSolution : public Program {
 public:
  explicit SanitizedSolution(const std::string& target)
      : target_({.name = target,
                 .enforced = {{.seconds = 30, .memory_mb = target_limits.memory_mb}},
                 .command = {{helper_path(target), "input"}}}) {}

  void run(Run& run, RunMode /*mode*/) override {
    const ProcessResult result = target_.run({.files = {{"input", run.input}}}, RunMode::fresh);
    if (result.succeeded() || logged(result.errors, fuzz::outputs_differ)) {
      run.actual = run.expected;
      return;
    }
    run.verdict = Verdict::runtime_error;
    run.detail = logged(result.errors, "SUMMARY: ").value_or("the fuzz target crashes");
    run.errors = result.errors;
  }

  int cases_per_second() const override { return 20; }

 private:
  Runner target_;
};

}  // namespace

std::vector<SharedText> seed_inputs(const Inputs& inputs, const FuzzPlan& plan) {
  if (!plan.seeded) {
    return {inputs.generator->generate_one(plan.seed(), "tiny").input};
  }
  constexpr std::size_t max_seeds = 400;
  return first_inputs(*inputs.generator->campaign(plan.seed(), ""), max_seeds);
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
                    fmt::format("-seed={}", plan_.seed() % 1'000'000'007 + 1),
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
    std::error_code ignored;  // The constructor has told the user.
    fs::copy(file, plan_.corpus / (own_prefix() + file.filename().string()),
             fs::copy_options::skip_existing, ignored);
  }
}

std::string LibFuzzerProcess::own_prefix() const {
  return fmt::format("seed{}-", plan_.seed());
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

TargetResult run_target(std::string_view name, const std::vector<SharedText>& seeds,
                        std::string_view mistake, const FuzzPlan& plan) {
  LibFuzzerProcess fuzzer(fmt::format("fuzz_{}", name), seeds, plan);
  Keeper& keeper = fuzzer.keeper();
  Command command = fuzzer.command();
  command.environment = {fmt::format("{}={}", fuzz::mistake_variable, mistake)};
  command.words.emplace_back("-timeout=30");
  if (std::isfinite(plan.search.seconds)) {
    // libFuzzer stops once more than this many whole seconds have passed, and 0 means never.
    command.words.push_back(
        fmt::format("-max_total_time={:.0f}", std::max(1.0, plan.search.seconds - 1)));
  }
  if (plan.search.end_index < INT_MAX) {
    command.words.push_back(fmt::format("-runs={}", plan.search.end_index));
  }

  const Stopwatch clock;
  const ProcessResult result = run_process(keeper, command, "", {target_limits});
  TargetResult run{.seconds = clock.seconds(), .log = result.errors};
  const auto count = logged(run.log, "stat::number_of_executed_units: ");
  run.cases = parse_number<std::uint64_t>(count.value_or("")).value_or(0);
  if (fs::exists(keeper.folder() / "crash")) {
    run.crash = read_file(keeper.folder() / "crash");
    run.outputs_differ = logged(run.log, fuzz::outputs_differ).has_value();
  } else if (!result.succeeded()) {
    throw std::runtime_error(fmt::format("the fuzz target for {} failed:\n{}", name, run.log));
  }
  return run;
}

std::unique_ptr<Program> sanitized_solution(const Problem& problem) {
  return std::make_unique<SanitizedSolution>("fuzz_" + problem.id);
}

}  // namespace refute
