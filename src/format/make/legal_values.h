#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "format/instance.h"
#include "format/key_set.h"
#include "format/make/choices.h"

namespace refute::format {

// Puts values into the row that is being built. It enforces the rules that a range cannot express:
// `!=`, `%`, sets, primes, that rows or edges differ, and that a value has come before.
class LegalValues {
 public:
  LegalValues(const Format& format, Instance& instance, Solver& solver)
      : format_(format),
        instance_(instance),
        solver_(solver),
        taken_(format.scopes.size()),
        scanned_(format.variables.size()) {}

  void start_span(int scope, int rows, const Choices& choices);
  // True if the scope's rows have to be compared with the earlier ones.
  bool tracks(int scope) const { return !taken_[scope].empty() || !recallable_.empty(); }
  // Later rows have to differ from this one.
  void keep_row(int scope, int row);

  void set(int variable, int row, Wide value);
  bool set_if_legal(int variable, int row, Wide value);
  // Takes the legal value that is nearest to the wanted one. False if it finds none.
  bool set_near(int variable, int row, Wide wanted);
  // With `may_mend`, a character that breaks a rule is replaced.
  bool set_text(int variable, int row, std::string text, bool may_mend);

  // Where the rule that failed last stands in the source.
  std::size_t obstacle() const;
  std::size_t tries() const { return tries_; }
  // Far more repeats were hit than rows were made, as in a grid that is nearly full.
  bool has_many_collisions() const { return repeats_ > 1'000'000 + 8 * kept_rows_; }
  // This bounds the time that an input takes to make, by a count that is the same on any machine.
  bool is_out_of_effort() const {
    return format_.version > 1 && tries_ > 100'000 + 50 * kept_rows_;
  }

 private:
  bool set_next_free(int variable, int row, Range range);
  bool set_recalled(int variable, int row, Wide wanted);
  void mend_text(int variable, int row);
  bool try_value(int variable, int row, Wide value);
  bool is_new_row(int scope, int row);
  std::vector<Wide> values_with_remainder(const Expr& rule, int variable, Wide value) const;
  // The nearest value that the failed rule allows, if that is easy to tell. Otherwise `value`.
  Wide suggested_value(int variable, Wide value, Range range) const;
  std::optional<std::uint64_t> key_of(const Property& property, int row) const;

  const Format& format_;
  Instance& instance_;
  Solver& solver_;
  std::vector<std::map<const Property*, KeySet>> taken_;  // By scope: the keys of its rows so far.
  std::vector<Wide> scanned_;                             // By variable.
  std::map<int, std::set<Wide>> recallable_;              // By variable, for `y in earlier x`.
  std::size_t tries_ = 0;
  std::size_t repeats_ = 0;
  std::size_t kept_rows_ = 0;
  const Property* repeated_ = nullptr;
};

// A text that matches the variable's pattern. Its length and its counts are within the solver's
// ranges, where that can be done.
std::optional<std::string> make_text(const Format& format, int variable, const Solver& solver,
                                     Choices& choices);

}  // namespace refute::format
