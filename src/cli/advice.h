#pragma once

// The command to type next: after a wrong guess, after Ctrl-C, or to check what a search did not.

#include <optional>
#include <string>

#include "cli/commands.h"
#include "engine/search.h"
#include "engine/summary.h"
#include "problems/layouts/companion.h"
#include "problems/problem.h"

namespace refute::cli {

// Gives each source among the words a flag, by its name or else by its place. Nothing if they name
// no source.
std::optional<std::string> command_meant_by(const std::string& command, const Words& words);

// Throws UsageError with that command, if what was typed names several sources without flags.
void refuse_several_programs(const Words& typed);

// Throws UsageError if the first word, which is no problem, is a source's name without its
// extension, or a source with an input after it.
void refuse_likely_typos(const Arguments& arguments);

// Without its checker or interactor, a right program would look wrong.
void point_out_unused_judges(const Setup& setup);

// How to test a program on a problem that is not built in. Several lines.
std::string own_problem_advice(const Arguments& arguments, const Setup& setup);

// Adds what a campaign that found nothing did not check, each with a command that would. If
// answers or inputs are among that, the summary no longer says that every input passed.
void add_gaps(Summary& summary, const Problem& problem, const Setup& setup,
              const Arguments& arguments);

// What was typed, with the flags that say where to start and when to stop taken from `rest`.
std::string resume_command(const Arguments& arguments, const Setup& setup, const SearchPlan& rest);

// What was written for a problem that has just arrived, and what is left to do.
std::string new_problem_advice(const CompanionProblem& problem, const InboxEntry& filed);

}  // namespace refute::cli
