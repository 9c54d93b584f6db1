#pragma once

#include <string>
#include <vector>

#include "format/instance.h"
#include "format/key_set.h"
#include "format/make/choices.h"

namespace refute::format {

// Puts values into the row that is being built. It enforces the rules that a range cannot express:
// `!=`, `%`, sets, primes, and that rows or edges differ.
class LegalValues {
 public:
  LegalValues(const Format& format, Instance& instance, Solver& solver)
      : format_(format),
        instance_(instance),
        solver_(solver),
        taken_(format.properties.size()),
        scanned_(format.variables.size()) {}

  void start_span(int scope, int rows, const Choices& choices);
  // True if the scope's rows have to be compared with the earlier ones.
  bool tracks(int scope) const;
  // Later rows have to differ from this one.
  void keep_row(int scope, int row);

  void set(int variable, int row, Wide value);
  bool set_if_legal(int variable, int row, Wide value);
  // Takes the legal value that is nearest to the wanted one. False if it finds none.
  bool set_near(int variable, int row, Wide wanted);
  bool set_text(int variable, int row, std::string text);

  // Where the rule that failed last stands in the source.
  std::size_t obstacle() const;
  std::size_t tries() const { return tries_; }
  // Far more values were taken already than rows have been made, as in a grid that is nearly full.
  bool is_crowded() const { return repeats_ > 1'000'000 + 8 * kept_rows_; }
  // This bounds the time that an input takes to make, by a count that is the same on any machine.
  bool is_out_of_effort() const {
    return format_.version > 1 && tries_ > 100'000 + 50 * kept_rows_;
  }

 private:
  struct Taken {
    bool is_tracked = false;
    KeySet keys;
  };

  bool set_next_free(int variable, int row, Range range);
  bool try_value(int variable, int row, Wide value);
  bool is_legal(int variable, int row);
  // Where the failed rule says that the variable should go instead.
  std::optional<Wide> jump(int variable, Wide value, Range range) const;
  std::optional<std::uint64_t> key_of(const Property& property, int row) const;

  const Format& format_;
  Instance& instance_;
  Solver& solver_;
  std::vector<Taken> taken_;   // By property.
  std::vector<Wide> scanned_;  // By variable.
  std::size_t tries_ = 0;
  std::size_t repeats_ = 0;
  std::size_t kept_rows_ = 0;
  const Property* repeated_ = nullptr;
};

}  // namespace refute::format
