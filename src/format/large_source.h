#pragma once

#include <unordered_set>

#include "format/format_generator.h"
#include "format/make/themes.h"

namespace refute::format {

// One input at the limits for each theme that suits the format, then mixed ones for as long as they
// are new. If it is to vary the sizes, inputs of any magnitude come between those.
class LargeSource : public CaseSource {
 public:
  LargeSource(FormatGenerator& generator, std::uint64_t campaign_seed, std::int64_t max_size,
              bool varies_sizes);

  std::optional<TestCase> case_at(std::uint64_t index) override;
  // These three are for the latest case.
  std::optional<std::string> seed_at(std::uint64_t index, std::string_view input) override;
  std::string style_at(std::uint64_t index) override;
  void on_result(std::uint64_t index, const Run& run) override;
  bool is_sequential() const override { return true; }

 private:
  Recipe recipe_at(std::uint64_t index, int repeats) const;
  Recipe of_any_size(std::uint64_t number) const;

  FormatGenerator& generator_;
  std::vector<const Theme*> themes_;
  std::uint64_t first_number_;
  std::int64_t max_size_;
  bool varies_sizes_;
  Recipe latest_;
  Peaks latest_peaks_;
  std::unordered_set<std::size_t> seen_;
};

}  // namespace refute::format
