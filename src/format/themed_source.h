#pragma once

#include <unordered_set>

#include "format/format_inputs.h"
#include "format/make/themes.h"

namespace refute::format {

// The largest inputs: one for each theme that suits the format, then mixed ones for as long as they
// are new.
class ThemedSource : public CaseSource {
 public:
  ThemedSource(FormatInputs& inputs, const Format& format, std::uint64_t campaign_seed,
               std::int64_t max_size);

  std::optional<TestCase> case_at(std::uint64_t index) override;
  // Both are for the latest case.
  std::optional<std::string> seed_at(std::uint64_t index, std::string_view input) override;
  std::string style_at(std::uint64_t index) override;
  bool is_sequential() const override { return true; }

 private:
  FormatInputs& inputs_;
  std::vector<const Theme*> themes_;
  std::uint64_t first_number_;
  std::int64_t size_;
  Recipe latest_;
  std::unordered_set<std::size_t> seen_;
};

}  // namespace refute::format
