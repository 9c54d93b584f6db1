#pragma once

// A made-up game, since the views know no problem.

#include <algorithm>
#include <string>
#include <string_view>

#include "base/text.h"
#include "base/trace.h"
#include "engine/failure.h"
#include "report/layout.h"
#include "tests/support/boards.h"

namespace refute::samples {

inline Trace empty_game() {
  return {.symbols = {{'.', ".", "empty", Hue::blank},
                      {'#', "-1", "wall", Hue::dark},
                      {'o', "o", "ball", Hue::red}},
          .marks = {{Mark::changed, "moved"}, {Mark::key, "scores"}},
          .separator = " ",
          .answer = "7\n"};
}

inline Trace ball_game() {
  Trace trace = empty_game();
  Frame fall{3, "The ball falls", "It lands in row 2.", board_from(".#/o."), {2, 2}};
  fall.marks[{1, 0}] = Mark::key;
  fall.table = {{"Ball", "Row"}, {{"the only", "2"}}};
  trace.frames = {{0, "Start", "One ball.", board_from("o#/..")}, fall};
  return trace;
}

inline Run wrong_answer(std::string expected, std::string actual) {
  return {Verdict::wrong_answer, "1 2\n", std::move(expected), std::move(actual)};
}

inline Failure ball_failure() {
  return {
      .subject = {.problem = "1 Balls", .program = "my.cpp"},
      .seed = "1.small.v1.9",
      .original = {Verdict::wrong_answer, "3\no . .\n. . .\n. . .\n", "9\n", "0\n"},
      .shrunk = {Verdict::wrong_answer, "2\no -1\n. .\n", "7\n", "0\n"},
      .diagnosis = Diagnosis{"floats", "same output as floats on all 9 inputs", "Balls stay up.",
                             "Balls fall.", Divergence{1, board_from("o#/..")}},
      .pattern = "only when N > 1",
      .notes = {"It prints to standard error."},
      .path = "out/1-ab",
      .replay_command = "refute replay out/1-ab"};
}

inline std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) {
    result += text;
  }
  return result;
}

inline std::size_t widest_line(std::string_view text) {
  std::size_t widest = 0;
  for (const std::string_view line : split_lines(text)) {
    widest = std::max(widest, display_width(line));
  }
  return widest;
}

}  // namespace refute::samples
