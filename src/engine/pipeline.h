#pragma once

#include <memory>

#include "engine/observer.h"
#include "engine/search.h"
#include "problems/load.h"

namespace refute {

struct PipelineOptions {
  fs::path out;                          // Where failures are saved.
  std::optional<double> shrink_seconds;  // As the user gave it.
  bool keep_going = false;  // Collects distinct failures instead of stopping at the first.
  ProgramOptions program;
};

// Tests one program on one problem: search, confirm, shrink, explain, save. Every command that
// looks for a failure uses it, each with its own source of cases and its own plan.
class Pipeline {
 public:
  // Compiles the program and the jury's programs.
  Pipeline(const Problem& problem, const ProgramSetup& setup, const PipelineOptions& options,
           Observer& observer);
  // The same, for a program that the caller has made. The setup is only for reports and saving.
  Pipeline(const Problem& problem, ProgramSetup setup, std::unique_ptr<Program> program,
           PipelineOptions options, Observer& observer);

  // Takes the source's cases through all the steps, unless enough failures are known already.
  // Returns the plan for the cases that it did not get to.
  SearchPlan run(CaseSource& source, const SearchPlan& plan);

  // The two halves of that, for searches that take turns. `on_doubt` hears of a wrong answer that
  // was dropped because the reference is not to be trusted with so large an input.
  void take_turn(Search& search, const Turn& turn, const std::function<void()>& on_doubt = {});
  void count(const Search& search);
  // False once enough failures are known, or on Ctrl-C.
  bool goes_on() const;

  // The same as run(), for the inputs of this problem's saved failures, which are likely to fail
  // again.
  void run_saved_inputs();

  // The last steps alone, for a failure that is shrunk already. It is saved unless it has a folder.
  void explain_and_save(Failure failure);

  const Tester& tester() const { return tester_; }
  Summary& summary() { return summary_; }

  // Completes the summary and hands it over.
  Summary finish();

 private:
  void compile();
  bool wants_more_failures() const;
  void announce(Verdict verdict, std::string_view step);
  // False if a failure on a large input is known already, or turns out to be none.
  bool stands(const Failure& large, const std::function<void()>& on_doubt);
  std::optional<Failure> next_failure(Search& search);
  void shrink_explain_and_save(const Failure& found);
  void save(Failure& failure);

  const Problem& problem_;
  ProgramSetup setup_;
  std::unique_ptr<Program> program_;
  Tester tester_;
  PipelineOptions options_;
  Observer& observer_;
  Summary summary_;
};

}  // namespace refute
