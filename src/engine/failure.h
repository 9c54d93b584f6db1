#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/grid.h"
#include "base/run.h"

namespace refute {

// A longer input is worth more shrinking, and is described in words.
inline constexpr std::size_t readable_bytes = 200;

// Where a mistake first leaves the reference's path on the shrunk input.
struct Divergence {
  std::size_t frame = 0;  // An index into the trace's frames.
  Board wrong_board;      // Empty if the boards agree and only the output differs.
};

// The known mistake that the program behaves like.
struct Diagnosis {
  std::string mistake;
  std::string evidence;  // "same output as chain-reaction on all 400 inputs, 57 of them wrong"
  std::string summary;
  std::string rule;
  std::optional<Divergence> divergence;
};

// What speaks for a failing input being one that the judge could give.
enum class Legality : std::uint8_t {
  sure,                // A validator or a format has checked it, or a generator or a file gave it.
  unchecked_edit,      // Only its original is sure, so reports show both.
  unchecked_original,  // The user brought it, and nothing has checked it.
  guessed,             // Only a draft of the format speaks for it.
};

// A confirmed counterexample. Each step of the pipeline adds to it.
struct Failure {
  std::string problem;  // For a heading: "16919 Bomberman 2", or a directory's title.
  std::string program;  // For a heading: a file's name, or "mistake chain-reaction".
  std::optional<std::string> seed;
  Run original;
  Run shrunk;  // The same as the original until it is shrunk.
  Legality legality = Legality::sure;
  std::string sample;         // The name of the original's file, if a file gave its answer too.
  std::string dropped_guess;  // The rule of a draft that the input breaks.
  bool answer_was_optional = false;
  bool never_ends = false;  // It is a time-out, and no mere slowness.
  std::optional<Diagnosis> diagnosis;
  std::string pattern;             // What all failures share: "only when N = 1". May be empty.
  std::vector<std::string> notes;  // A sentence or two each.
  std::string path;                // The saved folder; empty if it is not saved.
  std::string replay_command;
  std::string page_path;
  bool problem_is_reference = false;  // As Problem::title_is_reference.
  std::string limits;                 // One line: the limits and the comparison that applied.
  std::string style;                  // How the original was made, if it is a large input.
  std::string description;            // Of a shrunk input that is too long to read.
  std::optional<SourceLine> line;
  std::string source;  // The path of the file that the line is in.

  bool is_shrunk() const { return shrunk.input != original.input; }
};

}  // namespace refute
