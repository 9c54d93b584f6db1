#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/grid.h"
#include "base/run.h"

namespace refute {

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

// A confirmed counterexample. Each step of the pipeline adds to it.
struct Failure {
  std::string problem;  // For a heading: "16919 Bomberman 2", or a directory's title.
  std::string program;  // For a heading: a file's name, or "mistake chain-reaction".
  std::optional<std::string> seed;
  Run original;
  Run shrunk;  // The same as the original until it is shrunk.
  // False if the input was shrunk or came from the user, and no validator has checked it. Reports
  // then show the original too. A generator's own output counts as validated.
  bool validated = true;
  bool unchecked_original = false;   // The user brought it, and no validator has seen it.
  bool legality_is_guessed = false;  // Only a draft of the format speaks for either input.
  std::optional<Diagnosis> diagnosis;
  std::string pattern;             // What all failures share: "only when N = 1". May be empty.
  std::vector<std::string> notes;  // A sentence or two each.
  std::string path;                // The saved folder; empty if it is not saved.
  std::string replay_command;
  std::string page_path;
  bool problem_is_reference = false;  // As Problem::title_is_reference.
  std::string limits;                 // One line: the limits and the comparison that applied.
  std::string style;        // How the original was made, if it is one of the largest inputs.
  std::string description;  // Of a shrunk input that is too long to read.
  std::optional<SourceLine> line;
  std::string source;  // The path of the file that the line is in.
};

}  // namespace refute
