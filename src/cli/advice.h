#pragma once

// The command to type, for a newcomer who has guessed at one or left something out.

#include <optional>
#include <string>

#include "cli/arguments.h"

namespace refute::cli {

// Gives each source among the words a flag, by its name or else by its place. Nothing if they name
// no source.
std::optional<std::string> command_meant_by(const std::string& command, const Words& words);

// Throws UsageError with that command, if what was typed names several sources without flags.
void refuse_several_programs(const Words& typed);

// Throws UsageError if the first word, which is no problem, is a source's name without its
// extension, or a source with an input after it.
void refuse_likely_slips(const Arguments& arguments);

// Without its checker or interactor, a right program would look wrong.
void point_out_unused_judges(const Setup& setup);

// How to test a program on a problem that is not built in. Several lines.
std::string own_problem_advice(const Arguments& arguments, const Setup& setup);

// The brute force beside the program, or else a name for one.
std::string reference_name_for(const Setup& setup);

}  // namespace refute::cli
