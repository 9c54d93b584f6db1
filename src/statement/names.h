#pragma once

// Gives a layout's values their names in the format, and writes formulas with those.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "statement/layout.h"

namespace refute::statement {

struct Value {
  std::string name;
  Field field;
  int line = 0;
  int depth = 0;             // How many repeats and arrays hold it.
  bool is_repeated = false;  // Within one test.
  bool is_size = false;
  Formula rows;  // The count of the repeat that holds its line.

  bool is_many() const { return is_repeated || field.is_array(); }
  // As the statement would refer to it.
  Formula symbol() const;
};

class Names {
 public:
  explicit Names(Layout layout);

  const std::vector<Value>& values() const { return values_; }
  bool has_tests() const { return has_tests_; }
  // The first words of the forms of a line, as a rule would write them.
  const Words& kinds() const { return kinds_; }
  // In the format language. Nothing if a size uses a name that the layout lacks.
  std::optional<std::string> source();

  // Of several values with one name, the latest that the prose has brought in by then is meant.
  // At 0, all are.
  void set_position(int match) { position_ = match; }
  // The symbol then stands for the length of that text.
  void add_length(const Symbol& symbol, const Value& text);

  struct Reference {
    const Value* value = nullptr;
    std::vector<Formula> subscripts;  // Those that pick an element.
  };
  Reference find(const Symbol& symbol) const;
  // Null unless the formula is the name of one.
  const Value* value_of(const Formula& formula) const;
  // As a_1 and a_{i,i} do, and a_i does not.
  bool picks_element(const Formula& formula) const;
  // x_1 and x_2 for x_i, if the layout has those, or else the values that share a name.
  std::vector<Symbol> family_of(const Symbol& symbol) const;
  // A letter that names no value.
  bool is_index(const Formula& formula) const;
  // Such a letter, if it stands for no length or counter either.
  bool is_free_index(const Formula& formula);

  enum class Subscripts : std::uint8_t { dropped, kept };
  // Nothing if the formula has an unknown name or sign.
  std::optional<std::string> text_of(const Formula& formula, Subscripts subscripts);

 private:
  void declare(Layout& lines, const Value& around);
  // Gives its name. The value has what the repeats around it say.
  std::string add_value(const Field& field, Value value, bool is_alternative);
  std::vector<const Value*> with_base(std::string_view base) const;
  std::optional<std::string> name_text(const Symbol& symbol, Subscripts subscripts);
  std::optional<std::string> product_text(const Symbol& symbol, Subscripts subscripts);
  bool needs_counter(const Formula& first_index, const Form& form) const;
  bool print(const Layout& lines, const std::string& indent, std::string& out);
  std::optional<std::string> form_text(const Form& form);
  std::optional<std::string> size_text(const Formula& size, const Formula& first, bool is_counted);

  Layout layout_;
  std::vector<Value> values_;
  Words kinds_;
  std::map<std::string, std::string> lengths_;
  std::set<std::string> picked_from_;  // The values whose subscripts some rule needs.
  bool has_tests_ = false;
  int line_count_ = 0;
  int position_ = 0;
  int open_counters_ = 0;
};

}  // namespace refute::statement
