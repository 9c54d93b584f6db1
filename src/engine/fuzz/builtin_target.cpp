#include "engine/fuzz/builtin_target.h"

#include <fmt/format.h>

#include <climits>
#include <cmath>

#include "base/errors.h"
#include "base/text.h"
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

// The optimized solution as its fuzz target runs it, for a failure that only sanitizers see.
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

TargetResult run_target(std::string_view name, const std::vector<SharedText>& seeds,
                        std::string_view mistake, const FuzzPlan& plan, const SearchPlan& extent) {
  LibFuzzerProcess fuzzer(fmt::format("fuzz_{}", name), seeds, plan);
  Keeper& keeper = fuzzer.keeper();
  Command command = fuzzer.command();
  command.environment = {fmt::format("{}={}", fuzz::mistake_variable, mistake)};
  command.words.emplace_back("-timeout=30");
  if (std::isfinite(extent.seconds)) {
    // libFuzzer stops once more than this many whole seconds have passed, and 0 means never.
    command.words.push_back(
        fmt::format("-max_total_time={:.0f}", std::max(1.0, extent.seconds - 1)));
  }
  if (extent.end_index < INT_MAX) {
    command.words.push_back(fmt::format("-runs={}", extent.end_index));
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

Summary fuzz_builtin_code(const Problem& problem, const ProgramSetup& setup, const FuzzPlan& plan,
                          const SearchPlan& extent, const PipelineOptions& options,
                          Observer& observer) {
  std::unique_ptr<Program> program = load_program(problem, setup);
  observer.on_step(problem.title + ": fuzzing");
  const TargetResult result =
      run_target(problem.id, seed_inputs(problem.inputs, plan), setup.mistake, plan, extent);
  if (result.crash && !result.outputs_differ) {
    program = std::make_unique<SanitizedSolution>("fuzz_" + problem.id);
  }

  Pipeline pipeline(problem, setup, std::move(program), options, observer);
  if (const auto input = result.crash ? legal_input(problem.inputs, *result.crash) : std::nullopt) {
    OneCase crash({*input});
    pipeline.run(crash, {});
  }
  Summary summary = pipeline.finish();
  if (result.crash && summary.failures.empty()) {
    throw JuryError(
        "the fuzz target stopped at an input that passes when it is run again:\n" + result.log,
        *result.crash);
  }
  summary.campaign_seed = plan.seed;
  summary.cases = result.cases;
  summary.seconds = result.seconds;
  return summary;
}

}  // namespace refute
