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
  if (summary.cases == 0) {
    return paint(style, Ink::warning, "nothing compared");
  }
  if (summary.has_warning(Warning::Kind::reference_is_wrong)) {
    return paint(style, Ink::warning, "no failure but the reference's");
  }
  return paint(style, Ink::good, "no failure");
}

std::string reach_words(const Summary& summary) {
  if (summary.listed_every_input) {
    return "every legal input passed";
  }
  if (summary.reached.empty() || summary.reached.front().compared == 0) {
    return "";
  }
  const LimitReached& reached = summary.reached.front();
  return fmt::format("answers compared up to {} = {} of {}", reached.name,
                     with_commas(reached.compared), with_commas(reached.limit));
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
            line("Seed", short_seed(slowest.seed.value_or(""))) + line("Saved", slowest.path);
  }
  return text + "\n";
}

std::vector<std::string> facts_of(const Summary& summary) {
  constexpr std::uint64_t min_cases_to_repeat = 20;
  std::vector<std::string> facts{pace_words(summary.cases + summary.large.cases, summary.seconds)};
  if (summary.failures.empty() && summary.distinct_cases && !summary.listed_every_input &&
      summary.cases >= std::max(min_cases_to_repeat, 2 * *summary.distinct_cases)) {
    facts.push_back("only " + counted(*summary.distinct_cases, "distinct input"));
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

std::vector<std::string> warning_lines(const Summary& summary) {
  std::vector<std::string> lines;
  lines.reserve(summary.warnings.size());
  for (const Warning& warning : summary.warnings) {
    const std::string place =
        warning.line ? fmt::format("{}:{}: ", summary.source, warning.line->number) : "";
    lines.push_back(fmt::format("{}warning: {}", place, warning.text));
  }
  return lines;
}

std::string render_summary(const Summary& summary, const Style& style) {
  std::string text = summary.slowest ? slowest_text(summary, style) : "";
  for (const std::string& line : warning_lines(summary)) {
    text += printable(line) + "\n";
  }
  if (summary.unreached_lines) {
    text += unreached_text(*summary.unreached_lines, summary.program);
  }
  if (summary.failures.empty()) {  // Otherwise only what was found matters.
    text += paint(style, Ink::faint, "Limits: " + printable(summary.applied.line())) + "\n";
    if (const std::string reach = reach_words(summary); !reach.empty()) {
      text += printable(capitalized(reach)) + ".\n";
    }
    for (const Gap& gap : summary.gaps) {
      text +=
          fmt::format("{} {}.\n", paint(style, Ink::warning, "Not checked:"), printable(gap.text));
      text += gap.command.empty()
                  ? ""
                  : "  " + paint(style, Ink::command, printable(gap.command)) + "\n";
    }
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
