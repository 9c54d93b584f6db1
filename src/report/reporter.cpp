#include "report/reporter.h"

#include <fmt/format.h>

#include "base/interrupt.h"
#include "base/text.h"
#include "report/console.h"
#include "report/failure_view.h"
#include "report/json.h"
#include "report/page.h"
#include "report/submissions_view.h"
#include "report/summary_view.h"

namespace refute {
namespace {

std::optional<Trace> trace_of(const Problem& problem, const Failure& failure) {
  return problem.trace ? std::optional(problem.trace(failure.shrunk.input)) : std::nullopt;
}

}  // namespace

void Reporter::on_step(std::string_view words) {
  show_status(words);
}

void Reporter::on_progress(const Problem& problem, std::uint64_t cases, double seconds) {
  show_status((problem.title.empty() ? "" : problem.title + ": ") + pace_words(cases, seconds));
}

void Reporter::on_judged(const JudgedCase& test) {
  if (judged_.empty()) {
    say(render_table_header(output_style()));
  }
  judged_.push_back(test);
  say(render_table_row(std::to_string(judged_.size()), test, output_style()));
}

void Reporter::on_all_judged() {
  if (!judged_.empty()) {
    say(render_table_total(std::exchange(judged_, {}), output_style()));
  }
}

std::string Reporter::page_of(const Problem& problem, const Failure& failure) {
  const std::optional<Trace> trace = trace_of(problem, failure);
  return render_report_page(failure, trace ? &*trace : nullptr);
}

void Reporter::on_not_saved(const Failure& failure, std::string_view reason) {
  complain(fmt::format("the failure is not saved: {}", reason));
  // The report crops a large input, and without a seed this is the only copy.
  if (!failure.seed) {
    say(fmt::format("The whole failing input:\n{}\n", printable_lines(failure.shrunk.input)));
  }
}

void Reporter::on_failure(const Problem& problem, const Failure& failure) {
  if (!as_json_) {
    const std::optional<Trace> trace = trace_of(problem, failure);
    print(render_failure(failure, trace ? &*trace : nullptr, output_style()) + "\n");
  }
}

void Reporter::conclude(Summary summary) {
  if (is_run_abandoned() && summary.failures.empty()) {
    return;
  }
  say(summary.submissions.empty() ? render_summary(summary, output_style())
                                  : render_submissions(summary, output_style()));
  if (as_json_) {
    print_json_summary(summary);
  }
  if (summary.interrupted && !is_run_abandoned()) {
    tell(summary.resume_command.empty()
             ? "interrupted"
             : "interrupted; to go on from here:\n" + summary.resume_command);
  }
  summaries_.push_back(std::move(summary));
}

void Reporter::say(std::string_view text) const {
  print(as_json_ ? "" : text);
}

}  // namespace refute
