#include <fmt/format.h>

#include "base/errors.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "cli/commands/commands.h"
#include "cli/input_file.h"
#include "problems/load.h"
#include "report/console.h"
#include "report/page.h"
#include "report/trace_view.h"

namespace refute::cli {
namespace {

// "A-B", "A-", "-B" or "A". Leaves an end that is not given as it is.
void parse_range(std::string_view option, std::string_view text, int& first, int& last) {
  if (text.empty()) {
    return;
  }
  const std::vector<std::string_view> ends = split_at(text, '-');
  const auto from = ends.front().empty() ? first : parse_number<int>(ends.front());
  const auto to = ends.back().empty() ? last : parse_number<int>(ends.back());
  if (ends.size() > 2 || !from || !to || *from < first || *from > *to) {
    throw UsageError(fmt::format("{} takes a range such as 3-8, counted from {}, not '{}'", option,
                                 first, excerpt(text)));
  }
  first = *from;
  last = *to;
}

}  // namespace

ExitCode trace(const Arguments& arguments) {
  if (find_builtin(arguments.target) == nullptr && fs::is_directory(arguments.target)) {
    throw UsageError("only built-in problems have a trace");
  }
  const Problem problem = load_problem({{.builtin = arguments.target}});
  TraceOptions options{.plain = arguments.plain};
  parse_range("--steps", arguments.steps, options.first_step, options.last_step);
  if (!arguments.rows.empty() || !arguments.columns.empty()) {
    Window& window = options.window.emplace();
    parse_range("--rows", arguments.rows, window.first_row, window.last_row);
    parse_range("--columns", arguments.columns, window.first_column, window.last_column);
  }

  const std::string input = read_input(problem, arguments.file).input;
  const Trace steps = problem.trace(input);
  if (arguments.html.empty()) {
    page(render_trace(steps, options, output_style()));
    return exit_ok;
  }
  write_named_file(arguments.html, render_trace_page(problem.title, input, steps),
                   "<title>refute</title>");
  tell("wrote " + arguments.html);
  return exit_ok;
}

}  // namespace refute::cli
