// A right program in C or C++ prints the same whatever its unset memory holds, and however it is
// optimized. One build differs from the judge's in all of that. Where its output differs too, runs
// that differ in one thing only tell the cause.

#include <fmt/format.h>

#include <mutex>

#include "engine/checks/check.h"
#include "runner/inspector.h"
#include "runner/runner.h"
#include "runner/unset_memory.h"

namespace refute::checks {
namespace {

class BuildsCheck : public Check {
 public:
  BuildsCheck(const Problem& problem, Inspector& inspector)
      : problem_(problem),
        inspector_(inspector),
        patterned_(inspector.request(), BuildKind::patterned),
        zeroed_(inspector.request(), BuildKind::zeroed) {}

  void examine(Run& run, RunMode mode, const Rerun& /*rerun*/) override {
    constexpr double slowest_seconds = 0.1;
    std::call_once(has_runner_, [&] {
      if (const Executable* const built = inspector_.await(patterned_)) {
        runner_ = std::make_unique<Runner>(with_patterned_heap(*built));
      }
    });
    if (!runner_ || run.seconds > slowest_seconds ||
        !differs(run, run.actual, runner_->run(request_for(run), mode))) {
      return;
    }
    if (mode == RunMode::fresh) {
      find_cause(run);
    } else {
      fail(run, "", {Breach::Kind::uninitialised});  // A fresh run will tell more.
    }
  }

  Words claims() const override {
    return runner_ ? Words{"the output depends on neither unset memory nor optimization"} : Words{};
  }

 private:
  static Request request_for(const Run& run) {
    return {.input = run.input, .seconds = 0.2 + 10 * run.seconds};
  }

  // A limit says nothing, since these builds are slower and take more memory.
  bool differs(const Run& run, const SharedText& output, const ProcessResult& other) const {
    return other.ending == Ending::signalled ||
           (other.succeeded() && problem_.oracle.tells_apart(run.input, output, other.output));
  }

  static SharedText shown(const ProcessResult& result) {
    return result.succeeded() ? result.output : "(it crashes)";
  }

  void find_cause(Run& run) {
    const Executable* const zeroed = inspector_.await(zeroed_);
    const auto run_once = [&](const Executable& executable) {
      return Runner(executable).run(request_for(run), RunMode::fresh);
    };
    const ProcessResult plain = zeroed != nullptr ? run_once(*zeroed) : ProcessResult{.code = 1};
    if (!plain.succeeded()) {
      return;
    }
    const auto fail_by_memory = [&](std::string detail, const ProcessResult& other) {
      fail(run, std::move(detail),
           {Breach::Kind::uninitialised,
            {{"If that is zero", plain.output}, {"If it is not", shown(other)}}});
    };
    if (const ProcessResult other = run_once(*patterned_.get());
        differs(run, plain.output, other)) {
      const std::optional<UnsetVariable> culprit = unset_variable(run, *zeroed, plain.output);
      fail_by_memory(fmt::format("the output depends on what {} holds before it is set",
                                 culprit ? culprit->name : "a local variable"),
                     other);
      run.line = culprit ? std::optional(culprit->line) : std::nullopt;
    } else if (const ProcessResult on_heap = run_once(with_patterned_heap(*zeroed));
               differs(run, plain.output, on_heap)) {
      fail_by_memory("the output depends on heap memory that is not set yet, or is freed", on_heap);
      run.line = only_allocation(*zeroed);
    } else if (differs(run, run.actual, plain)) {
      blame_optimisation(run, plain.output);
    }
  }

  // Where answers can be compared, they show whether the judge's build is the wrong one.
  void blame_optimisation(Run& run, const SharedText& unoptimised) const {
    const std::string words =
        "the output changes with the optimization level, which points to undefined behaviour";
    if (problem_.oracle.can_judge()) {
      run.warnings.push_back({Warning::Kind::undefined_behaviour, words});
    } else {
      fail(run, words,
           {Breach::Kind::optimisation, {{"With -O2", run.actual}, {"With -O0", unoptimised}}});
    }
  }

  std::optional<UnsetVariable> unset_variable(const Run& run, const Executable& zeroed,
                                              const std::string& output_with_zeros) {
    const std::scoped_lock lock(mutex_);
    if (!locator_) {
      locator_ = std::make_unique<VariableLocator>(inspector_, zeroed);
    }
    return locator_->culprit(request_for(run), output_with_zeros);
  }

  const Problem& problem_;
  Inspector& inspector_;
  SideBuild patterned_;
  SideBuild zeroed_;
  std::once_flag has_runner_;
  std::unique_ptr<Runner> runner_;
  std::mutex mutex_;
  std::unique_ptr<VariableLocator> locator_;
};

}  // namespace

std::unique_ptr<Check> builds_check(const Problem& problem, Inspector* inspector) {
  // On an illegal input, a right program may well use a variable that it has not set.
  return inspector != nullptr && !problem.inputs.guesses_legality()
             ? std::make_unique<BuildsCheck>(problem, *inspector)
             : nullptr;
}

}  // namespace refute::checks
