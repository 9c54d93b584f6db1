#pragma once

// Phrases that the terminal and the page share, so that both say the same.

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include "engine/summary.h"

namespace refute {

inline constexpr std::string_view dialogue_title = "Dialogue (> the program, < the interactor)";

// Printable and of bounded length: for a name, a detail or a note, which may quote a program.
std::string prose(std::string_view text);

std::string capitalized(std::string_view text);

// The phrases that are not empty, with commas between them.
std::string listed(std::initializer_list<std::string> phrases);

// "rows 3-12 of 200", counting from 1. Empty if that is all of them.
std::string range_words(std::string_view noun, std::size_t first, std::size_t last,
                        std::size_t total);

// How much smaller the input became. Empty if it did not change.
std::string shrink_sentence(const Failure& failure);

// "Wrong answer", "Endless loop", "Overflow on a guessed input".
std::string verdict_title(const Failure& failure);
std::string detail_words(const Failure& failure);
// With what has to be said about a guess.
std::vector<std::string> notes_of(const Failure& failure);

// Without the problem's flags, so it works beside the same files or with the same flags.
std::string short_seed(std::string_view seed);

// To follow the program's name: "on 16919 Bomberman 2", "against brute.cpp" or "fails sample 2".
std::string problem_phrase(const Failure& failure);

// "my.cpp:12: sum += a[i];", which editors can jump to.
std::string place_words(std::string_view file, const SourceLine& line);

// "this edit passes all 48,000 cases, with 12 large ones", or that there is none.
std::string repair_sentence(const Repair& repair);
// What the tests of a fix have left open. May be empty.
std::string fix_caveat(const Failure& failure);
// Printable, with its indent.
std::string source_line_words(std::string_view line);

// Whether the shrunk input may be illegal, so that the original has to stand beside it.
bool needs_original(const Failure& failure);

inline constexpr std::string_view unvalidated_title = "Shrunk input, not validated";
inline constexpr std::string_view unvalidated_sentence =
    "No validator checked it, so it may break the problem's rules.";
inline constexpr std::string_view agreeing_boards_sentence =
    "The mistake reaches this board too; only its output differs.";

// What to call the input that shrinking started from.
std::string_view original_title(const Failure& failure);

// "my.cpp:12: warning: ...", for each of the warnings.
std::vector<std::string> warning_lines(const Summary& summary);

// "2 s, 256 MB, stack 8 MB, output 64 MB; compared line by line (judge: none)". Empty if nothing is
// known.
std::string limits_words(const AppliedLimits& applied);

}  // namespace refute
