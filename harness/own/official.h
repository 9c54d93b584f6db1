#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "harness/own/problem_files.h"
#include "harness/run/program.h"

namespace refute {

enum class Role : std::uint8_t { reference, generator, validator, checker };

// A program on the jury's side: a reference, a generator, a validator or a checker. Whatever goes
// wrong with it is confirmed in a fresh process, and then thrown as a JuryFailure.
class Official {
 public:
  Official(Role role, const fs::path& path, const ProblemFiles& files, bool fast_runners);

  // The outcome, if the program ended by itself with an exit code for which `is_answer` holds.
  Outcome ask(const Request& request, Care care, bool (*is_answer)(int code));
  std::string output(const Request& request, Care care);

  const std::string& name() const { return name_; }  // "the reference brute.cpp"
  Program& program() { return program_; }

 private:
  Role role_;
  std::string name_;
  Program program_;
};

}  // namespace refute
