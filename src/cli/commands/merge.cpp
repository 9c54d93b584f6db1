#include <algorithm>

#include "cli/commands/commands.h"
#include "report/console.h"
#include "report/merged.h"

namespace refute::cli {

ExitCode merge(const Arguments& arguments) {
  start_junit(arguments.junit);
  const std::vector<MergedSummary> totals =
      merge_files(arguments.files.empty() ? Words{"-"} : arguments.files);
  for (const MergedSummary& total : totals) {
    if (arguments.json) {
      print_json(total.json());
    } else {
      print(total.text());
    }
  }
  std::vector<JunitSuite> suites;
  std::ranges::transform(totals, std::back_inserter(suites), &MergedSummary::junit);
  write_junit(arguments.junit, suites, totals.empty() ? "no shard reported" : "");
  if (std::ranges::any_of(totals, &MergedSummary::has_failures)) {
    return exit_counterexample;
  }
  if (totals.empty() || !std::ranges::all_of(totals, &MergedSummary::is_complete)) {
    complain("no failure is reported, but shards or cases are missing");
    return exit_broken;
  }
  return exit_ok;
}

}  // namespace refute::cli
