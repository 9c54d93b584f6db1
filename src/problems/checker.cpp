#include "problems/checker.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "problems/ruling.h"

namespace refute {
Checker::Checker(const ProblemFiles& files)
    : JuryProgram(JuryRole::checker, files.checker, files),
      kattis_(files.follows_kattis),
      tidies_outputs_(files.tidies_text) {}

std::optional<std::string> Checker::objection(const Run& run, RunMode mode) {
  ProcessResult result;
  try {
    result = ask_about(run, mode);
  } catch (const JuryError&) {
    rule_out_need_for_answer(run, mode);
    throw;
  }
  if (accepts(result)) {
    return std::nullopt;
  }
  rule_out_need_for_answer(run, mode);
  // A checker may give points to every output. Full marks are then what the reference gets.
  if (const auto points = points_in(result); points > 0) {
    if (!run.has_answer) {
      return std::nullopt;
    }
    const auto full = points_in(
        ask_about({.input = run.input, .expected = run.expected, .actual = run.expected}, mode));
    if (full && points >= full) {
      return std::nullopt;
    }
  }
  return reason_in(result, runner().executable(), "the checker");
}

void Checker::try_on_nonsense(const SharedText& input, const SharedText& answer) {
  for (const auto& [output, words] :
       {std::pair{"", "an empty output"}, {"?nonsense!\n", "a garbled output"}}) {
    if (trim_end(output) == trim_end(answer)) {
      continue;
    }
    try {
      const ProcessResult result =
          ask_about({.input = input, .expected = answer, .actual = output}, RunMode::fresh);
      if (accepts(result)) {
        const std::string said = reason_in(result, runner().executable(), "the checker");
        nonsense_accepted_ = words;
        notice(fmt::format("{} accepts {}{}, so it may miss wrong answers; {}", name(), words,
                           said.empty() ? "" : fmt::format(" (it prints \"{}\")", said),
                           convention()));
        return;
      }
    } catch (const JuryError&) {
      continue;  // Crashing on nonsense is not accepting it.
    }
  }
}

std::string Checker::words() const {
  return fmt::format("by {}{}{}", name(), nonsense_accepted_.empty() ? "" : ", which even accepts ",
                     nonsense_accepted_);
}

ProcessResult Checker::ask_about(const Run& run, RunMode mode) {
  // testcase.ac tidies both outputs first, and some of its checkers count on that.
  const auto handed = [&](const SharedText& output) {
    return tidies_outputs_ ? SharedText(without_trailing_spaces(output)) : output;
  };
  const SharedText actual = handed(run.actual);
  const Request request{
      .input = kattis_ ? std::string_view(actual) : "",
      .files = {{"input", run.input}, {"output", actual}, {"answer", handed(run.expected)}},
      .report_name = kattis_ ? kattis_message_file : ""};
  try {
    return ask(request, mode, [&](const ProcessResult& result) {
      return ruling_in(result, kattis_) != Ruling::failed;
    });
  } catch (const JuryError& failure) {
    throw JuryError(fmt::format("{}\nThe output that it was given: {}\nA reminder: {}",
                                failure.what(), excerpt(trim_end(actual), 200), convention()),
                    failure.input());
  }
}

void Checker::rule_out_need_for_answer(Run run, RunMode mode) {
  if (run.has_answer) {
    return;
  }
  run.expected = run.actual;
  run.has_answer = true;
  try {
    if (!accepts(ask_about(run, mode))) {
      return;
    }
  } catch (const JuryError&) {
    return;
  }
  throw JuryError(name() + " reads its ANSWER file, so it cannot judge alone; give --ref",
                  run.input);
}

bool Checker::accepts(const ProcessResult& result) const {
  return ruling_in(result, kattis_) == Ruling::accepted;
}

std::string Checker::convention() const {
  return kattis_ ? "a Kattis checker is run as `checker INPUT ANSWER FEEDBACK_DIR/ < OUTPUT`, and "
                   "exits with 42 to accept or 43 to reject"
                 : "a checker is run as `checker INPUT OUTPUT ANSWER`, with three file names and "
                   "nothing on standard input, and exits with 0 to accept or 1 to reject";
}

}  // namespace refute
