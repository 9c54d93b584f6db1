#include "problems/interactor.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/errors.h"
#include "base/text.h"
#include "problems/ruling.h"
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

}  // namespace

Interactor::Interactor(const ProblemFiles& files)
    : JuryProgram(JuryRole::interactor, files.interactor, files),
      kattis_(files.follows_kattis),
      further_arguments_(files.checker_arguments) {}

Interaction Interactor::talk_to(const Executable& program, const Run& run) {
  std::string written;
  Dialogue dialogue = converse(program, run, written);
  if (dialogue.interactor) {
    dialogue.interactor->output.clear();  // That was for the program, and gives no reason.
    dialogue.interactor->report = kattis_ ? written : "";
  }
  Interaction interaction{.program = dialogue.program.value_or(ProcessResult{.fresh = true}),
                          .objection = objection_in(dialogue, run),
                          .is_deadlocked = dialogue.is_deadlocked,
                          .held_back = dialogue.held_by_program,
                          .record = kattis_ ? "" : written,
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

Dialogue Interactor::converse(const Executable& program, const Run& run, std::string& written) {
  const Executable& own = runner().executable();
  Command command = own.command;
  command.words = command.words + (kattis_ ? Words{"input", "answer", "./"} + further_arguments_
                                           : Words{"input", "output", "answer"});
  // One that is written in haste may not flush, and Python can be made to.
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
    const fs::path file = own_keeper.folder() / (kattis_ ? kattis_message_file : "output");
    written = fs::is_regular_file(file) ? read_file(file) : "";
    return dialogue;
  });
}

std::optional<std::string> Interactor::objection_in(const Dialogue& dialogue,
                                                    const Run& run) const {
  const Executable& own = runner().executable();
  if (dialogue.is_deadlocked) {
    const bool is_python = own.language != nullptr && own.language->hosting == Hosting::python;
    if (!is_python && interactor_held_back(dialogue)) {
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
  if (ruling_in(result, kattis_) == Ruling::rejected) {
    return reason_in(result, own, "the interactor");
  }
  if (dialogue.is_cut_short && result.ending != Ending::out_of_time) {
    return "it ended while the interactor was waiting for more";
  }
  throw failure(complaint({}, result), dialogue, run);
}

// Nothing says what full marks are, so any points will do.
bool Interactor::accepts(const ProcessResult& result) const {
  return ruling_in(result, kattis_) == Ruling::accepted || points_in(result) > 0;
}

JuryError Interactor::failure(const std::string& cause, const Dialogue& dialogue,
                              const Run& run) const {
  constexpr std::size_t shown_lines = 6;
  const std::string transcript = transcript_of(dialogue);
  const std::vector<std::string_view> lines = split_lines(transcript);
  std::string message =
      cause + (lines.empty() ? "" : "\nThe dialogue's end, with > for the program:");
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), shown_lines))) {
    message += "\n  " + excerpt(line, 200);
  }
  message += kattis_
                 ? "\nA reminder: a Kattis interactor is run as `interactor INPUT ANSWER "
                   "FEEDBACK_DIR/`, and exits with 42 to accept or 43 to reject"
                 : "\nA reminder: an interactor is run as `interactor INPUT OUTPUT ANSWER`, and "
                   "exits with 0 to accept or 1 to reject";
  if (!kattis_ && dialogue.interactor && dialogue.interactor->code == kattis_accepted) {
    message += "; for Kattis's conventions, give --kattis";
  }
  return {message, run.input};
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

}  // namespace refute
