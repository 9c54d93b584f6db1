#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "base/errors.h"
#include "bench/ratios.h"
#include "bench/suites.h"

namespace refute::bench {
namespace {

void copy_input(std::string_view input, std::string& output) {
  output.resize(input.size());
  std::memcpy(output.data(), input.data(), input.size());
}

// A shape's inputs. They are drawn and checked on first use, so a filtered run starts at once.
class Workload {
 public:
  Workload(const Suite& suite, const Shape& shape) : suite_(suite), shape_(shape) {}

  const std::vector<std::string>& inputs() {
    if (inputs_.empty()) {
      Random random(hash_text(shape_.name));
      for (int i = 0; i < suite_.rotation; ++i) {
        check(inputs_.emplace_back(shape_.draw_input(random)));
      }
    }
    return inputs_;
  }

 private:
  void check(std::string_view input) const {
    const auto answer = [&](Solver solver) {
      std::string output;
      solver(input, output);
      return output;
    };
    const std::string expected = answer(suite_.reference);
    if (answer(suite_.solution) != expected || answer(suite_.baseline) != expected) {
      fail("the outputs differ", input);
    }
    // A lost game ends early, which would time less work than the shape's name promises.
    if (expected.starts_with("kraj")) {
      fail("the player does not survive", input);
    }
  }

  [[noreturn]] void fail(std::string_view cause, std::string_view input) const {
    throw std::runtime_error(
        fmt::format("{}/{}: {} on this input:\n{}", suite_.number, shape_.name, cause, input));
  }

  const Suite& suite_;
  const Shape& shape_;
  std::vector<std::string> inputs_;
};

void time_solver(benchmark::State& state, Solver solver,
                 const std::shared_ptr<Workload>& workload) {
  const std::vector<std::string>& inputs = workload->inputs();
  std::string output;
  // Whole rotations, so that every kind meets every input equally often.
  while (state.KeepRunningBatch(std::ssize(inputs))) {
    for (const std::string& input : inputs) {
      solver(input, output);
      benchmark::DoNotOptimize(output.data());
      benchmark::ClobberMemory();
    }
  }
}

void register_suite(const Suite& suite) {
  for (const Shape& shape : suite.shapes) {
    const auto workload = std::make_shared<Workload>(suite, shape);
    const auto add = [&](std::string_view kind, Solver solver) {
      benchmark::RegisterBenchmark(benchmark_name(kind, suite.number, shape.name).c_str(),
                                   time_solver, solver, workload);
    };
    add("solution", suite.solution);
    add("baseline", suite.baseline);
    add("reference", suite.reference);
    add("copy", copy_input);
  }
}

// Passes everything on to the reporter that the flags ask for, and keeps the times.
class RecordingReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override { return display_->ReportContext(context); }
  void Finalize() override { display_->Finalize(); }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      // The flags may hide the repetitions and show only their aggregates.
      if (run.run_type == Run::RT_Iteration || run.aggregate_name == "median") {
        const double seconds =
            run.GetAdjustedCPUTime() / benchmark::GetTimeUnitMultiplier(run.time_unit);
        timings_[run.run_name.function_name].push_back(seconds * 1e9);
      }
    }
    display_->ReportRuns(runs);
  }

  const Timings& timings() const { return timings_; }
  bool prints_for_people() const {
    return dynamic_cast<benchmark::ConsoleReporter*>(display_) != nullptr;
  }

 private:
  Timings timings_;
  BenchmarkReporter* display_ = benchmark::CreateDefaultDisplayReporter();  // The library's own.
};

// Handles --simd_target=NAME, which picks the target of both the solutions and the baselines.
void choose_target(std::vector<char*>& arguments) {
  constexpr std::string_view flag = "--simd_target=";
  const auto argument = std::ranges::find_if(
      arguments, [&](std::string_view text) { return text.starts_with(flag); });
  if (argument == arguments.end()) {
    return;
  }
  const std::string_view wanted = *argument + flag.size();
  arguments.erase(argument);
  std::string names;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (wanted == hwy::TargetName(target)) {
      hwy::SetSupportedTargetsForTest(target);
      return;
    }
    names += fmt::format(" {}", hwy::TargetName(target));
  }
  throw UsageError(fmt::format("no SIMD target is named '{}'; this machine has:{}", wanted, names));
}

int run(std::vector<char*> arguments) {
  choose_target(arguments);
  // First, so that the user's own flag wins.
  std::string default_time = "--benchmark_min_time=0.15";
  arguments.insert(arguments.begin() + 1, default_time.data());
  auto count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) {
    return 2;
  }
  const std::string target = hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
  benchmark::AddCustomContext("simd_target", target);
  benchmark::AddCustomContext("baseline_flags", REFUTE_BASELINE_FLAGS);

  const std::vector<Suite> all = suites();
  std::ranges::for_each(all, register_suite);
  RecordingReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
  fmt::print(reporter.prints_for_people() ? stdout : stderr, "{}",
             ratio_table(all, reporter.timings(), target));
  return 0;
}

}  // namespace
}  // namespace refute::bench

int main(int argc, char** argv) {
  try {
    return refute::bench::run({argv, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "refute_bench: %s\n", error.what());
    return dynamic_cast<const refute::UsageError*>(&error) != nullptr ? 2 : 3;
  }
}
