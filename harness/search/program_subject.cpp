#include "harness/search/program_subject.h"

#include "core/errors.h"
#include "harness/explain/hints.h"
#include "harness/run/failure.h"

namespace refute {
namespace {

void record(const Executable& executable, Outcome outcome, Trial& trial) {
  const Failure failure = failure_of(executable, outcome).value_or(Failure{Verdict::accepted});
  trial.verdict = failure.verdict;
  trial.detail = failure.detail;
  trial.actual = std::move(outcome.output);
  trial.errors = in_users_terms(executable, outcome.errors);
  trial.seconds = outcome.seconds;
  trial.memory_kb = outcome.memory_kb;
  trial.fresh = outcome.fresh;
}

}  // namespace

ProgramSubject::ProgramSubject(BuildRequest request, int shared_descriptor)
    : request_(std::move(request)), shared_descriptor_(shared_descriptor) {
  if (!is_native() && request_.variant != Variant::judge) {
    throw UsageError(
        request_.variant == Variant::sanitized
            ? "--sanitize works on C and C++ source files only"
            : "fuzz works on C and C++ source files only; for other programs, use stress");
  }
}

ProgramSubject::~ProgramSubject() {
  unwanted_.request_stop();
}

void ProgramSubject::prepare_explanation() {
  if (is_native() && !sanitized_.valid()) {
    sanitized_ = std::async(std::launch::async, build, in_variant(Variant::sanitized),
                            unwanted_.get_token());
  }
}

void ProgramSubject::compile() {
  auto other_build = std::async(std::launch::async, [&] {
    return request_.variant == Variant::judge ? Executable{} : build(request_);
  });
  Executable executable = build(in_variant(Variant::judge));
  Executable other = other_build.get();
  if (request_.variant == Variant::sanitized) {
    judges_build_ = std::make_unique<Program>(std::exchange(executable, std::move(other)));
  } else if (request_.variant == Variant::instrumented) {
    executable.hosts = other.hosts;
    executable.entries.push_back(other.entries.front());
  }
  program_ = std::make_unique<Program>(std::move(executable), shared_descriptor_);
}

void ProgramSubject::run(Trial& trial, Care care) {
  record(program_->executable(), program_->run({trial.input}, care), trial);
  // Sanitizers cost time, memory and stack, so limits are for the judge's build to settle.
  const Limits& limits = program_->executable().limits;
  const bool past_limit =
      trial.seconds > limits.seconds || trial.memory_kb > std::int64_t{limits.memory_mb} << 10;
  const bool hit_limit = trial.verdict == Verdict::time_limit ||
                         trial.verdict == Verdict::memory_limit ||
                         trial.detail.starts_with("stack-overflow");
  if (judges_build_ && (hit_limit || (past_limit && trial.verdict == Verdict::accepted))) {
    record(judges_build_->executable(), judges_build_->run({trial.input}, Care::fresh), trial);
  }
}

std::vector<std::string> ProgramSubject::explain(const Trial& failure) {
  std::vector<std::string> notes = plain_hints(program_->executable(), failure);
  if (auto note = notes.empty() || failure.verdict == Verdict::flaky ? sanitizer_note(failure)
                                                                     : std::nullopt) {
    notes.push_back(std::move(*note));
  }
  return notes;
}

BuildRequest ProgramSubject::in_variant(Variant variant) const {
  BuildRequest request = request_;
  request.variant = variant;
  return request;
}

bool ProgramSubject::is_native() const {
  const Language* const language = choose_language(request_.path, request_.options);
  return language != nullptr && language->hosting == Hosting::native;
}

std::optional<std::string> ProgramSubject::sanitizer_note(const Trial& failure) {
  if (!is_native() || judges_build_) {
    return std::nullopt;
  }
  prepare_explanation();
  try {
    Executable executable = sanitized_.get();
    // An overrun can cause a hang, but this is not worth waiting out another time limit for.
    executable.allowance.limits.seconds = 1;
    Keeper keeper;
    const Outcome outcome =
        run_process(keeper, executable.command, failure.input, executable.allowance);
    const auto report = sanitizer_report(executable, outcome.errors);
    return report ? std::optional("With sanitizers on, this input shows: " + *report)
                  : std::nullopt;
  } catch (const UsageError&) {
    return "The program does not build with sanitizers here, so its memory accesses were not "
           "checked.";
  }
}

}  // namespace refute
