#include "report/summary_view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "engine/growth.h"
#include "report/layout.h"
#include "report/wording.h"

namespace refute {
namespace {

std::string outcome_words(const Summary& summary, const Style& style) {
  if (!summary.failures.empty()) {
    return paint(style, Ink::bad, counted(summary.failures.size(), "failure"));
  }
  return summary.cases == 0 ? paint(style, Ink::warning, "nothing compared")
                            : paint(style, Ink::good, "no failure");
}

std::string compared_words(std::uint64_t compared, std::uint64_t all) {
  if (compared == 0) {
    return "only run, none compared";
  }
  return compared == all ? "all compared"
                         : fmt::format("{} compared, {} only run", with_commas(compared),
                                       with_commas(all - compared));
}

// A failure's report has the input and its whereabouts already.
std::string slowest_text(const Summary& summary, const Style& style) {
  const SlowestInput& slowest = summary.slowest.value();
  const double limit = summary.applied.limits.value_or(Limits{}).seconds;
  const auto line = [&](std::string_view label, const std::string& text) {
    return field(label, {printable(text)}, style);
  };
  std::string text =
      line("Time", slowest.is_over_limit
                       ? fmt::format("over the limit of {:g} s", limit)
                       : fmt::format("{:.2f} s, {:.0f}% of the limit of {:g} s", slowest.seconds,
                                     100 * slowest.seconds / limit, limit)) +
      line("Growth", slowest.growth ? growth_words(*slowest.growth) : "") +
      line("Hottest", slowest.line ? place_words(summary.source, *slowest.line) : "");
  if (!slowest.is_over_limit) {
    text += line("Input", slowest.description) + line("Found in", slowest.style) +
            line("Seed", slowest.seed.value_or("")) + line("Saved", slowest.path);
  }
  return text + "\n";
}

std::vector<std::string> facts_of(const Summary& summary) {
  constexpr std::uint64_t min_cases_to_repeat = 20;
  std::vector<std::string> facts{
      pace_words(summary.cases, summary.seconds - summary.large.seconds)};
  if (summary.uncompared_cases > 0 || summary.large.cases > 0) {
    facts.push_back(compared_words(summary.cases - summary.uncompared_cases, summary.cases));
  }
  if (summary.distinct_cases &&
      summary.cases >= std::max(min_cases_to_repeat, 2 * *summary.distinct_cases)) {
    facts.push_back("only " + counted(*summary.distinct_cases, "distinct input"));
  }
  if (const LargeInputs& large = summary.large; large.cases > 0) {
    facts.push_back(fmt::format("and {} in {:.2f} s ({}{})", counted(large.cases, "large input"),
                                large.seconds, compared_words(large.compared, large.cases),
                                large.inspected > 0 ? ", with sanitizers" : ""));
  }
  if (summary.saved_cases > 0) {
    facts.push_back(
        fmt::format("after {} that failed before", counted(summary.saved_cases, "input")));
  }
  if (summary.rejected > 0) {
    facts.push_back(
        fmt::format("skipping {} as illegal", counted(summary.rejected, "earlier input")));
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
  return fmt::format("{:>3}  {:<32}  {}  {:>8}  {:>9}\n", number, name, verdict, time, memory);
}

std::string verdict_cell(const Style& style, Ink ink, std::string_view words) {
  return paint(style, ink, fmt::format("{:<21}", words));
}

}  // namespace

std::string pace_words(std::uint64_t cases, double seconds) {
  std::string words = fmt::format("{} in {:.2f} s", counted(cases, "case"), seconds);
  const bool is_steady = cases >= 20 && seconds >= 0.2;
  if (is_steady) {
    const auto rate = static_cast<std::uint64_t>(static_cast<double>(cases) / seconds);
    words += fmt::format(" ({}/s)", with_commas(rate));
  }
  return words;
}

std::vector<std::string> summary_notes(const Summary& summary) {
  std::vector<std::string> notes;
  notes.reserve(summary.harmless_wraps.size());
  for (const Fault& wrap : summary.harmless_wraps) {
    notes.push_back(fmt::format(
        "{}:{}: note: {}. The answer was right or the input tiny, so it may be on purpose.",
        summary.source, wrap.line.value_or(SourceLine{}).number, wrap.what));
  }
  return notes;
}

std::string render_summary(const Summary& summary, const Style& style) {
  std::string text = summary.slowest ? slowest_text(summary, style) : "";
  for (const std::string& note : summary_notes(summary)) {
    text += printable(note) + "\n";
  }
  if (summary.unreached_lines) {
    text += unreached_text(*summary.unreached_lines, summary.program);
  }
  if (summary.failures.empty()) {  // A failure's report has this line already.
    text += paint(style, Ink::faint, "Limits: " + printable(summary.applied.line())) + "\n";
  }
  return text + fmt::format("{}: {} in {}\n", paint(style, Ink::strong, printable(summary.heading)),
                            outcome_words(summary, style), fmt::join(facts_of(summary), ", "));
}

std::string render_table_header(const Style& style) {
  return table_line("#", "case", verdict_cell(style, Ink::plain, "verdict"), "time", "memory");
}

std::string render_table_row(std::string_view number, const JudgedCase& test, const Style& style) {
  const Ink ink = test.verdict == Verdict::accepted ? Ink::good : Ink::bad;
  return table_line(number, printable(test.name),
                    test.was_only_run() ? verdict_cell(style, Ink::warning, "not compared")
                                        : verdict_cell(style, ink, verdict_words(test.verdict)),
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

}  // namespace refute
