#pragma once

#include <memory>
#include <optional>
#include <string>

#include "format/format.h"
#include "input/inputs.h"
#include "problems/jury_program.h"

namespace refute {

// Checks the inputs of a user's problem by its format and by its validator program, in testlib's
// convention or in Kattis's. Either may be missing.
class OwnProblemValidator : public InputValidator {
 public:
  struct Checked {
    SharedText input;
    std::optional<std::string> flaw;
  };

  explicit OwnProblemValidator(const ProblemFiles& files);

  Knowledge knowledge() const override;
  // Throws JuryError if the program crashes.
  std::optional<std::string> flaw_in(std::string_view input, RunMode mode) override;
  Reading read(std::string_view bytes) override;
  Reading read_and_validate(std::string_view bytes) override;

  // Gives the tidied text, unless the program only accepts it as it was written.
  Checked check(const SharedText& written, RunMode mode);
  // The same, but it throws JuryError for a flaw.
  SharedText legal_input(const SharedText& written, std::string_view origin);
  // The program's test of an edited input; empty if there is no program. An edit may be nonsense,
  // so a crash counts as rejecting it.
  Shrinker::Predicate test_of_edits() const;
  // For an input of the format: the legalizer, and then that test. Empty if there is neither. It
  // throws JuryError if the legalizer crashes, or prints what the format does not allow.
  Shrinker::Filter filter() const;

  // Each is null if there is none.
  const std::shared_ptr<const format::Format>& format() const { return format_; }
  const std::shared_ptr<JuryProgram>& program() const { return program_; }
  const std::shared_ptr<JuryProgram>& legalizer() const { return legalizer_; }

 private:
  bool is_fixed_case(std::string_view input) const;

  ProblemFiles files_;
  std::shared_ptr<const format::Format> format_;
  std::shared_ptr<JuryProgram> program_;
  std::shared_ptr<JuryProgram> legalizer_;
};

}  // namespace refute
