#include "report/reporter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "base/interrupt.h"
#include "base/text.h"
#include "engine/summary.h"
#include "report/console.h"
#include "report/json.h"
#include "report/layout.h"
#include "report/views.h"
#include "report/wording.h"

namespace refute {
namespace {

constexpr std::size_t verdict_width = 21;

// "1,200 cases in 0.50 s (2,400/s)".
std::string pace_words(std::uint64_t cases, double seconds) {
  std::string words = fmt::format("{} in {:.2f} s", counted(cases, "case"), seconds);
  const bool is_steady = cases >= 20 && seconds >= 0.2;
  if (is_steady) {
    const auto rate = static_cast<std::uint64_t>(static_cast<double>(cases) / seconds);
    words += fmt::format(" ({}/s)", with_commas(rate));
  }
  return words;
}

std::string outcome_words(const Summary& summary, const Style& style) {
  if (!summary.failures.empty()) {
    return paint(style, Ink::bad, counted(summary.failures.size(), "failure"));
  }
  if (summary.cases == 0) {
    return paint(style, Ink::warning, "nothing compared");
  }
  if (summary.has_warning(Warning::Kind::reference_is_wrong)) {
    return paint(style, Ink::warning, "the reference is wrong, but no other failure");
  }
  if (summary.has_warning(Warning::Kind::references_disagree)) {
    return paint(style, Ink::warning, "the references disagree, but no other failure");
  }
  return paint(style, Ink::good, "no failure");
}

std::string reach_words(const Summary& summary) {
  if (summary.campaign.listed_every_input) {
    return "every legal input passed";
  }
  if (summary.reached.empty() || summary.reached.front().compared == 0) {
    return "";
  }
  const LimitReached& reached = summary.reached.front();
  return fmt::format("answers compared up to {} = {} of {}", reached.name,
                     with_commas(reached.compared), with_commas(reached.limit));
}

// For a search that had few answers or none.
std::string checked_words(const Summary& summary) {
  Words claims{"it ends within the limits"};
  if (summary.campaign.large.inspected > 0) {
    claims.emplace_back("sanitizers find no overflow or bad index that matters");
  }
  std::string text = "Checked without answers:\n";
  for (const std::string& claim : claims + summary.checked) {
    text += fmt::format("  {}\n", printable(claim));
  }
  return text;
}

// A failure's report already has the input, its seed and its path.
std::string slowest_text(const Summary& summary, const Style& style) {
  const SlowestInput& slowest = summary.slowest.value();
  const bool is_over_limit = !summary.failures.empty();
  const double limit = summary.subject.applied.limits.value_or(Limits{}).seconds;
  const auto line = [&](std::string_view label, const std::string& text) {
    return field(label, {printable(text)}, style);
  };
  std::string text =
      line("Time", is_over_limit
                       ? fmt::format("over the limit of {:g} s", limit)
                       : fmt::format("{:.2f} s, {:.0f}% of the limit of {:g} s", slowest.seconds,
                                     100 * slowest.seconds / limit, limit)) +
      line("Growth", slowest.growth ? fmt::format("about n^{:.1f}", *slowest.growth) : "") +
      line("Hottest", slowest.line ? place_words(summary.subject.source, *slowest.line) : "");
  if (!is_over_limit) {
    text += line("Input", slowest.description) + line("Found in", slowest.style) +
            line("Seed", short_seed(slowest.seed.value_or(""))) + line("Saved", slowest.path);
  }
  return text + "\n";
}

std::vector<std::string> facts_of(const Summary& summary) {
  constexpr std::uint64_t min_cases_to_repeat = 20;
  std::vector<std::string> facts{
      pace_words(summary.cases + summary.campaign.large.cases, summary.seconds)};
  if (summary.failures.empty() && summary.distinct_cases && !summary.campaign.listed_every_input &&
      summary.cases >= std::max(min_cases_to_repeat, 2 * *summary.distinct_cases)) {
    facts.push_back("only " + counted(*summary.distinct_cases, "distinct input"));
  }
  if (summary.campaign.saved_cases > 0) {
    facts.push_back(
        fmt::format("after {} that failed before", counted(summary.campaign.saved_cases, "input")));
  }
  if (summary.campaign.rejected > 0) {
    facts.push_back(
        fmt::format("skipping {} as illegal", counted(summary.campaign.rejected, "earlier input")));
  }
  if (summary.campaign_seed) {
    facts.push_back(fmt::format("--seed {}", *summary.campaign_seed));
  }
  return facts;
}

std::string unreached_text(const std::vector<SourceLine>& lines, std::string_view file) {
  if (lines.empty()) {
    return fmt::format("Every line of {} was reached.\n", printable(file));
  }
  std::string text =
      fmt::format("No input reached {} of {}:\n", counted(lines.size(), "line"), printable(file));
  for (const SourceLine& line : lines) {
    text += fmt::format("{:>6}  {}\n", line.number, excerpt(replaced(line.text, "\t", "  "), 120));
  }
  return text;
}

std::string table_line(std::string_view number, std::string_view name, std::string_view verdict,
                       std::string_view time, std::string_view memory) {
  return fmt::format("{:>3}  {:<32}  {}  {:>8}  {:>9}\n", number, name,
                     padded(verdict, verdict_width), time, memory);
}

// The last lines for one problem. They do not repeat its failures.
std::string render_summary(const Summary& summary, const Style& style) {
  std::string text = summary.slowest ? slowest_text(summary, style) : "";
  for (const std::string& line : warning_lines(summary)) {
    text += printable(line) + "\n";
  }
  if (summary.unreached_lines) {
    text += unreached_text(*summary.unreached_lines, summary.subject.program);
  }
  if (summary.failures.empty()) {  // Otherwise only what was found matters.
    text +=
        paint(style, Ink::faint, "Limits: " + printable(limits_words(summary.subject.applied))) +
        "\n";
    if (const std::string reach = reach_words(summary); !reach.empty()) {
      text += printable(capitalized(reach)) + ".\n";
    }
    if (summary.uncompared_cases > summary.cases / 2) {
      text += checked_words(summary);
    }
    for (const Gap& gap : summary.gaps) {
      text +=
          fmt::format("{} {}.\n", paint(style, Ink::warning, "Not checked:"), printable(gap.text));
      text += gap.command.empty()
                  ? ""
                  : "  " + paint(style, Ink::command, printable(gap.command)) + "\n";
    }
  }
  return text + fmt::format("{}: {} in {}\n",
                            paint(style, Ink::strong, printable(summary.subject.heading())),
                            outcome_words(summary, style), fmt::join(facts_of(summary), ", "));
}

std::string render_table_row(std::string_view number, const JudgedCase& test, const Style& style) {
  const Ink ink = test.verdict == Verdict::accepted ? Ink::good : Ink::bad;
  return table_line(number, printable(test.name),
                    test.was_only_run() ? paint(style, Ink::warning, "not compared")
                                        : paint(style, ink, verdict_words(test.verdict)),
                    fmt::format("{:.0f} ms", test.seconds * 1000),
                    fmt::format("{:.1f} MB", static_cast<double>(test.memory_kb) / 1024));
}

// The first verdict that is not `accepted`, with the worst time and memory.
std::string render_table_total(const std::vector<JudgedCase>& tests, const Style& style) {
  const auto only_run = std::ranges::count_if(tests, &JudgedCase::was_only_run);
  const auto accepted = std::ranges::count(tests, Verdict::accepted, &JudgedCase::verdict);
  JudgedCase total{.name = fmt::format("{} of {} passed", accepted - only_run, tests.size()),
                   .compared = only_run < std::ssize(tests)};
  for (const JudgedCase& test : tests) {
    total.verdict = total.verdict == Verdict::accepted ? test.verdict : total.verdict;
    total.seconds = std::max(total.seconds, test.seconds);
    total.memory_kb = std::max(total.memory_kb, test.memory_kb);
  }
  return "\n" + render_table_row("", total, style) + "\n";
}

std::string outcome_cells(const JudgedSubmission& row, const Style& style) {
  if (!row.skipped.empty()) {
    return paint(style, Ink::faint, "- not run: " + excerpt(row.skipped, 100));
  }
  std::string got = paint(style, row.is_as_expected ? Ink::good : Ink::bad,
                          fmt::format("{} {}", row.is_as_expected ? "✓" : "✗", row.got()));
  if (!row.refusal.empty()) {
    return got;
  }
  return fmt::format("{}{:>7.2f} s{}{}", padded(got, verdict_width), row.seconds,
                     row.test.empty() ? "" : "  ", printable(row.test));
}

// The verdict that each of a package's submissions got, against the one that it should get.
std::string render_submissions(const Summary& summary, const Style& style) {
  constexpr std::size_t max_refusal_bytes = 600;
  const PackageResult& result = summary.package.value();
  const std::vector<JudgedSubmission>& rows = result.submissions;
  std::size_t name_width = display_width("submission");
  for (const JudgedSubmission& row : rows) {
    name_width = std::max(name_width, display_width(printable(row.name)));
  }
  const auto line = [&](std::string_view name, std::string_view expected, std::string_view rest) {
    return fmt::format("{}  {}{}\n", padded(printable(name), name_width),
                       padded(expected, verdict_width), rest);
  };
  std::string text =
      line("submission", "expected", padded("got", verdict_width) + "  slowest  case");
  std::string refusals;
  std::size_t run = 0;
  for (const JudgedSubmission& row : rows) {
    text += line(row.name, row.expected, outcome_cells(row, style));
    refusals +=
        row.refusal.empty() ? "" : "\n" + prose(row.refusal.substr(0, max_refusal_bytes)) + "\n";
    run += row.skipped.empty() ? 1 : 0;
  }
  text += refusals + "\n";
  if (result.derived_time_limit) {
    text += fmt::format(
        "Time limit: {:g} s, by the package's rule from the slowest accepted submission\n",
        *result.derived_time_limit);
  }
  const std::string outcome =
      fmt::format("{} of {} as expected", run - result.surprises(), counted(run, "submission"));
  return text +
         fmt::format("{}: {}\n", paint(style, Ink::strong, printable(summary.subject.problem)),
                     listed({paint(style, result.surprises() > 0 ? Ink::bad : Ink::good, outcome),
                             run < rows.size() ? fmt::format("{} not run", rows.size() - run) : "",
                             "on " + counted(summary.cases, "case"),
                             "compared " + printable(summary.subject.applied.comparison)}));
}

std::unique_ptr<Trace> trace_of(const Problem& problem, const Failure& failure) {
  return problem.trace ? std::make_unique<Trace>(problem.trace(failure.shrunk.input)) : nullptr;
}

}  // namespace

void Reporter::on_step(std::string_view words) {
  show_status(words);
}

void Reporter::on_progress(const Problem& problem, std::uint64_t cases, double seconds) {
  show_status((problem.title.empty() ? "" : problem.title + ": ") + pace_words(cases, seconds));
}

void Reporter::on_judged(const std::vector<JudgedCase>& so_far) {
  if (so_far.size() == 1) {
    print_unless_json(table_line("#", "case", "verdict", "time", "memory"));
  }
  print_unless_json(render_table_row(std::to_string(so_far.size()), so_far.back(), output_style()));
}

void Reporter::on_all_judged(const std::vector<JudgedCase>& tests) {
  print_unless_json(tests.empty() ? "" : render_table_total(tests, output_style()));
}

std::string Reporter::page_of(const Problem& problem, const Failure& failure) {
  return render_report_page(failure, trace_of(problem, failure).get());
}

void Reporter::on_not_saved(const Failure& failure, std::string_view reason) {
  complain(fmt::format("the failure is not saved: {}", reason));
  // The report crops a large input, and without a seed this is the only copy.
  if (!failure.seed) {
    print_unless_json(
        fmt::format("The whole failing input:\n{}\n", printable_lines(failure.shrunk.input)));
  }
}

void Reporter::on_counterexample(const Failure& failure) {
  if (!as_json_ && !shown_) {
    print(render_counterexample(failure, output_style()));
    shown_ = Shown{failure.shrunk.line};
  }
}

void Reporter::on_withdrawn(std::string_view reason) {
  print_unless_json(fmt::format("\n{} {}\n\n",
                                paint(output_style(), Ink::warning, "That is no counterexample:"),
                                printable(reason)));
  shown_.reset();
}

void Reporter::on_failure(const Problem& problem, const Failure& failure) {
  if (const std::optional<Shown> shown = std::exchange(shown_, std::nullopt)) {
    print(render_findings(failure, trace_of(problem, failure).get(),
                          failure.shrunk.line != shown->line, output_style()) +
          "\n");
  }
}

void Reporter::conclude(Summary summary) {
  if (is_run_abandoned() && summary.failures.empty()) {
    return;
  }
  print_unless_json(
      (summary.package ? render_submissions : render_summary)(summary, output_style()));
  if (as_json_) {
    print_json_summary(summary);
  }
  if (summary.interrupted && !is_run_abandoned()) {
    tell(summary.campaign.resume_command.empty()
             ? "interrupted"
             : "interrupted; to go on from here:\n" + summary.campaign.resume_command);
  }
  summaries_.push_back(std::move(summary));
}

void Reporter::print_unless_json(std::string_view text) const {
  print(as_json_ ? "" : text);
}

}  // namespace refute
