#pragma once

#include <optional>
#include <vector>

#include "engine/fuzz/comparisons.h"
#include "engine/fuzz/libfuzzer.h"
#include "engine/summary.h"
#include "runtime/fuzz_protocol.h"

namespace refute {

// A CoverageMap that refute, the instrumented program and the fuzzing engine all see.
class SharedCoverage {
 public:
  SharedCoverage();
  SharedCoverage(const SharedCoverage&) = delete;
  SharedCoverage& operator=(const SharedCoverage&) = delete;
  ~SharedCoverage();

  int descriptor() const { return file_.get(); }
  const CoverageMap& map() const { return *map_; }

 private:
  MemoryFile file_;
  CoverageMap* map_;
};

// Mutants of the inputs that reached new code. libFuzzer keeps the corpus and chooses from it, in a
// process of its own; runtime/fuzz_protocol.h has the exchange. The inputs have to be able to
// validate.
class GuidedSource : public CaseSource {
 public:
  GuidedSource(const Inputs& inputs, const FuzzPlan& plan, const SharedCoverage& coverage);

  std::optional<TestCase> case_at(std::uint64_t index) override;
  void on_result(std::uint64_t index, const Run& run) override;
  bool is_sequential() const override { return true; }

  // Stores the corpus, and lists the program's lines that neither it nor a failure reached.
  std::optional<std::vector<SourceLine>> unreached_lines(const Program& program,
                                                         const std::vector<Failure>& failures);

 private:
  std::optional<SharedText> next_input();
  SharedText mutant_of(std::string_view input, std::string_view donor);
  void reply(std::string_view input);

  const Inputs& inputs_;
  const SharedCoverage& coverage_;
  fs::path corpus_;
  std::vector<SharedText> seeds_;
  LibFuzzerProcess fuzzer_;
  ComparedValues compared_;
  fuzz::Proposal proposal_{};
  MemoryFile text_;
  MemoryFile log_;
  Pipe replies_;
  Descriptor proposals_;
};

}  // namespace refute
