#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "engine/search.h"
#include "engine/summary.h"
#include "problems/load.h"
#include "problems/problem.h"

namespace refute {

// Is told what the pipeline does. The engine itself prints nothing.
class Observer {
 public:
  virtual ~Observer() = default;

  // A step that may take a while has begun, such as "compiling my.cpp".
  virtual void on_step(std::string_view /*words*/) {}
  // Several times a second during a search.
  virtual void on_progress(const Problem& /*problem*/, std::uint64_t /*cases*/,
                           double /*seconds*/) {}

  // For `refute judge`: after each case of the test set, and after the last.
  virtual void on_judged(const std::vector<JudgedCase>& /*so_far*/) {}
  virtual void on_all_judged(const std::vector<JudgedCase>& /*tests*/) {}

  // A failure has its last input. What follows may wait for a compiler. It can be told twice.
  virtual void on_counterexample(const Failure& /*failure*/) {}
  // The reference has turned out to be wrong on that input.
  virtual void on_withdrawn(std::string_view /*reason*/) {}
  // The page that is saved with a failure.
  virtual std::string page_of(const Problem& /*problem*/, const Failure& /*failure*/) { return ""; }
  virtual void on_not_saved(const Failure& /*failure*/, std::string_view /*reason*/) {}
  // A failure has been through every step.
  virtual void on_failure(const Problem& /*problem*/, const Failure& /*failure*/) {}
};

struct PipelineOptions {
  fs::path out;  // Where failures are saved. If it is empty, they are neither saved nor explained.
  double shrink_seconds = 5;
  bool keep_going = false;  // Collects distinct failures instead of stopping at the first.
  bool offers_fix = true;
  bool has_spare_core = false;  // Starts the build with sanitizers before a failure needs it.
  // Only run_campaign() reads these two.
  bool tries_saved = true;
  bool tries_large = true;
  ProgramOptions program;
};

// Without what only a compiled program can tell.
Subject subject_of(const Problem& problem, const std::string& program);

// Why `refute fix` cannot work on that program, and on that failure if one is given. Nothing if it
// can.
std::optional<std::string> obstacle_to_fixing(const Problem& problem, const ProgramSetup& setup,
                                              const Failure* failure = nullptr);

// Tests one program on one problem: search, confirm, shrink, explain, save, report. Every command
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
  // The same for one case, in fresh processes.
  void run_one(const TestCase& test, const std::optional<std::string>& seed = {});

  // The schedule of `stress`: the source's samples; the inputs of saved failures; its other cases,
  // in turns with variations and large inputs; and inputs just outside a draft. Returns the plan
  // for the source's cases that it did not get to. It is in campaign.cpp.
  SearchPlan run_campaign(CaseSource& source, SearchPlan plan);

  // The last steps alone, for a confirmed failure, which is saved unless it has a folder. The
  // tester is this pipeline's own, except for a failure outside a draft.
  void shrink_and_report(const Tester& tester, const Failure& found);
  void explain_and_report(const Tester& tester, Failure failure);

  // False once enough failures are known, or on Ctrl-C.
  bool goes_on() const;
  const Tester& tester() const { return tester_; }
  const ProgramSetup& setup() const { return setup_; }
  const PipelineOptions& options() const { return options_; }
  Observer& observer() { return observer_; }
  Summary& summary() { return summary_; }

  // The last call. Throws JuryError if every output was empty, since such a pass proves nothing.
  Summary finish();

 private:
  // The parts of run_campaign().
  void run_saved_inputs();
  void search_near_samples(const Problem& tightened, const SearchPlan& plan);
  void search_in_turns(Search& small, double until_seconds);
  void search_in_other_builds(SearchPlan plan, double seconds_left);
  void alternate(Search& small, Search& varied, Search& large, double until_seconds);
  bool should_hold_back(const Failure& found, const Search& search) const;
  void require_answers(CaseSource& source, const Search& small);
  void search_outside_draft(const Problem& loosened, const SearchPlan& plan);

  void compile();
  // Searches until the turn ends, and takes each failure through shrink_and_report().
  void search_and_report(Search& search, const Turn& turn);
  void search_to_end(Search& search);
  std::optional<Failure> search_with_progress(Search& search);
  // These two add to the summary. Only the numbered cases get the second.
  void add_observations(const Search& search);
  void add_cases(const Search& search);
  // A reference may be wrong on an input whose answer was optional, and later inputs as large are
  // then only run. On any other input that is a JuryError.
  bool blames_reference(const Tester& tester, Failure& found);
  // The shrunk failure or else the original, whichever the reference answers without a fault.
  std::optional<Failure> with_reference_cleared(const Tester& tester, Failure found,
                                                Failure shrunk);
  void save(const Problem& problem, Failure& failure);
  void announce(Verdict verdict, std::string_view step);

  const Problem& problem_;
  ProgramSetup setup_;
  std::unique_ptr<Program> program_;
  Tester tester_;
  PipelineOptions options_;
  Observer& observer_;
  Summary summary_;
  // It is reported only if the rest of the campaign finds nothing better.
  std::optional<Failure> held_;
  bool holds_back_ = false;
};

}  // namespace refute
