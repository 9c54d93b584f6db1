#pragma once

#include <memory>

#include "engine/observer.h"
#include "engine/search.h"
#include "problems/load.h"

namespace refute {

struct PipelineOptions {
  fs::path out;  // Where failures are saved.
  double shrink_seconds = 5;
  bool keep_going = false;  // Collects distinct failures instead of stopping at the first.
  bool tries_saved = true;  // These two are for a campaign.
  bool tries_large = true;
  ProgramOptions program;
};

// Tests one program on one problem: search, confirm, triage, shrink, explain, save. Every command
// that looks for a failure uses it, each with its own source of cases and its own plan.
class Pipeline {
 public:
  // Compiles the program and the jury's programs.
  Pipeline(const Problem& problem, const ProgramSetup& setup, const PipelineOptions& options,
           Observer& observer);
  // The same, for a program that the caller has made. The setup is only for reports and saving.
  Pipeline(const Problem& problem, ProgramSetup setup, std::unique_ptr<Program> program,
           PipelineOptions options, Observer& observer);

  // Takes the source's cases through all the steps, unless enough failures are known already.
  void run(CaseSource& source, const SearchPlan& plan);

  // The schedule of `stress`: the source's samples; the inputs of saved failures; its other cases,
  // in turns with the problem's large ones; and inputs just outside a draft. Returns the plan for
  // the source's cases that it did not get to.
  SearchPlan run_campaign(CaseSource& source, const SearchPlan& plan);

  // The last steps alone, for a failure that is shrunk already. It is saved unless it has a folder.
  void explain_and_save(Failure failure) { explain_and_save(tester_, std::move(failure)); }

  // False once enough failures are known, or on Ctrl-C.
  bool goes_on() const;
  const Tester& tester() const { return tester_; }
  Summary& summary() { return summary_; }

  // Completes the summary and hands it over.
  Summary finish();

 private:
  void compile();
  void run_saved_inputs();
  void take_turns(Search& small, double until_seconds);
  void alternate(Search& small, Search& large, double until_seconds);
  void search_outside_draft(const Problem& loosened, const SearchPlan& plan);
  void take_turn(Search& search, const Turn& turn);
  void count(const Search& search);

  std::optional<Failure> next_failure(Search& search);
  // False if it is the reference's fault.
  bool blames_program(const Tester& tester, const Failure& found);
  void shrink_explain_and_save(const Tester& tester, const Failure& found);
  void explain_and_save(const Tester& tester, Failure failure);
  void announce(Verdict verdict, std::string_view step);

  const Problem& problem_;
  ProgramSetup setup_;
  std::unique_ptr<Program> program_;
  Tester tester_;
  PipelineOptions options_;
  Observer& observer_;
  Summary summary_;
  // An access out of bounds waits here, since a wrong answer would tell the user more.
  std::optional<Failure> held_overrun_;
  bool holds_overruns_ = false;
};

}  // namespace refute
