#include "cli/match.h"

#include <fmt/format.h>

#include <future>

#include "catalog/catalog.h"
#include "cli/console.h"
#include "core/errors.h"
#include "core/text.h"
#include "harness/search/builtin.h"

namespace refute::cli {
namespace {

void make_absolute(std::string& path) {
  if (!path.empty()) {
    path = clean_path(path);
  }
}

Words words_in(std::string_view text) {
  const std::vector<std::string_view> tokens = split_tokens(text);
  return {tokens.begin(), tokens.end()};
}

void set_problem(const std::string& name, ProblemSetup& problem) {
  if (find_model(name) == nullptr && fs::is_directory(name)) {
    problem.directory = clean_path(name);
  } else if (find_model(name) == nullptr && fs::exists(name)) {
    throw UsageError(fmt::format(
        "{} is a file, but the problem comes first, as in: refute stress 16919 {}", name, name));
  } else if (name.find('/') != std::string::npos) {
    throw UsageError(fmt::format("there is no directory {}", name));
  } else {
    problem.builtin = model_named(name).info.number;
  }
}

std::unique_ptr<ProgramSubject> compiled_subject(BuildRequest request, bool sanitize,
                                                 const MatchOptions& options) {
  if (options.coverage_descriptor >= 0) {
    request.variant = Variant::instrumented;
  } else if (sanitize) {
    request.variant = Variant::sanitized;
  }
  auto subject = std::make_unique<ProgramSubject>(request, options.coverage_descriptor);
  show_status("compiling " + request.path.filename().string());
  if (options.spare_core && request.variant == Variant::judge) {
    subject->prepare_explanation();
  }
  subject->compile();
  return subject;
}

}  // namespace

bool Setups::names_problem() const {
  return !fields_of(problem).empty();
}

Setups flag_setups_from(const Arguments& arguments) {
  Setups setups{arguments.problem, arguments.subject};
  ProblemSetup& problem = setups.problem;
  for (std::string* path : {&problem.generator, &problem.reference, &problem.validator,
                            &problem.checker, &problem.testlib, &setups.subject.program}) {
    make_absolute(*path);
  }
  if (!setups.subject.program.empty() && !setups.subject.mistake.empty()) {
    throw UsageError("give a PROGRAM or --mistake, not both");
  }
  if (arguments.runner != "auto" && arguments.runner != "process") {
    throw UsageError(
        fmt::format("--runner takes auto or process, not '{}'", excerpt(arguments.runner)));
  }
  BuildOptions& options = setups.subject.options;
  options.fast_runners = arguments.runner == "auto";
  options.flags = words_in(arguments.flags);
  options.run_flags = words_in(arguments.run_flags);
  for (std::string* tool : {&options.compiler, &options.interpreter}) {
    if (tool->find('/') != std::string::npos) {
      make_absolute(*tool);
    }
  }
  return setups;
}

Setups setups_from(const Arguments& arguments) {
  Setups setups = flag_setups_from(arguments);
  const bool has_loose_files =
      !setups.problem.generator.empty() || !setups.problem.reference.empty();
  if (has_loose_files && setups.subject.program.empty() && !fs::is_directory(arguments.target) &&
      find_model(arguments.target) == nullptr) {
    setups.subject.program = arguments.target;
    make_absolute(setups.subject.program);
  } else if (!arguments.target.empty()) {
    set_problem(arguments.target, setups.problem);
  }
  return setups;
}

Match::Match(const Setups& setups, const MatchOptions& options) {
  if (setups.problem.builtin.empty()) {
    set_up_own(find_problem_files(setups.problem), setups.subject, options);
  } else {
    set_up_builtin(setups, options);
  }
}

Match::Match(const ProblemFiles& files, const SubjectSetup& subject, const MatchOptions& options) {
  set_up_own(files, subject, options);
}

std::string Match::subject_heading() const {
  const SubjectSetup& subject = provenance_.subject;
  if (!subject.program.empty()) {
    return fs::path(subject.program).filename();
  }
  return subject.mistake.empty() ? "the optimized solution" : "mistake " + subject.mistake;
}

void Match::set_up_builtin(const Setups& setups, const MatchOptions& options) {
  const Model& model = model_named(setups.problem.builtin);
  for (const auto& [name, value] : fields_of(setups.problem)) {
    if (name != "problem") {
      throw UsageError(fmt::format("--{} is for problems of your own, and {} is built in", name,
                                   model.info.number));
    }
  }
  const SubjectSetup& subject = setups.subject;
  provenance_ = {setups.problem.builtin, setups.problem, subject};
  problem_label_ = model.info.number;
  problem_heading_ = heading_of(model);
  jury_ = std::make_unique<ModelJury>(model);
  if (!subject.program.empty()) {
    subject_ = compiled_subject({subject.program, model.info.limits, subject.options},
                                subject.sanitize, options);
  } else if (subject.sanitize) {
    throw UsageError(
        "--sanitize needs a PROGRAM; `refute fuzz` runs the built-in solutions under sanitizers");
  } else {
    subject_ = std::make_unique<FunctionSubject>(builtin_solver(model, subject.mistake));
  }
}

void Match::set_up_own(const ProblemFiles& files, const SubjectSetup& subject,
                       const MatchOptions& options) {
  if (subject.program.empty()) {
    throw UsageError("a problem of your own needs a PROGRAM to test");
  }
  provenance_ = {files.id(), files.setup, subject};
  problem_label_ = files.setup.directory.empty() ? files.setup.reference : files.setup.directory;
  problem_heading_ = files.title;
  const BuildRequest request = files.build_request(subject.program, subject.options);
  auto jury = std::async(std::launch::async, [&] {
    return std::make_unique<OwnJury>(files, subject.options.fast_runners);
  });
  subject_ = compiled_subject(request, subject.sanitize, options);
  show_status("compiling the problem's programs");
  jury_ = jury.get();
}

std::string heading_of(const Model& model) {
  return fmt::format("{} {}", model.info.number, model.info.title);
}

}  // namespace refute::cli
