#pragma once

// What a command was told about the problem and the program, in a form that can be stored.

#include <map>
#include <string>
#include <string_view>

#include "toolchain/executable.h"

namespace refute {

// Paths are absolute. Empty or 0 means not given.
struct ProblemSetup {
  std::string builtin;  // Its number.
  std::string directory;
  std::string generator;
  Words generator_arguments;
  std::string reference;
  Words more_references;
  std::string format;  // The format itself, on one line, so that a seed outlives its file.
  bool format_is_draft = false;
  // As the user wrote it, and where. These two are not stored.
  std::string format_source;
  std::string format_name;
  std::string samples;     // A folder, or the file in which cph keeps a problem.
  std::string samples_of;  // The program, if that folder also has the tests of others.
  std::string statement;
  NamedFiles files;
  std::string validator;
  std::string legalizer;
  std::string checker;
  std::string interactor;
  std::string testlib;
  Words include_flags;  // Those of the program's flags that say where headers are.
  std::string judge;
  std::string compare;
  double tolerance = 0;
  bool ignore_case = false;
  bool kattis = false;
  double jury_seconds = 0;

  bool names_problem() const;
  std::vector<std::string*> paths();  // Those that are given.
};

// Stores the format, and whether it still has the marks of a draft. Throws UsageError for a mistake
// in it.
void set_format(ProblemSetup& setup, std::string_view source, const std::string& name,
                bool has_generator);

// The same from a file.
void read_format_file(ProblemSetup& setup, const fs::path& path, bool has_generator);

// The judge that the flags name, or else the usual one.
const Judge& chosen_judge(const ProblemSetup& setup, const Judge& usual);

// The usual comparison, with what the flags say in its place.
Comparison chosen_comparison(const ProblemSetup& setup, const Comparison& usual);

// With neither a path nor a mistake, the program is a built-in problem's optimized solution.
struct ProgramSetup {
  std::string path;
  std::string mistake;
  bool sanitize = false;
  BuildOptions options;

  std::string name() const;  // For a heading.
};

struct Setup {
  ProblemSetup problem;
  ProgramSetup program;
};

// Only what was given. The names are part of the formats of seeds and saved failures.
using Fields = std::map<std::string, std::string>;

template <class AnySetup>
Fields fields_of(AnySetup setup);

// The given fields that a built-in problem does not take, such as the generator.
Fields user_problem_fields(const ProblemSetup& setup);

// Overwrites what the fields name. Throws UsageError for a value of the wrong kind.
template <class AnySetup>
void apply_fields(const Fields& fields, AnySetup& setup);

// A fingerprint of the program's contents and flags. It holds no path, since paths differ between
// the machines of one campaign.
std::string program_id(ProgramSetup setup, std::string contents);

// The command that replays a failure which has no saved folder.
std::string replay_from_seed(const std::string& seed, const Setup& setup);

// A path may be any bytes. This spells it in characters that JSON and a shell leave alone.
std::string percent_encoded(std::string_view bytes);
std::string percent_decoded(std::string_view text);

}  // namespace refute
