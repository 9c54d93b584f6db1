#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "format/format_generator.h"
#include "problems/generator.h"
#include "problems/problem.h"
#include "problems/validator.h"

namespace refute {

// The cases of a user's problem: its fixed ones, then what its generator programs print in turn, or
// else what its format gives. Its sources throw JuryError for an input that the validator rejects.
class OwnProblemGenerator : public InputGenerator {
 public:
  OwnProblemGenerator(ProblemFiles files, Oracle oracle,
                      std::shared_ptr<OwnProblemValidator> validator);

  std::unique_ptr<CaseSource> campaign(std::uint64_t campaign_seed,
                                       std::string_view profile) override;
  SeededInput generate_one(std::uint64_t number, std::string_view profile) override;
  TestSet test_set() override;
  std::unique_ptr<CaseSource> cases_at_limits(std::uint64_t campaign_seed,
                                              std::int64_t max_size) override;
  std::span<const SeededInput> examples() override;
  bool is_current(std::string_view seed) override;

  // Independent tasks that compile its programs and find out how each generator uses its seed.
  std::vector<std::function<void()>> preparations();
  TestCase fixed_case(std::size_t index);
  // From one of the generator programs; nothing if there is none.
  std::optional<std::string> random_input(Random& random);
  // Null without a format, or if a generator program may follow rules that the format does not
  // state.
  const std::shared_ptr<format::FormatGenerator>& from_format() const { return from_format_; }

 private:
  class ProgramSource;
  class FixedCasesFirst;

  SharedText checked_output(Generator& generator, std::uint64_t number);

  ProblemFiles files_;
  Oracle oracle_;
  std::shared_ptr<OwnProblemValidator> validator_;
  std::shared_ptr<format::FormatGenerator> from_format_;
  std::deque<Generator> generators_;
  std::map<fs::path, JuryProgram> printers_;  // The programs that print fixed cases.
  std::optional<std::vector<SeededInput>> examples_;
};

}  // namespace refute
