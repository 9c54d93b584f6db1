#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/drawing.h"
#include "base/grid.h"
#include "base/limits.h"
#include "base/run.h"
#include "engine/repair.h"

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

// How sure it is that a failing input is legal.
enum class Legality : std::uint8_t {
  sure,                // A validator or a format has checked it, or a generator or a file gave it.
  unchecked_edit,      // Only its original is sure, so reports show both.
  unchecked_original,  // The user brought it, and nothing has checked it.
  guessed,             // Only a draft of the format has checked it.
};

// The limits and the comparison under which a program is judged.
struct AppliedLimits {
  std::string judge;
  std::string comparison;
  std::optional<Limits> limits;  // None for code that runs inside refute.
  int stack_mb = 0;
  bool memory_is_heap = false;
};

// What was tested on what, as reports name it.
struct Subject {
  std::string problem;  // As Problem::title.
  std::string program;  // A file's name, or "mistake chain-reaction".
  std::string source;   // The program's path, for an editor to open.
  bool problem_is_reference = false;
  AppliedLimits applied;
  std::string label;  // Of the problem, for JSON and JUnit.
  // Fingerprints, by which `merge` knows that shards tested the same thing.
  std::string problem_id;
  std::string program_id;

  // "my.cpp against brute.cpp", or "16919 Bomberman 2, my.cpp".
  std::string heading() const {
    if (!problem_is_reference) {
      return problem + ", " + program;
    }
    return problem.empty() ? program : program + " against " + problem;
  }
};

// A confirmed counterexample. Each step of the pipeline adds to it.
struct Failure {
  Subject subject;
  std::optional<std::string> seed;
  Run original;
  Run shrunk;  // The same as the original until it is shrunk.
  Legality legality = Legality::sure;
  std::string sample;         // The name of the original's file, if a file gave its answer too.
  std::string dropped_guess;  // The rule of a draft that the input breaks.
  bool answer_was_optional = false;
  bool never_ends = false;  // A time-out from an endless loop, not from slowness.
  std::optional<Diagnosis> diagnosis;
  std::string pattern;             // What all failures share: "only when N = 1". May be empty.
  std::vector<std::string> notes;  // A sentence or two each.
  std::string path;                // The saved folder; empty if it is not saved.
  std::string replay_command;
  std::string fix_command;  // Empty if `refute fix` cannot help, or has been tried.
  std::optional<Repair> repair;
  std::string page_path;
  std::string style;  // How the original was made, if it is a large input.
  Drawing drawing;
  std::string description;  // Of a shrunk input that is too long to read.

  bool is_shrunk() const { return shrunk.input != original.input; }
};

}  // namespace refute
