#pragma once

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "process/process.h"
#include "tests/support/workspace.h"

namespace refute {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

// The flags, and that reference unless they name one.
inline Words with_reference(const std::string& usual, const Words& flags) {
  return std::ranges::count(flags, "--ref") > 0 ? flags : Words{"--ref", usual} + flags;
}

// Runs the real refute, in the test's folder.
class CommandTest : public WorkspaceTest {
 protected:
  void write_sample(int number, std::string_view input, std::string_view answer) const {
    write(fmt::format("samples/{}.in", number), input);
    write(fmt::format("samples/{}.out", number), answer);
  }

  Command in_folder(const Words& words) const {
    return {Words{"/usr/bin/env", "-C", folder()} + words};
  }

  ProcessResult run(const Words& words, std::string_view input = "") {
    return run_process(runner_, in_folder(words), input,
                       {{.seconds = 250, .memory_mb = 8192, .output_mb = 1024}});
  }

  ProcessResult refute(int expected_code, const Words& arguments, std::string_view input = "") {
    ProcessResult process = run(Words{REFUTE_PROGRAM} + arguments, input);
    EXPECT_EQ(process.code, expected_code)
        << fmt::format("{}\n", fmt::join(arguments, " ")) << process.output << process.errors;
    return process;
  }

  json result(int expected_code, const Words& arguments) {
    return json::parse(refute(expected_code, arguments + Words{"--json"}).output);
  }

  json failure(const Words& arguments) { return result(1, arguments).at("failure"); }

 private:
  Keeper runner_;
};

}  // namespace refute
