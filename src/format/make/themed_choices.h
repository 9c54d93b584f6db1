#pragma once

#include <map>

#include "format/make/random_choices.h"
#include "format/make/themes.h"

namespace refute::format {

// Makes every size as large as it may be, up to `size`, and fills the input as a theme says. Where
// a rule is in the theme's way, it falls back on random choices.
class ThemedChoices : public RandomChoices {
 public:
  ThemedChoices(const Format& format, const Theme& theme, std::int64_t size, Random& random);

  void start_span(int scope, int rows, Solver& solver) override;
  Wide number(int variable, Range range) override;
  char symbol(int variable, std::size_t place, std::string_view symbols) override;
  bool gives_up_on_collisions() const override { return true; }

 private:
  std::vector<std::int64_t> values_for(int variable, Range range, int rows,
                                       bool are_distinct) override;
  std::vector<Edge> edges_for(const GraphRequest& request, int last_end) override;

  void mix_styles();
  void plan_pair(const Pair& pair, int rows);
  Wide themed_size(int variable, Range range) const;
  // For an index on its own, such as where a search starts. Nothing if the theme does not care.
  std::optional<Wide> end_for(int variable, Range range) const;
  Range within_size(Range range) const;

  const Format& format_;
  Roles roles_;
  Theme theme_;
  Wide size_;
  Random& random_;
  const Solver* solver_ = nullptr;
  // By variable.
  std::vector<Values> values_;
  std::vector<Letters> letters_;
  std::vector<int> shortfalls_;                        // How far a size stays below its limit.
  std::vector<Wide> lengths_;                          // Of the text that is being made.
  std::map<int, std::vector<std::int64_t>> prepared_;  // Columns that go with other columns.
  // By scope.
  std::vector<int> rows_;
  std::vector<Wide> rows_in_all_;  // If every span were as long as the current one.
};

}  // namespace refute::format
