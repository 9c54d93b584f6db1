#include "engine/pipeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "engine/doubts.h"
#include "engine/explain/explain.h"
#include "engine/saved.h"
#include "engine/saved_source.h"
#include "engine/shrink.h"

namespace refute {
namespace {

constexpr std::size_t max_distinct_failures = 20;

std::string heading_of(const Problem& problem, const std::string& program) {
  if (!problem.title_is_reference) {
    return fmt::format("{}, {}", problem.title, program);
  }
  return problem.title.empty() ? program : fmt::format("{} against {}", program, problem.title);
}

Summary empty_summary(const Problem& problem, const ProgramSetup& setup, const Program& program) {
  const std::string name = setup.name();
  const ProgramFacts facts = program.facts();
  return {.problem = problem.label,
          .program = name,
          .source = setup.path.empty() ? name : shown_path(setup.path),
          .heading = heading_of(problem, name),
          .problem_id = problem.id,
          .program_id = program_id(setup, program.contents()),
          .applied = {std::string(problem.judge->name), problem.oracle.words(), facts.limits,
                      facts.stack_mb, facts.memory_is_heap}};
}

}  // namespace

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
  summary_ = empty_summary(problem_, setup_, *program_);
  if (problem_.package.time_rule && setup_.options.seconds == 0) {
    notice_once(fmt::format(
        "the package states no time limit, so it is {:g} s; `{}` works out the judge's, which "
        "--time-limit takes",
        summary_.applied.limits.value_or(Limits{}).seconds,
        command_line({"judge", shown_path(problem_.setup.directory)})));
  }
}

SearchPlan Pipeline::run(CaseSource& source, const SearchPlan& plan) {
  if (!wants_more_failures()) {
    return plan;
  }
  Search search(source, tester_, plan);
  take_turn(search, {});
  count(search);
  return search.rest_of_plan();
}

void Pipeline::take_turn(Search& search, const Turn& turn, const std::function<void()>& on_doubt) {
  search.start_turn(turn);
  while (wants_more_failures() && !summary_.later_error) {
    const std::optional<Failure> found = next_failure(search);
    if (!found) {
      break;
    }
    if (!found->original.is_large || stands(*found, on_doubt)) {
      shrink_explain_and_save(*found);
    }
  }
  if (summary_.failures.size() == max_distinct_failures) {
    notice_once(fmt::format("stopping at {} distinct failures", max_distinct_failures));
  }
}

void Pipeline::count(const Search& search) {
  summary_.cases += search.cases();
  summary_.uncompared_cases += search.uncompared_cases();
  summary_.seconds += search.seconds();
  if (search.plan().campaign_seed) {
    summary_.campaign_seed = search.plan().campaign_seed;
    summary_.distinct_cases = search.distinct_inputs();
  }
}

bool Pipeline::goes_on() const {
  return wants_more_failures() && !summary_.later_error && !interrupted();
}

void Pipeline::run_saved_inputs() {
  SavedSource saved(options_.out, problem_);
  run(saved, {});
  summary_.rejected = saved.rejected();
  if (summary_.failures.empty() || options_.keep_going) {
    // This runs before any other source, so all the cases so far are saved inputs.
    summary_.saved_cases = std::exchange(summary_.cases, 0);
    summary_.uncompared_cases = 0;
  } else {
    notice(fmt::format("that input was saved in {} by an earlier run; --no-saved skips those",
                       options_.out.string()));
  }
}

void Pipeline::explain_and_save(Failure failure) {
  failure.problem = problem_.title;
  failure.problem_is_reference = problem_.title_is_reference;
  failure.program = summary_.program;
  failure.source = summary_.source;
  failure.limits = summary_.applied.line();
  announce(failure.shrunk.verdict, "looking for the cause");
  explain(tester_, failure);
  if (failure.path.empty()) {
    save(failure);
  }
  observer_.on_failure(problem_, failure);
  summary_.failures.push_back(std::move(failure));
}

Summary Pipeline::finish() {
  const ProgramFacts facts = program_->facts();
  summary_.runner = facts.runner;
  summary_.fresh_runs = facts.fresh_runs;
  summary_.harmless_wraps = tester_.harmless_wraps();
  summary_.interrupted = interrupted();
  return std::move(summary_);
}

void Pipeline::compile() {
  std::future<void> jury;
  if (problem_.compile) {
    jury = std::async(std::launch::async, problem_.compile);
  }
  observer_.on_step("compiling " + setup_.name());
  program_->compile();
  if (jury.valid()) {
    observer_.on_step("compiling the problem's programs");
    jury.get();
  }
}

bool Pipeline::wants_more_failures() const {
  return summary_.failures.size() < (options_.keep_going ? max_distinct_failures : 1);
}

void Pipeline::announce(Verdict verdict, std::string_view step) {
  observer_.on_step(fmt::format("{}: {}; {}", summary_.heading, verdict_words(verdict), step));
}

bool Pipeline::stands(const Failure& large, const std::function<void()>& on_doubt) {
  if (KnownBugs{summary_.failures, problem_.mistakes}.include(large.original)) {
    return false;
  }
  announce(large.original.verdict, "trying the same style smaller");
  try {
    if (const std::optional<std::string> doubt = doubt_about_answer(tester_, large)) {
      notice(*doubt + "; so its answers to large inputs do not count");
      if (on_doubt) {
        on_doubt();
      }
      return false;
    }
    return !wraps_harmlessly(tester_, large);
  } catch (const Interrupted&) {
    return false;
  }
}

std::optional<Failure> Pipeline::next_failure(Search& search) {
  const SearchPlan& plan = search.plan();
  std::optional<Failure> found;
  try {
    found = search.next_failure([&](std::uint64_t cases, double seconds) {
      observer_.on_progress(problem_, cases, seconds);
    });
    if (found && plan.runs_every_case) {
      search.run_remaining_cases();
    }
  } catch (const JuryError&) {
    if (!found && summary_.failures.empty()) {
      throw;
    }
    summary_.later_error = std::current_exception();
  }
  if (plan.runs_every_case) {
    observer_.on_all_judged();
  }
  return found;
}

void Pipeline::shrink_explain_and_save(const Failure& found) {
  const KnownBugs known{summary_.failures, problem_.mistakes};
  if (known.include(found.original)) {
    return;
  }
  // Shrinking takes time, and the failure must not be lost if refute is killed meanwhile.
  UnshrunkFolder unshrunk(options_.out, found, problem_, setup_);
  announce(found.original.verdict, "shrinking");
  std::optional<Failure> shrunk =
      shrink_unless_known(tester_, found,
                          {.seconds = options_.shrink_seconds.value_or(ShrinkPlan{}.seconds),
                           .waits_out_limits = options_.shrink_seconds.has_value(),
                           .tries_original_first = options_.keep_going},
                          known);
  if (shrunk) {
    explain_and_save(std::move(*shrunk));
  }
  // The unshrunk folder stays only if the shrunk failure could not be saved.
  if (!shrunk || !summary_.failures.back().path.empty()) {
    unshrunk.remove();
  }
}

void Pipeline::save(Failure& failure) {
  try {
    failure = save_failure(options_.out, failure, problem_, setup_, [&](const Failure& placed) {
      return observer_.page_of(problem_, placed);
    });
  } catch (const std::runtime_error& error) {
    if (failure.seed) {
      failure.replay_command = replay_from_seed(*failure.seed, {problem_.setup, setup_});
    }
    observer_.on_not_saved(failure, error.what());
  }
}

}  // namespace refute
