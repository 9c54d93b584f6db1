#include "problems/checker.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/text.h"

namespace refute {
namespace {

constexpr const char* garbled_output = "?nonsense!\n";

}  // namespace

std::optional<std::string> Checker::objection(const Run& run, RunMode mode) {
  ProcessResult result;
  try {
    result = ask_about(run, mode);
  } catch (const JuryError&) {
    rule_out_need_for_answer(run, mode);
    throw;
  }
  if (ruling_in(result) == Ruling::accepted) {
    return std::nullopt;
  }
  rule_out_need_for_answer(run, mode);
  return has_full_marks(result, run, mode) ? std::nullopt : std::optional(reason_in(result));
}

// A checker may give points to every output. Full marks are then what the answer gets, which is 0
// if the points measure an error.
bool Checker::has_full_marks(const ProcessResult& result, const Run& run, RunMode mode) {
  const std::string_view score = score_in(result);
  if (score.empty() || !run.has_answer) {
    return points_in(result) > 0;
  }
  const ProcessResult best =
      ask_about({.input = run.input, .expected = run.expected, .actual = run.expected}, mode);
  return score == score_in(best) || (points_in(best) > 0 && points_in(result) >= points_in(best));
}

bool Checker::takes_garbled_output(const Run& right) {
  const auto takes = [&](const char* output) {
    try {
      return trim_end(output) != trim_end(right.expected) &&
             !objection({.input = right.input,
                         .expected = right.expected,
                         .actual = output,
                         .has_answer = right.has_answer},
                        RunMode::fresh);
    } catch (const JuryError&) {
      return false;  // Crashing on nonsense is not accepting it.
    }
  };
  const bool takes_garbled = takes(garbled_output);
  if (nonsense_accepted_.empty() && (takes_garbled || takes(""))) {
    nonsense_accepted_ = takes_garbled ? "a garbled output" : "an empty output";
  }
  return takes_garbled;
}

JuryError Checker::accepts_anything_error(const Run& right) {
  const ProcessResult result = ask_about(
      {.input = right.input, .expected = right.expected, .actual = garbled_output}, RunMode::fresh);
  const std::string said = reason_in(result);
  return {
      fmt::format("{} accepts a garbled output for every input that was tried{}, so it would "
                  "pass any program. If it is not meant as a checker, rename it.\n{}",
                  name(), said.empty() ? "" : fmt::format(" (it prints \"{}\")", said), usage()),
      ""};
}

std::string Checker::words() const {
  return fmt::format("by {}{}{}", name(), nonsense_accepted_.empty() ? "" : ", which even accepts ",
                     nonsense_accepted_);
}

ProcessResult Checker::ask_about(const Run& run, RunMode mode) {
  // testcase.ac tidies both outputs first, and some of its checkers count on that.
  const auto handed = [&](const SharedText& output) {
    return files().tidies_text ? SharedText(without_trailing_spaces(output)) : output;
  };
  const SharedText actual = handed(run.actual);
  const Request request{
      .input = files().follows_kattis ? std::string_view(actual) : "",
      .files = {{"input", run.input}, {"output", actual}, {"answer", handed(run.expected)}},
      .report_name = files().follows_kattis ? kattis_message_file : ""};
  try {
    return ask(request, mode,
               [&](const ProcessResult& result) { return ruling_in(result) != Ruling::failed; });
  } catch (const JuryError& failure) {
    throw JuryError(fmt::format("{}\nThe output that it was given: {}\n{}", failure.what(),
                                excerpt(trim_end(actual), 200), usage()),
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
    if (ruling_in(ask_about(run, mode)) != Ruling::accepted) {
      return;
    }
  } catch (const JuryError&) {
    return;
  }
  throw JuryError(name() + " reads its ANSWER file, so it cannot judge alone; give --ref",
                  run.input);
}

}  // namespace refute
