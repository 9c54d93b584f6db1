#include <fmt/format.h>

#include <map>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/doorway.h"
#include "problems/layouts/companion.h"
#include "report/console.h"
#include "report/json.h"

namespace refute::cli {
namespace {

std::string next_step(const CompanionProblem& problem, const InboxEntry& filed) {
  if (!filed.is_new) {
    return "It was there already, and is left as it is.";
  }
  if (problem.is_interactive) {
    return "It is interactive: write input.format for the hidden input, and an interactor.py.";
  }
  return filed.has_draft ? "Put the statement's limits in its input.format."
                         : "No format could be drafted: write an input.format.";
}

void announce_problem(const CompanionProblem& problem, const InboxEntry& filed, bool as_json) {
  const std::string folder = shown_path(filed.folder);
  if (as_json) {
    print_json({{"name", problem.name},
                {"path", folder},
                {"samples", problem.samples.size()},
                {"new", filed.is_new}});
    return;
  }
  print(fmt::format("{}: {}, {:g} s, {} MB\n  {}\n  With my.cpp and brute.py in it: {}\n",
                    printable(folder), counted(problem.samples.size(), "sample"),
                    problem.limits.seconds, problem.limits.memory_mb, next_step(problem, filed),
                    printable(command_line({"stress", fs::path(folder) / "my.cpp"}))));
}

}  // namespace

ExitCode listen(const Arguments& arguments) {
  const fs::path inbox = clean_path(fs::current_path() / arguments.target);
  std::error_code error;
  if (fs::create_directories(inbox, error); error) {
    throw UsageError(fmt::format("cannot make {}: {}", arguments.target, error.message()));
  }
  std::map<std::string, int> arrived;  // By batch.
  catch_interrupts();
  serve({.port = arguments.port,
         .on_open =
             [](int port) {
               tell(
                   fmt::format("listening on 127.0.0.1:{}; open a problem or a contest, and click "
                               "Competitive Companion's plus",
                               port));
             },
         .on_request =
             [&](const std::string& body) {
               const CompanionProblem problem = parse_companion_problem(body);
               announce_problem(problem, save_to_inbox(problem, inbox), arguments.json);
               return !arguments.once || ++arrived[problem.batch] < problem.batch_size;
             }});
  return interrupted() ? exit_interrupted : exit_ok;
}

}  // namespace refute::cli
