#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "format/claims/claims.h"
#include "format/edit/editor.h"
#include "format/instance.h"

namespace refute::format::claim {

// The values that play one part in a format, and what the examples show about them.
struct Column {
  enum class Kind : std::uint8_t {
    number,
    letters,  // A string, or a row of a grid.
    name,     // A keyword, or something with an inner syntax such as "12:30".
  };

  // One, or else those that stand at one place in the alternatives of a line.
  std::vector<int> variables;
  int scope = 0;
  int test_scope = 0;  // The whole input or a repeat of several lines, within which it is compared.
  int first_of_block = 0;  // The first variable of its line or its repeat.
  Key key;

  Kind kind = Kind::number;
  Vocabulary seen;
  std::string alphabet;
  bool is_symbolic = false;  // The same few values recur.
  bool is_plain = false;     // A number that is no size or index, so no cut changes it.
  bool may_index = true;  // Claims about indices are the slowest, so huge values are spared them.

  bool is_scalar() const { return scope == test_scope; }
};

// What a generator's outputs all have in common. Without a validator, an edit counts as legal if it
// has that too. The format language cannot state most of it.
class Promises {
 public:
  // The examples are all of one format, and there is at least one.
  explicit Promises(std::span<const Instance> examples);

  // All but at most `tolerance` of them.
  bool are_kept_by(const Instance& instance, int tolerance = 0);
  // By variable: the values that an edit may use.
  std::vector<Vocabulary> vocabularies() const;

 private:
  const Format& format_;
  std::vector<Column> columns_;
  Claims claims_;
};

// For a draft, whose rules may allow too much. Shrinking keeps all that the samples and the failing
// input have in common. A mutant may break `tolerance` of the samples' promises, or without it any.
std::shared_ptr<InputEditor> cautious_editor(const std::shared_ptr<const Format>& format,
                                             const std::vector<SharedText>& samples,
                                             std::optional<int> tolerance);

// Puts every claim to one input.
void inspect(const Instance& instance, std::span<const Column> columns, Claims& claims);

}  // namespace refute::format::claim
