#pragma once

// Writes edits as the program's author would: in their language, with their spacing, and with no
// more parentheses than it takes.

#include <initializer_list>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/fix/edits.h"

namespace refute::fix {

// An expression's text, and how tightly its outermost operator binds.
struct Term {
  static constexpr int atom = 20;

  std::string text;
  int precedence = atom;
};

// A binary operator in the source.
struct Sign {
  std::size_t begin = 0;
  std::string text;  // Empty if a macro hides it.
};

class EditWriter {
 public:
  EditWriter(const Outline& of, const Clues& given);

  const Outline& outline;
  const Clues& clues;
  const bool is_python = outline.syntax() == Syntax::python;
  const bool is_java = outline.syntax() == Syntax::java;

  // Until the next call, every edit costs that much more.
  void set_place_cost(double cost) { place_cost_ = cost; }
  // The rare kinds have many edits each, so they are only for likely places.
  bool tries_rare_edits() const;

  Edit* add(double cost, std::size_t begin, std::size_t end, std::string text);
  void replace(double cost, const Node& node, const Term& term);
  // One edit of several parts, which must not overlap. Their own costs do not count.
  Edit* add_together(double cost, std::vector<Edit> parts);
  void swap(double cost, const Node& one, const Node& other);
  std::vector<Edit> finish();

  std::string text(const Node& node) const { return outline.text(node); }
  Term term(const Node& node) const;
  // The one after that child.
  Sign sign_of(const Node& node, std::size_t child = 0) const;

  // The sign is spelled as in C.
  Term binary(const Term& left, std::string_view sign, const Term& right) const;
  Term negation(const Term& condition) const;
  static Term prefixed(std::string_view prefix, const Term& operand);
  // The function is abs, max or min, and the node is its first argument.
  Term call(std::string_view function, const Node& node, const Term& other = {}) const;
  std::string spelled(std::string_view sign) const;
  std::string std_prefix() const;
  std::string wide_type() const { return is_java ? "long" : "long long"; }

  std::string statement(const std::string& text) const { return is_python ? text : text + ";"; }
  std::string indent_of(const Node& node) const;
  // What goes between a statement and a new one beside it.
  std::string separator_at(const Node& statement) const;
  const std::string& newline() const { return newline_; }
  // It is the first thing on its line.
  bool starts_line(const Node& node) const;

  // Each name once, where it is declared. The nearest in use comes first.
  const std::vector<const Node*>& variables_at(const Node& node);
  const std::vector<const Node*>& all(Kind kind) const;
  std::vector<const Node*> alike(const Node& node) const;
  // The program's name for its modulus, or else the number itself.
  const std::vector<Term>& moduli() const { return moduli_; }
  bool prints(const Node& node) const;
  bool reads_input(const Node& node) const;

 private:
  int precedence_needed_at(const Node& node) const;
  void find_moduli();

  double place_cost_ = 0;
  bool has_spaced_signs_ = true;
  std::string newline_;
  std::vector<Term> moduli_;
  std::vector<std::vector<const Node*>> by_kind_;
  std::unordered_map<std::string, std::vector<const Node*>> uses_;       // Of each variable's name.
  std::unordered_map<const Node*, std::vector<const Node*>> variables_;  // By statement.
  std::vector<Edit> edits_;
};

// Each is in the file of its name.
void add_literal_edits(const Node& node, EditWriter& writer);
void add_expression_edits(const Node& node, EditWriter& writer);
void add_statement_edits(const Node& node, EditWriter& writer);
void add_declaration_edits(const Node& node, EditWriter& writer);

}  // namespace refute::fix
