#include "report/wording.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.h"
#include "report/excerpt.h"

namespace refute {
namespace {

constexpr std::size_t longest_prose_bytes = 4000;

std::string size_words(std::string_view text) {
  return fmt::format("{} ({})", counted(line_count(text), "line"), counted(text.size(), "byte"));
}

}  // namespace

std::string prose(std::string_view text) {
  text = trim_end(text);
  return printable_lines(text.substr(0, longest_prose_bytes)) +
         (text.size() > longest_prose_bytes ? "…" : "");
}

std::string capitalized(std::string_view text) {
  std::string result(text);
  if (!result.empty() && result[0] >= 'a' && result[0] <= 'z') {
    result[0] += 'A' - 'a';
  }
  return result;
}

std::string listed(std::initializer_list<std::string> phrases) {
  std::string list;
  for (const std::string& phrase : phrases) {
    list += list.empty() || phrase.empty() ? "" : ", ";
    list += phrase;
  }
  return list;
}

std::string range_words(std::string_view noun, std::size_t first, std::size_t last,
                        std::size_t total) {
  if (first == 1 && last >= total) {
    return "";
  }
  if (first == last) {
    return fmt::format("{} {} of {}", noun, with_commas(first), with_commas(total));
  }
  return fmt::format("{}s {}-{} of {}", noun, with_commas(first), with_commas(last),
                     with_commas(total));
}

std::string shrink_sentence(const Failure& failure) {
  if (failure.original.input.empty() || !failure.is_shrunk()) {
    return "";
  }
  const SharedText& before = failure.original.input;
  const SharedText& after = failure.shrunk.input;
  if (line_count(before) != line_count(after)) {
    return fmt::format("Shrunk from {} to {}.", size_words(before), size_words(after));
  }
  return before.size() > after.size()
             ? fmt::format("Shrunk from {} to {}.", with_commas(before.size()),
                           counted(after.size(), "byte"))
             : "Its values were made simpler.";
}

std::string verdict_title(const Failure& failure) {
  const Run& run = failure.shrunk;
  std::string title = capitalized(verdict_words(run.verdict));
  if (run.fault) {
    title = run.fault->is_overflow() ? "Overflow" : "Out of bounds";
  } else if (run.breach && run.breach->needs_builds()) {
    title = run.breach->kind == Breach::Kind::uninitialised ? "Uninitialised memory"
                                                            : "Undefined behaviour";
  } else if (failure.never_ends) {
    title = "Endless loop";
  }
  return title + (failure.legality == Legality::guessed ? " on a guessed input" : "");
}

std::string detail_words(const Failure& failure) {
  return failure.shrunk.detail +
         (failure.never_ends ? "; it seems never to end, since all simpler inputs end at once"
                             : "");
}

std::vector<std::string> notes_of(const Failure& failure) {
  std::vector<std::string> notes = failure.notes;
  if (!failure.dropped_guess.empty()) {
    notes.insert(notes.begin(),
                 fmt::format("No input that fits the drafted format failed. This one breaks its "
                             "guess `{}`, so it only counts if the statement allows it.",
                             failure.dropped_guess));
  } else if (failure.legality == Legality::guessed) {
    notes.emplace_back(
        "The format is only a draft. Check the input against the statement, and "
        "correct the format if it is not legal.");
  }
  return notes;
}

std::string short_seed(std::string_view seed) {
  return std::string(seed.substr(0, seed.find('@')));
}

std::string problem_phrase(const Failure& failure) {
  if (!failure.sample.empty()) {
    // As 2.in, sample_02.in and input2.txt.
    std::string number;
    return RE2::FullMatch(failure.sample, R"((?:sample|input|in)?[-_ ]?0*(\d+)(?:\..*)?)", &number)
               ? "fails sample " + number
               : "fails " + excerpt(failure.sample, 300);
  }
  if (failure.subject.problem.empty()) {
    return "with no reference";
  }
  return (failure.subject.problem_is_reference ? "against " : "on ") +
         excerpt(failure.subject.problem, 300);
}

std::string place_words(std::string_view file, const SourceLine& line) {
  return printable(fmt::format("{}:{}: {}", file, line.number, replaced(line.text, "\t", " ")));
}

std::string repair_sentence(const Repair& repair) {
  if (!repair.fix) {
    return fmt::format(
        "No edit passes the tests: {} tried in {:.0f} s.{}", counted(repair.tried_edits, "edit"),
        repair.seconds,
        repair.ran_out_of_time ? " With a longer --fix-time, refute tries more." : "");
  }
  const TestsPassed& tests = repair.fix->tests;
  if (tests.is_exhaustive) {
    return "this edit passes on every legal input";
  }
  return fmt::format("this edit passes all {}{}", counted(tests.cases, "new case"),
                     tests.large_cases == 0
                         ? ", none of them large"
                         : fmt::format(", {} of them large", with_commas(tests.large_cases)));
}

std::string fix_caveat(const Failure& failure) {
  const std::optional<Fix>& fix = failure.repair.value().fix;
  if (fix && fix->tests.is_still_slow) {
    return "On some inputs the program runs out of time, with the edit as without it.";
  }
  if (fix && !failure.shrunk.compared && failure.shrunk.breach) {
    return "With no reference, those cases only show that the checks find nothing any more.";
  }
  return fix && failure.legality == Legality::guessed
             ? "Those cases come from a format that is partly guessed."
             : "";
}

std::string source_line_words(std::string_view line) {
  return excerpt(replaced(trim_end(line), "\t", "    "), 400);
}

bool needs_original(const Failure& failure) {
  return (failure.legality == Legality::unchecked_edit ||
          failure.legality == Legality::unchecked_original) &&
         failure.is_shrunk();
}

std::string_view original_title(const Failure& failure) {
  return failure.seed ? "Smallest failing input that the generator made" : "Original input";
}

std::vector<std::string> warning_lines(const Summary& summary) {
  std::vector<std::string> lines;
  lines.reserve(summary.warnings.size());
  for (const Warning& warning : summary.warnings) {
    const std::string place =
        warning.line ? fmt::format("{}:{}: ", summary.subject.source, warning.line->number) : "";
    lines.push_back(fmt::format("{}warning: {}", place, warning.text));
  }
  return lines;
}

std::string limits_words(const AppliedLimits& applied) {
  if (applied.judge.empty()) {
    return "";
  }
  const std::optional<Limits>& limits = applied.limits;
  const std::string held_to =
      limits ? fmt::format("{:g} s, {} MB{}, stack {} MB, output {} MB", limits->seconds,
                           limits->memory_mb, applied.memory_is_heap ? " of heap" : "",
                           applied.stack_mb, limits->output_mb)
             : "none for built-in code";
  return fmt::format("{}; compared {} (judge: {})", held_to, applied.comparison, applied.judge);
}

}  // namespace refute
