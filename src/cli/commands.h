#pragma once

// The commands, and what they are given.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "problems/setup.h"

namespace refute::cli {

enum ExitCode : int {
  exit_ok = 0,
  exit_counterexample = 1,
  exit_usage = 2,
  exit_broken = 3,  // refute or the jury failed, or no case was compared.
  exit_interrupted = 130,
};

// The command line as it was typed. Each command reads the part that it declares.
struct Arguments {
  ExitCode (*command)(const Arguments&) = nullptr;  // Null after --help or --version.
  // A PROBLEM, SEED or DIR. In `stress my.cpp` it is the PROGRAM, which read_setup() works out.
  std::string first_word;
  std::string file = "-";
  std::vector<std::string> files;
  ProblemSetup problem;
  ProgramSetup program;
  std::string format;     // Its text or its file.
  std::string generator;  // Its file, perhaps with arguments.
  std::string flags;
  std::string run_flags;
  std::string runner = "auto";

  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> cases;
  std::optional<double> seconds;
  std::uint64_t first_index = 0;
  int jobs = 0;
  std::string shard;
  std::string profile;
  bool keep_going = false;
  bool skip_saved = false;
  bool skip_large = false;
  bool unseeded = false;
  bool watch = false;
  bool remembers = false;
  bool adds_test = false;
  double fix_seconds = 20;
  bool applies_fix = false;

  std::string out = "refute-out";
  std::optional<double> shrink_seconds;
  bool json = false;
  std::string junit;

  bool use_reference = false;
  std::string html;
  std::string steps;
  std::string rows;
  std::string columns;
  bool plain = false;
  std::string template_language;
  bool writes_checker = false;
  std::optional<int> port;
  bool once = false;

  std::vector<std::string> typed;  // Every word after the program's name.
};

// In search_commands.cpp.
ExitCode stress(const Arguments& arguments);
ExitCode fix(const Arguments& arguments);
ExitCode fuzz(const Arguments& arguments);
ExitCode slowest(const Arguments& arguments);
ExitCode judge(const Arguments& arguments);
ExitCode replay(const Arguments& arguments);
ExitCode shrink(const Arguments& arguments);

ExitCode trace(const Arguments& arguments);
ExitCode gen(const Arguments& arguments);
ExitCode solve(const Arguments& arguments);
ExitCode validate(const Arguments& arguments);
ExitCode list(const Arguments& arguments);
ExitCode infer(const Arguments& arguments);
ExitCode init(const Arguments& arguments);
ExitCode listen(const Arguments& arguments);
ExitCode merge(const Arguments& arguments);

// Runs the command, and again whenever a source or a format beside what it names is saved, until
// Ctrl-C. A run that is under way then is given up.
ExitCode watch(const Arguments& arguments, const std::function<ExitCode()>& command);

}  // namespace refute::cli
