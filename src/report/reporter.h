#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/pipeline.h"

namespace refute {

// Shows the user what the pipeline does, as text or as JSON.
class Reporter : public Observer {
 public:
  explicit Reporter(bool as_json) : as_json_(as_json) {}

  void on_step(std::string_view words) override;
  void on_progress(const Problem& problem, std::uint64_t cases, double seconds) override;
  void on_judged(const std::vector<JudgedCase>& so_far) override;
  void on_all_judged(const std::vector<JudgedCase>& tests) override;
  void on_counterexample(const Failure& failure) override;
  void on_withdrawn(std::string_view reason) override;
  std::string page_of(const Problem& problem, const Failure& failure) override;
  void on_not_saved(const Failure& failure, std::string_view reason) override;
  void on_failure(const Problem& problem, const Failure& failure) override;

  // Prints the lines that sum up one problem, or its JSON. The summary is kept for the exit code
  // and the JUnit report.
  void conclude(Summary summary);
  const std::vector<Summary>& summaries() const { return summaries_; }

  void print_unless_json(std::string_view text) const;

 private:
  // Of a counterexample whose findings are still to come.
  struct Shown {
    std::optional<SourceLine> line;
  };

  bool as_json_;
  std::optional<Shown> shown_;
  std::vector<Summary> summaries_;
};

}  // namespace refute
