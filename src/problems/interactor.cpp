#include "problems/interactor.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/errors.h"
#include "base/text.h"
#include "problems/checker.h"
#include "runner/abnormal_end.h"

namespace refute {
namespace {

constexpr std::string_view program_mark = "> ";
constexpr std::string_view interactor_mark = "< ";

std::string transcript_of(const Dialogue& dialogue) {
  std::string transcript;
  for (const Utterance& turn : dialogue.turns) {
    for (std::string_view rest = turn.text; !rest.empty();) {
      transcript += turn.is_by_program ? program_mark : interactor_mark;
      transcript.append(take_line(rest)).append("\n");
    }
  }
  return transcript;
}

std::string interactors_part(std::string_view dialogue) {
  std::string said;
  while (!dialogue.empty()) {
    if (const std::string_view line = take_line(dialogue); line.starts_with(interactor_mark)) {
      said.append(line.substr(interactor_mark.size())).append("\n");
    }
  }
  return said;
}

std::string programs_part(const Dialogue& dialogue) {
  std::string said;
  for (const Utterance& turn : dialogue.turns) {
    said += turn.is_by_program ? turn.text : "";
  }
  return said;
}

// It was the interactor's turn, and it had something to say. Many answer an end of input with -1.
bool interactor_held_back(const Dialogue& dialogue) {
  const std::string_view held = trim_end(dialogue.held_by_interactor);
  return !held.empty() && held != "-1" &&
         (dialogue.turns.empty() ||
          (dialogue.turns.back().is_by_program && dialogue.turns.back().text.ends_with('\n')));
}

constexpr std::string_view deadlock_words = "it and the interactor each wait for the other";

std::string flush_hint(const Language& language) {
  return fmt::format(
      "End each message with a newline, and flush it before reading the reply{}{}. If the program "
      "does that already, it reads more than the interactor sends.",
      language.flush_call.empty() ? "" : ": ", language.flush_call);
}

}  // namespace

Interaction Interactor::talk_to(const Executable& program, const Run& run) {
  std::string written;
  Dialogue dialogue = converse(program, run, written);
  if (dialogue.interactor && files().follows_kattis) {
    dialogue.interactor->report = written;
  }
  Interaction interaction{.program = dialogue.program.value_or(ProcessResult{.fresh = true}),
                          .objection = objection_in(dialogue, run),
                          .is_deadlocked = dialogue.is_deadlocked,
                          .held_back = dialogue.held_by_program,
                          .record = files().follows_kattis ? "" : written,
                          .dialogue = transcript_of(dialogue)};
  if (interaction.objection) {
    // What it did once it was rejected, such as reading on past the end, does not count.
    interaction.program = {.seconds = interaction.program.seconds,
                           .memory_kb = interaction.program.memory_kb,
                           .fresh = true};
  }
  interaction.program.output = programs_part(dialogue);
  return interaction;
}

std::string Interactor::answer_from(const JuryProgram& reference, std::string_view input) {
  const Executable& executable = reference.runner().executable();
  const Interaction interaction = talk_to(executable, {.input = std::string(input)});
  std::optional<std::string> fault = interaction.objection;
  if (const auto end = abnormal_end(executable, interaction.program)) {
    fault = end->detail;
  }
  if (fault || interaction.is_deadlocked) {
    throw JuryError(fmt::format("{} fails with {}: {}", reference.name(), name(),
                                fault.value_or("each waits for the other")),
                    std::string(input));
  }
  return interaction.record;
}

Dialogue Interactor::converse(const Executable& program, const Run& run, std::string& written) {
  const Executable& own = runner().executable();
  Command command = own.command;
  // An interactor may forget to flush, and Python can be made to.
  command.environment.emplace_back("PYTHONUNBUFFERED=1");
  ProcessLimits enforced = program.enforced;
  enforced.limits.seconds = run.allowed_seconds.value_or(enforced.limits.seconds);

  return keepers_.with_item(std::make_unique<Keeper>, [&](Keeper& own_keeper) {
    own_keeper.reset_folder({{"input", run.input}, {"answer", run.expected}});
    Dialogue dialogue = keepers_.with_item(std::make_unique<Keeper>, [&](Keeper& keeper) {
      keeper.reset_folder({});
      return run_dialogue({keeper, program.command, enforced}, {own_keeper, command, own.enforced},
                          [&](const ProcessResult& result) { return accepts(result); });
    });
    const fs::path file =
        own_keeper.folder() / (files().follows_kattis ? kattis_message_file : "output");
    written = fs::is_regular_file(file) ? read_file(file) : "";
    return dialogue;
  });
}

std::optional<std::string> Interactor::objection_in(const Dialogue& dialogue,
                                                    const Run& run) const {
  if (dialogue.is_deadlocked) {
    if (!runner().executable().language->is_python() && interactor_held_back(dialogue)) {
      throw failure(fmt::format("{} waits for the program without having flushed \"{}\"", name(),
                                first_line(dialogue.held_by_interactor)),
                    dialogue, run);
    }
    return std::nullopt;
  }
  const ProcessResult& result = dialogue.interactor.value();
  const bool program_failed = dialogue.program && !dialogue.program->succeeded();
  if (program_failed && dialogue.is_cut_short) {
    return std::nullopt;
  }
  if (accepts(result)) {
    if (program_failed && programs_part(dialogue).empty()) {
      throw failure(name() + " accepted before the program had said anything", dialogue, run);
    }
    return std::nullopt;
  }
  if (ruling_in(result) == Ruling::rejected) {
    return reason_in(result);
  }
  if (dialogue.is_cut_short && result.ending != Ending::out_of_time) {
    return "it ended while the interactor was waiting for more";
  }
  throw failure(complaint({}, result), dialogue, run);
}

// Nothing says what full marks are, so any points will do.
bool Interactor::accepts(const ProcessResult& result) const {
  return ruling_in(result) == Ruling::accepted || points_in(result) > 0;
}

JuryError Interactor::failure(const std::string& cause, const Dialogue& dialogue,
                              const Run& run) const {
  constexpr std::size_t shown_lines = 6;
  const std::string transcript = transcript_of(dialogue);
  const std::vector<std::string_view> lines = split_lines(transcript);
  std::string message =
      cause +
      (lines.empty() ? "" : "\nThe end of the dialogue, where > marks the program's lines:");
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), shown_lines))) {
    message += "\n  " + excerpt(line, 200);
  }
  message += "\n" + usage();
  if (!files().follows_kattis && dialogue.interactor &&
      dialogue.interactor->code == kattis_accepted) {
    message += "; for Kattis's conventions, give --kattis";
  }
  return {message, run.input};
}

// Some interactors accept every program, and only write down its replies.
std::optional<std::string> InteractiveProgram::difference_in(const Run& recorded) const {
  if (!oracle_.reference || trim_end(recorded.actual).empty() ||
      oracle_.comparison.accepts(recorded.expected, recorded.actual)) {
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
  Interaction interaction = oracle_.interactor->talk_to(program_.executable(), run);
  program_.settle_verdict(std::move(interaction.program), run);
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
        oracle_.checker ? oracle_.checker->objection(recorded, mode) : difference_in(recorded);
  }
  if (interaction.objection) {
    run.verdict = Verdict::wrong_answer;
    run.detail = std::move(*interaction.objection);
  }
}

Explanation InteractiveProgram::explain(const Run& failure, bool is_diagnosed) {
  if (failure.detail.starts_with(deadlock_words)) {
    return {{flush_hint(*program_.executable().language)}};
  }
  if (failure.verdict != Verdict::runtime_error) {
    return {};
  }
  // Given the interactor's side as a file, it crashes again with no interactor.
  Run alone = failure;
  alone.input = interactors_part(failure.dialogue.value_or(""));
  return program_.explain(alone, is_diagnosed);
}

ProgramFacts InteractiveProgram::facts() const {
  ProgramFacts facts = program_.facts();
  facts.runner = "process";
  facts.fresh_runs = runs_;
  return facts;
}

}  // namespace refute
