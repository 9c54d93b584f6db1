#include "cli/fixing.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/notice.h"
#include "engine/fix/search.h"
#include "report/console.h"
#include "report/views.h"

namespace refute::cli {
namespace {

// Under its own name, which Java needs.
void save_fix(const fs::path& folder, const fs::path& program, Fix& fix) {
  const fs::path path = folder / "fixed" / program.filename();
  fs::create_directories(path.parent_path());
  write_file_atomically(path, fix.bytes);
  fix.path = path;
}

void apply_fix(const fs::path& program, const std::string& tested, const Fix& fix) {
  if (read_file(program) != tested) {
    throw UsageError(fmt::format("{} has changed since it was tested, so the edit is not applied",
                                 shown_path(program)));
  }
  const fs::path copy = unused_name(program.string() + ".orig");
  try {
    write_file_atomically(copy, tested);
    write_file(program, fix.bytes);  // In place, which keeps links and permissions.
  } catch (const std::system_error& error) {
    throw UsageError(fmt::format("cannot apply the edit: {}", error.what()));
  }
  tell(fmt::format("the edit is now in {}; the old file is {}", shown_path(program),
                   shown_path(copy)));
}

}  // namespace

void fix_first_failure(Pipeline& pipeline, const SearchPlan& plan, const Arguments& arguments,
                       Reporter& reporter) {
  Failure& failure = pipeline.summary().failures.front();
  if (const auto obstacle =
          obstacle_to_fixing(pipeline.tester().problem, pipeline.setup(), &failure)) {
    throw UsageError(*obstacle);
  }
  const fs::path program = pipeline.setup().path;
  Repair& repair = failure.repair.emplace(refute::fix::find_repair(
      pipeline, failure, {arguments.fix_seconds, plan.campaign_seed.value_or(0), plan.jobs}));
  const auto saving = [&](const auto& save) {
    try {
      if (!failure.path.empty()) {
        save();
      }
    } catch (const std::system_error& error) {
      notice(fmt::format("the result is not saved: {}", error.what()));
    }
  };
  if (repair.fix) {
    saving([&] { save_fix(failure.path, program, *repair.fix); });
  }
  reporter.print_unless_json(render_repair(failure, output_style()) + "\n");
  if (repair.fix && arguments.applies_fix) {
    apply_fix(program, pipeline.tester().program.contents(), *repair.fix);
  }
  saving([&] {
    refute::fix::add_steps(pipeline, failure, repair);
    write_file_atomically(fs::path(failure.path) / "report.html",
                          reporter.page_of(pipeline.tester().problem, failure));
  });
}

}  // namespace refute::cli
