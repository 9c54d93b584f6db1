#pragma once

// What a sentence is about at some point: names, and perhaps their lengths or their sum.

#include <functional>
#include <vector>

#include "statement/findings.h"

namespace refute::statement {

// Where in the prose a phrase stands.
struct Place {
  const Phrased* sentence = nullptr;
  int line = 0;  // Of the layout: the one that is being described, or 0.

  // The sentence brings that value in.
  bool describes(const Value& value) const;
  bool describes_any(const Names& names) const;
};

// Values that belong together, as a point's coordinates do.
using Tuple = std::vector<const Value*>;

void keep_if_any(Tuple& values, const std::function<bool(const Value*)>& wanted);

// The rules by which no two of them are equal, within a list or across lists.
Words all_different(const std::vector<Tuple>& groups);

// Adds the guesses that the sentence's words suggest.
void guess_from_cues(const Place& place, Names& names, Findings& found);

class Subject {
 public:
  Subject(Names& names, const Findings& found) : names_(names), found_(found) {}

  void clear() { state_ = {}; }
  // They join the earlier ones, unless something has been said about those.
  void add_names(const Formula& list, bool starts_anew);
  void add_length();
  void add_sum();
  // The next name starts anew.
  void finish_names() { state_.are_members_used = true; }
  // What is said next is about the same measure.
  void keep_measure() { state_.is_measure_used = false; }

  bool is_named() const { return state_.is_named; }
  bool is_length() const { return state_.is_length; }
  bool is_sum() const { return state_.sums > 0; }

  struct Members {
    std::vector<Formula> all;
    bool is_doubtful = false;  // They are only the likeliest.
  };
  // Without names, it is the current line, or else the only values that fit.
  Members use_values(const Place& place);
  // Where every word matters, a name without bounds is a text if the sentence treats it as one.
  Members use_texts(const Place& place, bool is_strict);

  // "The sum of a and b" may mean a + b, which is safe either way.
  void add_up_scalars(std::vector<Formula>& members, bool is_across_tests);
  Formula measured(const Formula& member, bool is_across_tests) const;
  // Values that are named together differ from each other, unless they make a pair.
  Formula distinct_arguments(const std::vector<Formula>& members) const;
  // Empty unless they are several pairs or lists, all of which may have to differ.
  std::vector<Tuple> separate_groups() const;

 private:
  struct State {
    std::vector<Formula> members;
    std::vector<Tuple> groups;
    bool has_dots = false;
    bool is_named = false;
    bool is_tuple = false;
    bool is_length = false;
    int sums = 0;  // How often the sentence says so.
    // Once something has been said about it, the next name or measure starts anew.
    bool are_members_used = false;
    bool is_measure_used = false;
  };

  void add_member(const Formula& member);
  void start_measure();
  std::vector<Formula> use_unnamed(const std::vector<const Value*>& values, const Place& place);

  Names& names_;
  const Findings& found_;
  State state_;
};

}  // namespace refute::statement
