#include "cli/reporting.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/interrupt.h"
#include "base/text.h"
#include "report/console.h"
#include "report/junit.h"

namespace refute::cli {
namespace {

// The input may be too long for a terminal, and it is all that the user has to go on.
void save_jury_input(const fs::path& out, const JuryError& error) {
  const fs::path path = out / fmt::format("jury-{:.6}.in", fingerprint(error.input()));
  try {
    fs::create_directories(out);
    write_file_atomically(path, error.input());
    tell("the input is saved as " + path.string());
  } catch (const std::system_error& not_saved) {
    tell(not_saved.what());
  }
}

// "a.txt: line 2, column 5: ..." becomes "a.txt:2:5: ...". JSON keeps the words.
std::string in_compilers_form(const std::string& message) {
  constexpr std::string_view marker = ": line ";
  const std::size_t start = message.find(marker);
  const std::size_t end = message.find(": ", start + 1);
  if (start == std::string::npos || end == std::string::npos ||
      message.starts_with("standard input")) {
    return message;
  }
  const std::string place = message.substr(start + marker.size(), end - start - marker.size());
  return fmt::format("{}:{}{}", message.substr(0, start), replaced(place, ", column ", ":"),
                     message.substr(end));
}

ExitCode exit_code_of(const std::vector<Summary>& summaries) {
  if (interrupted()) {
    return exit_interrupted;
  }
  if (std::ranges::any_of(summaries, [](const auto& summary) {
        return !summary.failures.empty() || summary.surprises() > 0;
      })) {
    return exit_counterexample;
  }
  if (std::ranges::count(summaries, 0U, &Summary::cases) > 0) {
    complain("no case was compared");
    return exit_broken;
  }
  return exit_ok;
}

}  // namespace

ExitCode with_reporter(const Arguments& arguments, const std::function<void(Reporter&)>& searches) {
  Reporter reporter(arguments.json);
  const auto finish_junit = [&](std::string_view error) {
    if (!arguments.junit.empty()) {
      std::vector<JunitSuite> suites;
      std::ranges::transform(reporter.summaries(), std::back_inserter(suites), junit_suite);
      write_junit(arguments.junit, suites, error);
    }
  };
  start_junit(arguments.junit);
  catch_interrupts();
  try {
    searches(reporter);
    for (const Summary& summary : reporter.summaries()) {
      if (summary.later_error) {
        std::rethrow_exception(summary.later_error);
      }
    }
  } catch (const JuryError& error) {
    complain_of_jury(error);
    if (!error.input().empty()) {
      save_jury_input(arguments.out, error);
    }
    finish_junit(error.what());
    return exit_broken;
  } catch (const std::exception& error) {
    finish_junit(error.what());
    throw;
  }
  finish_junit("");
  return exit_code_of(reporter.summaries());
}

ExitCode with_errors_reported(const std::function<ExitCode()>& command) {
  try {
    return command();
  } catch (const Interrupted&) {
    if (!is_run_abandoned()) {
      tell("interrupted");
    }
    return exit_interrupted;
  } catch (const InputError& error) {
    complain(in_compilers_form(error.what()));
    return exit_usage;
  } catch (const UsageError& error) {
    complain(error.what());
    return exit_usage;
  } catch (const JuryError& error) {
    complain_of_jury(error);
    return exit_broken;
  } catch (const std::exception& error) {
    complain(error.what());
    return exit_broken;
  }
}

}  // namespace refute::cli
