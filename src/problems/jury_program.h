#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "problems/problem_files.h"
#include "runner/runner.h"

namespace refute {

enum class JuryRole : std::uint8_t {
  reference,
  generator,
  validator,
  checker,
  interactor,
  legalizer
};

inline constexpr int kattis_accepted = 42;
inline constexpr const char* kattis_message_file = "judgemessage.txt";

// What a checker or an interactor has decided.
enum class Ruling : std::uint8_t { accepted, rejected, failed };

// One of the programs that define a user's problem. Whatever goes wrong with it is confirmed in a
// fresh process, and then thrown as a JuryError.
class JuryProgram {
 public:
  JuryProgram(JuryRole role, fs::path source, ProblemFiles problem);
  JuryProgram(JuryProgram&&) = delete;

  // Runs it. A fast run whose result is not usable is repeated in a fresh process.
  ProcessResult ask(const Request& request, RunMode mode,
                    const std::function<bool(const ProcessResult&)>& is_usable);
  // Its standard output, from a run that ends normally.
  std::string output(const Request& request, RunMode mode);

  const std::string& name() const { return name_; }  // "the reference brute.cpp"
  void prepare() const { runner(); }
  // Compiles it on first use.
  Runner& runner() const { return *runner_.get(); }

 protected:
  const fs::path& path() const { return path_; }
  const ProblemFiles& files() const { return files_; }
  BuildRequest build_request() const;
  std::string complaint(const Request& request, const ProcessResult& result) const;

  // For a checker or an interactor, in testlib's convention or in Kattis's.
  Ruling ruling_in(const ProcessResult& result) const;
  std::string reason_in(const ProcessResult& result) const;  // One line, which may be empty.
  std::string usage() const;  // How it is run, and how it should answer.

 private:
  Executable compile() const;

  JuryRole role_;
  fs::path path_;
  ProblemFiles files_;
  std::string name_;
  std::shared_future<std::unique_ptr<Runner>> runner_;
};

// The first line of what a validator or a checker said, cut short.
std::string first_line(std::string_view text);

// From testlib's "points 0.5 message", which ruling_in() takes for a rejection.
std::optional<long double> points_in(const ProcessResult& result);
// The same as it is printed, which is no number after quitpi(). Empty if there are no points.
std::string_view score_in(const ProcessResult& result);

}  // namespace refute
