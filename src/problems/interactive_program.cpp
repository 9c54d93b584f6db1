#include "problems/interactive_program.h"

#include <fmt/format.h>

#include <array>

#include "base/text.h"
#include "problems/checker.h"
#include "problems/interactor.h"

namespace refute {
namespace {

constexpr std::string_view deadlock_words = "it and the interactor each wait for the other";

std::string flush_hint(const Language* language) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> calls{{
      {"cpp", "cout << endl, or fflush(stdout)"},
      {"c", "fflush(stdout)"},
      {"java", "out.flush()"},
      {"python", "print(..., flush=True)"},
      {"pypy", "print(..., flush=True)"},
      {"rust", "stdout().flush()"},
      {"go", "writer.Flush()"},
      {"csharp", "Console.Out.Flush()"},
  }};
  std::string hint = "End each message with a newline, and flush it before reading the reply";
  for (const auto& [name, call] : calls) {
    if (language != nullptr && language->name == name) {
      hint += fmt::format(": {}", call);
    }
  }
  return hint + ". If it does, then it reads more than the interactor sends.";
}

}  // namespace

// Some interactors accept every program, and only write down its replies.
std::optional<std::string> InteractiveProgram::difference_in(const Run& recorded) const {
  if (!has_reference_ || trim_end(recorded.actual).empty() ||
      comparison_.accepts(recorded.expected, recorded.actual)) {
    return std::nullopt;
  }
  const auto [expected, actual] = first_difference(recorded.expected, recorded.actual);
  return fmt::format(
      "the interactor wrote \"{}\" to its OUTPUT, and \"{}\" with the reference; if that may "
      "differ, give the problem's --checker, or no --ref",
      excerpt(actual, 40), excerpt(expected, 40));
}

void InteractiveProgram::run(Run& run, RunMode mode) {
  ++runs_;
  Interaction interaction = interactor_->talk_to(program_.executable(), run);
  program_.record(std::move(interaction.program), run);
  run.dialogue = std::move(interaction.dialogue);
  if (interaction.is_deadlocked) {
    run.verdict = Verdict::time_limit;
    run.detail = fmt::format("{}: it {}", deadlock_words,
                             interaction.held_back.empty()
                                 ? "has probably forgotten to flush"
                                 : fmt::format("seems not to flush \"{}\"",
                                               excerpt(first_line(interaction.held_back), 40)));
    return;
  }
  if (run.compared && !run.failed() && !interaction.objection) {
    const Run recorded{.input = run.input,
                       .expected = run.expected,
                       .actual = std::move(interaction.record),
                       .has_answer = run.has_answer};
    interaction.objection =
        checker_ ? checker_->objection(recorded, mode) : difference_in(recorded);
  }
  if (interaction.objection) {
    run.verdict = Verdict::wrong_answer;
    run.detail = std::move(*interaction.objection);
  }
}

Explanation InteractiveProgram::explain(const Run& failure) {
  if (failure.detail.starts_with(deadlock_words)) {
    return {{flush_hint(program_.executable().language)}};
  }
  if (failure.verdict != Verdict::runtime_error) {
    return {};
  }
  // Given the interactor's side as a file, it crashes again with no interactor.
  Run alone = failure;
  alone.input = interactors_part(failure.dialogue.value_or(""));
  return program_.explain(alone);
}

ProgramFacts InteractiveProgram::facts() const {
  ProgramFacts facts = program_.facts();
  facts.runner = "process";
  facts.fresh_runs = runs_;
  return facts;
}

}  // namespace refute
