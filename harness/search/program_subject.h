#pragma once

#include <future>
#include <memory>
#include <stop_token>

#include "harness/search/roles.h"

namespace refute {

// The user's program as the subject.
class ProgramSubject : public Subject {
 public:
  // The request's variant says what is searched with: the judge's build, the sanitized one, or for
  // quick runs the instrumented one, which gets the shared descriptor.
  explicit ProgramSubject(BuildRequest request, int shared_descriptor = -1);
  ~ProgramSubject() override;

  // Starts on the sanitized build that explain() wants, so that a spare core has it ready.
  void prepare_explanation();
  void compile();

  void run(Trial& trial, Care care) override;
  int cases_per_second() const override { return program_->cases_per_second(); }
  void distrust_runner(std::string_view reason) override { program_->distrust_runner(reason); }
  std::vector<std::string> explain(const Trial& failure) override;

  const Program& program() const { return *program_; }
  const BuildRequest& request() const { return request_; }

 private:
  BuildRequest in_variant(Variant variant) const;
  bool is_native() const;
  std::optional<std::string> sanitizer_note(const Trial& failure);

  BuildRequest request_;
  int shared_descriptor_;
  std::unique_ptr<Program> program_;
  std::unique_ptr<Program> judges_build_;  // Only beside a sanitized one, to judge time and memory.
  std::stop_source unwanted_;
  std::shared_future<Executable> sanitized_;
};

}  // namespace refute
