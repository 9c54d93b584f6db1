// The commands that test a program: stress, fuzz, slowest, judge, replay and shrink.

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "cli/advice.h"
#include "cli/commands.h"
#include "cli/fixing.h"
#include "cli/setups.h"
#include "engine/drivers.h"
#include "engine/libfuzzer.h"
#include "format/specimens.h"
#include "input/board/board_inputs.h"
#include "problems/new_test.h"
#include "problems/seeds.h"
#include "process/cores.h"
#include "report/console.h"
#include "report/junit.h"
#include "report/reporter.h"

namespace refute::cli {
namespace {

constexpr double default_seconds = 10;
constexpr std::uint64_t max_shards = 1'000'000;

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> sides = split_at(text, '/');
  const Shard shard{parse_number<std::uint64_t>(sides.front()).value_or(0),
                    parse_number<std::uint64_t>(sides.back()).value_or(0)};
  if (sides.size() != 2 || shard.number < 1 || shard.number > shard.count ||
      shard.count > max_shards) {
    throw UsageError(fmt::format("--shard takes I/N with 1 <= I <= N <= {}, not '{}'", max_shards,
                                 excerpt(text)));
  }
  return shard;
}

// The plan for each of a command's `problem_count` problems. The time is split evenly among them.
SearchPlan search_plan(const Arguments& arguments, std::size_t problem_count) {
  SearchPlan plan{.first_index = arguments.first_index,
                  .jobs = arguments.jobs > 0 ? arguments.jobs : core_count(),
                  .shard = arguments.shard.empty() ? Shard{} : parse_shard(arguments.shard)};
  plan.campaign_seed = campaign_seed(arguments);
  plan.end_index = arguments.cases.value_or(plan.end_index);
  if (arguments.seconds || !arguments.cases) {
    plan.seconds = arguments.seconds.value_or(default_seconds) / static_cast<double>(problem_count);
  }
  return plan;
}

PipelineOptions pipeline_options(const Arguments& arguments) {
  return {.out = arguments.out,
          .shrink_seconds = arguments.shrink_seconds.value_or(PipelineOptions{}.shrink_seconds),
          .keep_going = arguments.keep_going,
          .offers_fix = arguments.command != fix,
          .tries_saved = !arguments.skip_saved,
          .tries_large = !arguments.skip_large && arguments.profile.empty(),
          .program = {.locates_crashes = arguments.keep_going}};
}

ExitCode exit_code_of(const std::vector<Summary>& summaries) {
  if (interrupted()) {
    return exit_interrupted;
  }
  if (std::ranges::any_of(summaries, [](const auto& summary) {
        return !summary.failures.empty() || (summary.package && summary.package->surprises() > 0);
      })) {
    return exit_counterexample;
  }
  if (std::ranges::count(summaries, 0U, &Summary::cases) > 0) {
    complain("no case was compared");
    return exit_broken;
  }
  return exit_ok;
}

// As a test, an input would count as legal from then on, so a guessed one is not added.
void add_as_tests(const std::vector<Summary>& summaries) {
  for (const Summary& summary : summaries) {
    for (const Failure& failure : summary.failures) {
      if (failure.legality != Legality::sure || failure.path.empty()) {
        tell(fmt::format("the input is not added to the tests, since it {}",
                         failure.path.empty() ? "is not saved" : "may be illegal"));
        continue;
      }
      const auto [problem, program] = load_failure(failure.path).setup;
      if (program.path.empty()) {
        throw UsageError("--add-test needs a PROGRAM, beside which the tests are");
      }
      const fs::path beside = fs::path(program.path).parent_path();
      const fs::path folder =
          fs::is_directory(problem.samples) ? fs::path(problem.samples) : beside;
      const Run& run = failure.shrunk;
      const fs::path file =
          add_test(folder, program.path, run.input.str(),
                   run.has_answer ? std::optional(run.expected.str()) : std::nullopt);
      tell("the input is among the tests, in " + shown_path(file));
    }
  }
}

// What surrounds every command here: Ctrl-C, the reporter, the JUnit report and the exit code.
ExitCode run_searches(const Arguments& arguments, const std::function<void(Reporter&)>& searches) {
  Reporter reporter(arguments.json);
  const auto finish_junit = [&](std::string_view error) {
    if (!arguments.junit.empty()) {
      std::vector<JunitSuite> suites;
      std::ranges::transform(reporter.summaries(), std::back_inserter(suites), junit_suite);
      write_junit(arguments.junit, suites, error);
    }
  };
  start_junit(arguments.junit);
  catch_interrupts();
  try {
    searches(reporter);
    if (arguments.adds_test) {
      add_as_tests(reporter.summaries());
    }
    for (const Summary& summary : reporter.summaries()) {
      if (summary.later_error) {
        std::rethrow_exception(summary.later_error);
      }
    }
  } catch (const JuryError& error) {
    complain_of_jury(error);
    // The input may be too long for a terminal, and it is all that the user has to go on.
    const std::string path =
        error.input().empty() ? "" : save_input(arguments.out, "jury", error.input());
    if (!path.empty()) {
      tell("the input is saved as " + path);
    }
    finish_junit(error.what());
    return exit_broken;
  } catch (const std::exception& error) {
    finish_junit(error.what());
    throw;
  }
  finish_junit("");
  return exit_code_of(reporter.summaries());
}

// For `stress` and `fix`. A saved failure takes the place of the search, as long as it still fails.
Summary stress_one(const Setup& setup, const SearchPlan& plan, const Arguments& arguments,
                   Reporter& reporter, const SavedFailure* saved = nullptr) {
  const Problem problem = load_problem(setup);
  const bool fixes = arguments.command == fix;
  if (const auto obstacle = fixes ? obstacle_to_fixing(problem, setup.program) : std::nullopt) {
    throw UsageError(*obstacle);
  }
  const auto cases = problem.inputs.generator->campaign(*plan.campaign_seed, arguments.profile);
  PipelineOptions options = pipeline_options(arguments);
  options.has_spare_core = plan.jobs > 1;

  Pipeline pipeline(problem, setup.program, options, reporter);
  if (saved != nullptr) {
    replay_saved(pipeline, *saved, command_line({"replay", saved->folder}));
  }
  const SearchPlan rest = pipeline.goes_on() ? pipeline.run_campaign(*cases, plan) : plan;
  if (fixes && !pipeline.summary().failures.empty()) {
    fix_first_failure(pipeline, plan, arguments, reporter);
  }

  Summary summary = pipeline.finish();
  if (summary.failures.empty()) {
    add_gaps(summary, problem, setup, arguments);
  }
  summary.campaign.shard = arguments.shard;
  summary.campaign.resume_command =
      summary.interrupted ? resume_command(arguments, setup, rest) : "";
  return summary;
}

// "parsers" holds the built-in problems' input parsers, and "formats" the format language.
void fuzz_parser(const std::string& target, const FuzzPlan& plan, Reporter& reporter) {
  std::vector<SharedText> seeds;
  if (target == "formats") {
    std::ranges::transform(format::specimens, std::back_inserter(seeds),
                           [](auto source) { return std::string(source); });
  } else {
    std::ranges::transform(
        catalog(), std::back_inserter(seeds), [&](const BuiltinProblem& builtin) {
          return board_inputs(builtin).generator->generate_one(plan.seed(), "tiny").input;
        });
  }
  reporter.on_step(fmt::format("the {}: fuzzing", target));
  const TargetResult result = run_target(target, seeds, "", plan);
  if (result.crash) {
    throw JuryError("one of refute's own parsers failed:\n" + result.log, *result.crash);
  }
  reporter.print_unless_json(fmt::format("The {}: no failure in {} in {:.2f} s\n", target,
                                         counted(result.cases, "case"), result.seconds));
}

Summary replay_folder(const Arguments& arguments, Reporter& reporter) {
  const SavedFailure saved = load_failure(arguments.first_word);
  const Setup setup = with_flags_on_top(saved.setup, arguments);
  const Problem problem = load_saved_problem(setup, saved.problem_id);
  Pipeline pipeline(problem, setup.program, pipeline_options(arguments), reporter);
  replay_saved(pipeline, saved, command_line(arguments.typed));
  return pipeline.finish();
}

Summary replay_seed(const Arguments& arguments, Reporter& reporter) {
  const std::string seed = whole_seed(arguments);
  const std::optional<SeedCase> seeded = case_of_seed(seed);
  if (!seeded) {
    throw UsageError(
        fmt::format("'{}' is neither a saved folder nor a seed such as 16919.small.v1.42",
                    excerpt(arguments.first_word, 200)));
  }
  const Setup setup = with_flags_on_top({seeded->problem}, arguments);
  const Problem problem = load_problem(setup);
  Pipeline pipeline(problem, setup.program, pipeline_options(arguments), reporter);
  run_and_inspect(pipeline, {.input = seeded->input, .answer_is_optional = seeded->is_from_format},
                  seed);
  return pipeline.finish();
}

// With no SEED or DIR, the first word is the program, if there is one.
Arguments with_latest_failure(Arguments arguments) {
  std::error_code too_long;
  if (fs::is_regular_file(arguments.first_word, too_long) && arguments.program.path.empty()) {
    arguments.program.path = std::exchange(arguments.first_word, "");
  }
  if (arguments.first_word.empty()) {
    const std::vector<fs::path> folders = saved_folders(arguments.out);
    if (folders.empty()) {
      throw UsageError(fmt::format(
          "no failure is saved in {}; name a seed or a folder, or give --out", arguments.out));
    }
    arguments.first_word = folders.front();
    arguments.typed.insert(arguments.typed.begin() + 1, arguments.first_word);
    notice("replaying the latest failure, " + arguments.first_word);
  }
  return arguments;
}

}  // namespace

ExitCode stress(const Arguments& arguments) {
  const std::vector<Setup> setups = read_setups(arguments);
  const SearchPlan plan = search_plan(arguments, setups.size());
  return run_searches(arguments, [&](Reporter& reporter) {
    for (const Setup& setup : setups) {
      if (interrupted()) {
        tell(resume_command(arguments, setup, plan));
      } else {
        reporter.conclude(stress_one(setup, plan, arguments, reporter));
      }
    }
  });
}

ExitCode fix(const Arguments& arguments) {
  const SearchPlan plan = search_plan(arguments, 1);
  const Arguments complete =
      arguments.first_word.empty() ? with_latest_failure(arguments) : arguments;
  std::error_code too_long;
  const bool is_saved = fs::exists(fs::path(complete.first_word) / "failure.json", too_long);
  const SavedFailure saved = is_saved ? load_failure(complete.first_word) : SavedFailure{};
  const Setup setup = is_saved ? with_flags_on_top(saved.setup, complete) : read_setup(complete);
  return run_searches(complete, [&](Reporter& reporter) {
    reporter.conclude(stress_one(setup, plan, complete, reporter, is_saved ? &saved : nullptr));
  });
}

ExitCode fuzz(const Arguments& arguments) {
  Words parsers{"parsers", "formats"};
  const bool names_parser = std::ranges::count(parsers, arguments.first_word) > 0;
  if (names_parser) {
    parsers = {arguments.first_word};
  } else if (!arguments.first_word.empty() || !arguments.program.mistake.empty()) {
    parsers.clear();
  }
  const std::vector<Setup> setups = names_parser ? std::vector<Setup>{} : read_setups(arguments);
  const SearchPlan search = search_plan(arguments, setups.size() + parsers.size());
  const auto plan_for = [&](std::string_view corpus) {
    return FuzzPlan{search, fs::path(arguments.out) / "corpus" / corpus, !arguments.unseeded,
                    arguments.seed && arguments.cases};
  };
  return run_searches(arguments, [&](Reporter& reporter) {
    for (const Setup& setup : setups) {
      const Problem problem = load_problem(setup);
      const fs::path program = setup.program.path;
      const std::string corpus =
          problem.id + (program.empty() ? "" : "-" + program.stem().string());
      reporter.conclude(fuzz_problem(problem, setup.program, plan_for(corpus),
                                     pipeline_options(arguments), reporter));
    }
    for (const std::string& parser : parsers) {
      fuzz_parser(parser, plan_for(parser), reporter);
    }
  });
}

ExitCode slowest(const Arguments& arguments) {
  const Setup setup = read_setup(arguments);
  if (!setup.problem.names_problem() || setup.program.path.empty()) {
    throw UsageError(
        "slowest needs a program and its inputs, as in: refute slowest my.cpp --format 'n; a[n]; 1 "
        "<= n, a <= 2e5'");
  }
  if (setup.program.sanitize) {
    throw UsageError("slowest times the judge's build; --sanitize is for stress");
  }
  return run_searches(arguments, [&](Reporter& reporter) {
    const Problem problem = load_problem(setup);
    if (problem.oracle.interactor) {
      throw UsageError("slowest does not work on an interactive problem");
    }
    Pipeline pipeline(problem, setup.program, pipeline_options(arguments), reporter);
    find_slowest(pipeline, search_plan(arguments, 1));
    reporter.conclude(pipeline.finish());
  });
}

ExitCode judge(const Arguments& arguments) {
  return run_searches(arguments, [&](Reporter& reporter) {
    const Setup setup = read_setup(arguments, Wanted::samples);
    if (!setup.problem.names_problem()) {
      throw UsageError("judge needs a PROGRAM with samples beside it, or a PROBLEM");
    }
    if (!setup.problem.directory.empty() && setup.program.path.empty()) {
      const Problem package = load_package(setup.problem, setup.program);
      reporter.conclude(judge_submissions(package, setup.program, reporter));
      return;
    }
    const Problem problem = load_problem(setup);
    const TestSet set = problem.inputs.generator->test_set();
    Pipeline pipeline(problem, setup.program, pipeline_options(arguments), reporter);
    if (set.version) {
      reporter.print_unless_json(fmt::format("{}, test set {}\n", problem.title, *set.version));
    }
    judge_program(pipeline, set);
    reporter.conclude(pipeline.finish());
  });
}

ExitCode replay(const Arguments& arguments) {
  const Arguments complete = with_latest_failure(arguments);
  return run_searches(complete, [&](Reporter& reporter) {
    reporter.conclude(fs::is_directory(complete.first_word) ? replay_folder(complete, reporter)
                                                            : replay_seed(complete, reporter));
  });
}

ExitCode shrink(const Arguments& arguments) {
  const Setup setup = read_setup(arguments);
  if (!setup.problem.names_problem()) {
    throw UsageError("shrink needs a PROBLEM, --format, --ref, --checker or --interactor");
  }
  const Problem problem = load_problem(setup);
  const SharedText input =
      read_input(problem, arguments.file, &InputValidator::read_and_validate).input;
  return run_searches(arguments, [&](Reporter& reporter) {
    if (const auto flaw = problem.inputs.validator->flaw_in(input, RunMode::fresh)) {
      throw UsageError("the input is illegal: " + *flaw);
    }
    Pipeline pipeline(problem, setup.program, pipeline_options(arguments), reporter);
    run_and_inspect(pipeline, {.input = input, .is_from_user = true});
    reporter.conclude(pipeline.finish());
  });
}

}  // namespace refute::cli
