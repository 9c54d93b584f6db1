#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <string>
#include <string_view>

#include "problems/problem_files.h"
#include "runner/runner.h"

namespace refute {

enum class JuryRole : std::uint8_t { reference, generator, validator, checker, interactor };

// One of the programs that define a user's problem. Whatever goes wrong with it is confirmed in a
// fresh process, and then thrown as a JuryError.
class JuryProgram {
 public:
  JuryProgram(JuryRole role, const fs::path& path, const ProblemFiles& files);

  // Runs it. A fast run whose result is not usable is repeated in a fresh process.
  ProcessResult ask(const Request& request, RunMode mode,
                    const std::function<bool(const ProcessResult&)>& is_usable);
  // Its standard output, from a run that ends normally.
  std::string output(const Request& request, RunMode mode);

  const std::string& name() const { return name_; }  // "the reference brute.cpp"
  // Compiles it on first use.
  Runner& runner() const { return *runner_.get(); }

 protected:
  std::string complaint(const Request& request, const ProcessResult& result) const;
  BuildRequest build_request() const { return request_(); }

 private:
  JuryRole role_;
  std::string name_;
  std::function<BuildRequest()> request_;
  std::shared_future<std::unique_ptr<Runner>> runner_;
};

// The first line of what a validator or a checker said, cut short.
std::string first_line(std::string_view text);

}  // namespace refute
