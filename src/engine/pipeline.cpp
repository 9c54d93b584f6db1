#include "engine/pipeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <future>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "engine/explain.h"
#include "engine/saved.h"
#include "engine/shrink.h"
#include "problems/reference.h"
#include "runner/inspector.h"

namespace refute {
namespace {

constexpr std::size_t max_distinct_failures = 20;

}  // namespace

Subject subject_of(const Problem& problem, const std::string& program) {
  return {.problem = problem.title,
          .program = program,
          .source = program,
          .problem_is_reference = problem.title_is_reference,
          .applied = {std::string(problem.judge->name), problem.oracle.words()},
          .label = problem.label,
          .problem_id = problem.id};
}

std::optional<std::string> obstacle_to_fixing(const Problem& problem, const ProgramSetup& setup,
                                              const Failure* failure) {
  if (setup.path.empty() || choose_language(setup.path, setup.options).hosting == Hosting::none) {
    return "fix needs a source file in C, C++, Java or Python";
  }
  if (problem.oracle.interactor) {
    return "fix does not work on an interactive problem";
  }
  if (!problem.oracle.comparison.impossible.empty()) {
    return "several answers can be right, so fix needs a checker to tell that an edit is right";
  }
  // Any output of the right form would pass the statement's rules.
  const auto shows_answer = [](const std::optional<Breach>& breach) {
    return breach && (breach->kind != Breach::Kind::statement || breach->likely_answer);
  };
  if (!problem.oracle.can_judge() && failure != nullptr && !shows_answer(failure->shrunk.breach)) {
    return "for this failure, fix needs a reference or a checker to tell that an edit is right";
  }
  if (const ProblemSetup& given = problem.setup; given.builtin.empty() && given.directory.empty() &&
                                                 given.format.empty() && given.generator.empty()) {
    return "fix needs new inputs to test an edit on; give --statement, --format or --gen";
  }
  return std::nullopt;
}

Pipeline::Pipeline(const Problem& problem, const ProgramSetup& setup,
                   const PipelineOptions& options, Observer& observer)
    : Pipeline(problem, setup, load_program(problem, setup, options.program), options, observer) {}

Pipeline::Pipeline(const Problem& problem, ProgramSetup setup, std::unique_ptr<Program> program,
                   PipelineOptions options, Observer& observer)
    : problem_(problem),
      setup_(std::move(setup)),
      program_(std::move(program)),
      tester_{problem, *program_},
      options_(std::move(options)),
      observer_(observer) {
  compile();
  const ProgramFacts facts = program_->facts();
  Subject& subject = summary_.subject = subject_of(problem, setup_.name());
  subject.source = setup_.path.empty() ? subject.program : shown_path(setup_.path);
  subject.program_id = program_id(setup_, program_->contents());
  subject.applied.limits = facts.limits;
  subject.applied.stack_mb = facts.stack_mb;
  subject.applied.memory_is_heap = facts.memory_is_heap;
  if (problem_.package.time_rule && setup_.options.seconds == 0) {
    notice_once(fmt::format(
        "the package states no time limit, so {:g} s is used; `{}` works out the judge's limit, "
        "which you can give as --time-limit",
        tester_.limit_seconds(), command_line({"judge", shown_path(problem_.setup.directory)})));
  }
}

void Pipeline::compile() {
  std::future<void> jury = std::async(std::launch::async, [this] {
    if (problem_.prepare_jury) {
      problem_.prepare_jury();
    }
    // No sooner, or it would take a core from a build that the first case needs.
    if (options_.has_spare_core && program_->inspector() != nullptr) {
      program_->inspector()->sanitized_build().start();
    }
  });
  observer_.on_step("compiling " + setup_.name());
  program_->compile();
  if (problem_.prepare_jury) {
    observer_.on_step("compiling the problem's programs");
  }
  jury.get();
}

void Pipeline::run(CaseSource& source, const SearchPlan& plan) {
  Search search(source, tester_, plan);
  search_to_end(search);
  add_cases(search);
}

void Pipeline::search_to_end(Search& search) {
  search_and_report(search, {});
  add_observations(search);
}

void Pipeline::run_one(const TestCase& test, const std::optional<std::string>& seed) {
  OneCase source(test, seed);
  run(source, {.mode = RunMode::fresh,
               .self_checks = test.is_inspected ? SelfChecks::all : SelfChecks::without_builds});
}

void Pipeline::search_and_report(Search& search, const Turn& turn) {
  search.start_turn(turn);
  try {
    while (const std::optional<Failure> found =
               goes_on() ? search_with_progress(search) : std::nullopt) {
      if (holds_back_ && should_hold_back(*found, search)) {
        held_ = held_ && !found->original.fault ? held_ : found;
        search.stop_inspecting();
        if (found->original.verdict == Verdict::time_limit) {
          break;
        }
      } else {
        shrink_and_report(search.tester(), *found);
      }
    }
  } catch (const JuryError&) {
    if (summary_.failures.empty() && !held_) {
      throw;
    }
    summary_.later_error = std::current_exception();
  }
  if (summary_.failures.size() == max_distinct_failures) {
    notice_once(fmt::format("stopping at {} distinct failures", max_distinct_failures));
  }
}

void Pipeline::add_observations(const Search& search) {
  summary_.seconds += search.seconds();
  summary_.add_warnings(search.warnings());
  summary_.outputs.add(search.outputs());
}

void Pipeline::add_cases(const Search& search) {
  summary_.cases += search.cases();
  summary_.uncompared_cases += search.uncompared_cases();
  if (search.plan().campaign_seed) {
    summary_.campaign_seed = search.plan().campaign_seed;
    summary_.distinct_cases = search.distinct_inputs();
  }
}

bool Pipeline::goes_on() const {
  return summary_.failures.size() < (options_.keep_going ? max_distinct_failures : 1) &&
         !summary_.later_error && !interrupted();
}

Summary Pipeline::finish() {
  if (summary_.failures.empty() && summary_.outputs.only_one_in(2) == "" && !interrupted()) {
    throw JuryError(
        "every output was empty, so nothing was checked; if the program must read and write files, "
        "name them, as in: --input-file input.txt --output-file output.txt",
        "");
  }
  const ProgramFacts facts = program_->facts();
  // A test set runs in fresh processes, even if a fast runner then shrinks its failure.
  summary_.runner = summary_.test_set && !facts.runner.empty() ? "process" : facts.runner;
  summary_.fresh_runs = facts.fresh_runs;
  summary_.add_warnings(facts.warnings);
  if (problem_.inputs.scaler) {
    summary_.reached = problem_.inputs.scaler->limits_reached();
  }
  summary_.interrupted = interrupted();
  summary_.checked = tester_.triage.self_checker().claims();
  if (const Inspector* const inspector = program_->inspector()) {
    for (std::string& check : inspector->skipped_checks()) {
      summary_.gaps.push_back({std::move(check)});
    }
  }
  // A warning about a line is stale once that line is blamed.
  std::erase_if(summary_.warnings, [&](const Warning& warning) {
    return warning.line && std::ranges::any_of(summary_.failures, [&](const Failure& failure) {
             return failure.shrunk.line == warning.line;
           });
  });
  return std::move(summary_);
}

void Pipeline::announce(Verdict verdict, std::string_view step) {
  observer_.on_step(
      fmt::format("{}: {}; {}", summary_.subject.heading(), verdict_words(verdict), step));
}

std::optional<Failure> Pipeline::search_with_progress(Search& search) {
  return search.next_failure([&](std::uint64_t cases, double seconds) {
    observer_.on_progress(problem_, cases, seconds);
  });
}

void Pipeline::shrink_and_report(const Tester& tester, const Failure& found) {
  const KnownBugs known{summary_.failures, problem_.mistakes};
  if (known.include(found.original)) {
    return;
  }
  // The next steps take time, and the failure must not be lost if refute is killed meanwhile.
  std::optional<UnshrunkFolder> unshrunk;
  if (!options_.out.empty()) {
    unshrunk.emplace(options_.out, found, tester.problem, setup_);
  }
  announce(found.original.verdict, "shrinking");
  std::optional<Failure> failure = found;
  try {
    if (found.original.differs_from_answer() && tester.problem.check_reference) {
      tester.problem.check_reference();
    }
    // Shrinking a large input takes long, so the reference is examined on that first.
    if (found.original.is_inspected && blames_reference(tester, *failure)) {
      return;
    }
    failure = shrink_unless_known(tester, *failure, {options_.shrink_seconds, options_.keep_going},
                                  known);
    if (failure && (failure->is_shrunk() || !found.original.is_inspected)) {
      failure = with_reference_cleared(tester, found, *failure);
    }
  } catch (const Interrupted&) {
    failure.value().notes.emplace_back("The reference was not examined on this input.");
  }
  if (failure && !failure->shrunk.failed()) {
    summary_.add_warnings(failure->shrunk.warnings);
  } else if (failure && !unshrunk) {
    summary_.failures.push_back(std::move(*failure));
  } else if (failure) {
    explain_and_report(tester, std::move(*failure));
    if (summary_.failures.back().path.empty()) {
      unshrunk->keep();
    }
  }
}

bool Pipeline::blames_reference(const Tester& tester, Failure& found) {
  Run& run = found.shrunk;
  const std::optional<std::string> fault =
      found.sample.empty() ? tester.triage.fault_of_reference(run) : std::nullopt;
  if (!fault) {
    return false;
  }
  if (!found.answer_was_optional) {
    throw JuryError(*fault, run.input);
  }
  if (tester.problem.inputs.scaler) {
    tester.problem.inputs.scaler->distrust_reference_from(run.input);
  }
  summary_.add_warnings({{Warning::Kind::reference_is_wrong, *fault}});
  return true;
}

std::optional<Failure> Pipeline::with_reference_cleared(const Tester& tester, Failure found,
                                                        Failure shrunk) {
  if (!shrunk.shrunk.differs_from_answer() || (!shrunk.sample.empty() && !shrunk.is_shrunk())) {
    return shrunk;
  }
  const bool is_shown = is_examination_slow_and_routine(tester.problem, shrunk.shrunk);
  if (is_shown) {
    shrunk.subject = summary_.subject;
    observer_.on_counterexample(shrunk);
    observer_.on_step("checking the reference with sanitizers");
  }
  const std::optional<std::string> fault = tester.triage.fault_of_reference(shrunk.shrunk);
  if (!fault) {
    return shrunk;
  }
  if (is_shown) {
    observer_.on_withdrawn(*fault);
  }
  if (blames_reference(tester, found)) {
    return std::nullopt;
  }
  return left_unshrunk(tester.problem, std::move(found), "on a smaller input " + *fault);
}

void Pipeline::explain_and_report(const Tester& tester, Failure failure) {
  failure.subject = summary_.subject;
  observer_.on_counterexample(failure);
  announce(failure.shrunk.verdict, "looking for the cause");
  explain(tester, failure);
  if (held_ && (held_->original.verdict != failure.shrunk.verdict ||
                held_->original.line != failure.shrunk.line)) {
    failure.notes.push_back(fmt::format("{} shows: {}",
                                        held_->sample.empty() ? "Another input" : held_->sample,
                                        held_->original.detail));
  }
  if (failure.path.empty()) {
    save(tester.problem, failure);
  }
  // The source may have been moved during the search, which must not cost the report.
  if (options_.offers_fix && !failure.path.empty() && std::filesystem::exists(setup_.path) &&
      !obstacle_to_fixing(tester.problem, setup_, &failure)) {
    failure.fix_command = command_line({"fix", failure.path});
  }
  observer_.on_failure(tester.problem, failure);
  summary_.failures.push_back(std::move(failure));
}

void Pipeline::save(const Problem& problem, Failure& failure) {
  try {
    failure = save_failure(options_.out, failure, problem, setup_, [&](const Failure& placed) {
      return observer_.page_of(problem, placed);
    });
  } catch (const std::runtime_error& error) {
    if (failure.seed) {
      failure.replay_command = replay_from_seed(*failure.seed, {problem.setup, setup_});
    }
    observer_.on_not_saved(failure, error.what());
  }
}

}  // namespace refute
