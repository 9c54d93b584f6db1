#include "cli/reporter.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.h"
#include "cli/json.h"
#include "cli/junit.h"
#include "core/errors.h"
#include "core/text.h"
#include "harness/explain/explain.h"
#include "harness/search/minimize.h"
#include "harness/system/interrupt.h"
#include "views/finding_view.h"
#include "views/page.h"

namespace refute::cli {
namespace {

constexpr std::size_t max_distinct_failures = 20;

std::optional<Trace> trace_of(const Match& match, const Finding& finding) {
  return match.model() != nullptr ? std::optional(match.model()->trace(finding.shrunk.input))
                                  : std::nullopt;
}

std::string pace_words(std::uint64_t cases, double seconds) {
  const std::string words = fmt::format("{} in {:.2f} s", counted(cases, "case"), seconds);
  const bool is_steady = cases >= 20 && seconds >= 0.2;
  return is_steady
             ? fmt::format(
                   "{} ({}/s)", words,
                   with_commas(static_cast<std::uint64_t>(static_cast<double>(cases) / seconds)))
             : words;
}

// With no folder, the seed and the subject's flags have to do.
std::string replay_from_seed(const std::string& seed, const SubjectSetup& subject) {
  Words words{"replay", seed};
  for (const auto& [name, value] : fields_of(subject)) {
    if (name == "program") {
      words.push_back(value);
    } else {
      words.push_back(fmt::format("--{}={}", name, replaced(value, "\n", " ")));
    }
  }
  return command_line(words);
}

// Whether a failure is a known one can often be told without shrinking it.
bool is_known(const Result& result, const Trial& trial) {
  return std::ranges::any_of(result.failures, [&](const Finding& known) {
    const Finding candidate{.shrunk = trial, .diagnosis = known.diagnosis};
    return distinct_key(candidate) == distinct_key(known) || trial.input == known.original.input;
  });
}

// A JuryFailure's input may be too long for a terminal, and it is all that the user has to go on.
void save_jury_input(const fs::path& out, const JuryFailure& failure) {
  const fs::path path = out / fmt::format("jury-{:.6}.in", fingerprint(failure.input()));
  try {
    fs::create_directories(out);
    write_file_atomically(path, failure.input());
    tell("the input is saved as " + path.string());
  } catch (const std::system_error& error) {
    tell(error.what());
  }
}

}  // namespace

ExitCode Reporter::run(const Arguments& arguments, const std::function<void(Reporter&)>& searches) {
  Reporter reporter(arguments);
  const auto write_junit = [&](std::string_view error) {
    if (!arguments.junit.empty()) {
      write_file_atomically(arguments.junit, junit_report(reporter.results_, error));
    }
  };
  try {
    // First, so that a bad path is refused before the work and a killed run leaves no old report.
    write_junit("the run did not finish");
  } catch (const std::system_error& error) {
    throw UsageError(error.what());
  }
  catch_interrupts();
  try {
    searches(reporter);
    if (reporter.deferred_error_) {
      std::rethrow_exception(reporter.deferred_error_);
    }
  } catch (const JuryFailure& failure) {
    complain_of_jury(failure);
    if (!failure.input().empty()) {
      save_jury_input(arguments.out, failure);
    }
    write_junit(failure.what());
    return exit_broken;
  } catch (const std::exception& error) {
    write_junit(error.what());
    throw;
  }
  write_junit("");
  return reporter.exit_code();
}

Result Reporter::new_result(const Match& match) {
  return {.problem = match.problem_label(), .subject = match.subject_heading()};
}

void Reporter::investigate(const Match& match, const Hit& hit, Result& result) {
  if (is_known(result, hit.trial)) {
    return;
  }
  show_status(
      fmt::format("{}: {}; shrinking", match.problem_heading(), verdict_words(hit.trial.verdict)));
  Finding finding = minimize(match.examiner(), hit, arguments_.shrink_seconds);
  // A new crash can shrink into a known one.
  if (hit.trial.verdict == Verdict::runtime_error && is_known(result, finding.shrunk)) {
    finding = minimize(match.examiner(), hit, arguments_.shrink_seconds, true);
  }
  if (!is_known(result, finding.shrunk)) {
    show_again(match, std::move(finding), result);
  }
}

void Reporter::show_again(const Match& match, Finding finding, Result& result) {
  finding.problem = match.problem_heading();
  finding.subject = match.subject_heading();
  show_status(fmt::format("{}: {}; looking for the cause", finding.problem,
                          verdict_words(finding.shrunk.verdict)));
  explain(match.examiner(), finding);
  const std::optional<Trace> trace = trace_of(match, finding);
  if (finding.path.empty()) {
    save(match, finding, trace ? &*trace : nullptr);
  }
  say(render_finding(finding, trace ? &*trace : nullptr, output_style()) + "\n");
  result.failures.push_back(std::move(finding));
}

void Reporter::save(const Match& match, Finding& finding, const Trace* trace) const {
  const auto name_folder = [&](const fs::path& folder) {
    finding.path = folder;
    finding.replay_command = command_line({"replay", folder});
  };
  try {
    name_folder(
        save_failure(arguments_.out, finding, match.provenance(), [&](const fs::path& folder) {
          name_folder(folder);
          return std::vector<NamedText>{{"report.html", render_report_page(finding, trace)}};
        }));
  } catch (const std::runtime_error& error) {
    complain(fmt::format("the failure is not saved: {}", error.what()));
    finding.path.clear();
    finding.replay_command =
        finding.seed ? replay_from_seed(*finding.seed, match.provenance().subject) : "";
    // Views crop a large input, and there is no other copy now.
    if (!finding.seed && !arguments_.json) {
      print(fmt::format("The whole failing input:\n{}\n", printable_lines(finding.shrunk.input)));
    }
  }
}

void Reporter::search(const Match& match, Campaign& campaign, Result& result) {
  const auto progress = [&](std::uint64_t cases, double seconds) {
    show_status(fmt::format("{}: {}", match.problem_heading(), pace_words(cases, seconds)));
  };
  while (result.failures.empty() ||
         (arguments_.keep_going && result.failures.size() < max_distinct_failures)) {
    const Stopwatch clock;
    const double searched_before = campaign.seconds();
    std::optional<Hit> hit;
    try {
      hit = campaign.next_failure(progress);
    } catch (const JuryFailure&) {
      if (result.failures.empty()) {
        throw;
      }
      defer_current_error();
    }
    if (!hit) {
      break;
    }
    investigate(match, *hit, result);
    campaign.charge(clock.seconds() - (campaign.seconds() - searched_before));
  }
  if (result.failures.size() == max_distinct_failures) {
    tell(fmt::format("stopping at {} distinct failures", max_distinct_failures));
  }
  result.cases += campaign.cases();
  result.seconds += campaign.seconds();
}

void Reporter::conclude(const Match& match, Result result) {
  result.interrupted = interrupted();
  if (match.program() != nullptr) {
    result.runner = result.tests.empty() ? match.program()->program().runner_name() : "process";
  }
  const Style& style = output_style();
  std::string outcome = paint(style, Ink::good, "no failure");
  if (!result.failures.empty()) {
    outcome = paint(style, Ink::bad, counted(result.failures.size(), "failure"));
  } else if (result.cases == 0) {
    outcome = paint(style, Ink::warning, "nothing compared");
  }
  Words facts{pace_words(result.cases, result.seconds)};
  if (result.saved_cases > 0) {
    facts.push_back(fmt::format("{} saved", result.saved_cases));
  }
  if (result.rejected > 0) {
    facts.push_back(fmt::format("{} rejected as illegal", result.rejected));
  }
  if (result.campaign_seed) {
    facts.push_back(fmt::format("--seed {}", *result.campaign_seed));
  }
  say(fmt::format("{}, {}: {} in {}\n",
                  paint(style, Ink::strong, printable(match.problem_heading())),
                  printable(result.subject), outcome, fmt::join(facts, ", ")));
  if (arguments_.json) {
    print_json(to_json(result));
  }
  if (!result.resume_command.empty()) {
    tell("interrupted; to go on from here:\n" + result.resume_command);
  }
  results_.push_back(std::move(result));
}

void Reporter::say(std::string_view text) const {
  print(arguments_.json ? "" : text);
}

ExitCode Reporter::exit_code() const {
  if (interrupted()) {
    return exit_interrupted;
  }
  if (std::ranges::any_of(results_,
                          [](const Result& result) { return !result.failures.empty(); })) {
    return exit_counterexample;
  }
  if (std::ranges::any_of(results_, [](const Result& result) { return result.cases == 0; })) {
    complain("no case was compared");
    return exit_broken;
  }
  return exit_ok;
}

}  // namespace refute::cli
