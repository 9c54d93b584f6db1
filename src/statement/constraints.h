#pragma once

// What the sentences of a statement say about the values of its layout.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/words.h"
#include "statement/names.h"

namespace refute::statement {

// A rule that still has to pass the samples.
struct Claim {
  Words spellings;
  std::string sentence;      // Which is unread if none of them does. Empty if that is no loss.
  bool is_doubtful = false;  // Its sentence was only understood in part.
  Words parts;               // The links of a chain, which may hold if the whole does not.
  bool is_hint = false;      // It is left out if the others say as much.
  bool needs_whole_sentence = false;
  bool is_worth_guessing = true;  // If that is not understood. Otherwise it is dropped.
};

// What is said about the characters of a value, which makes it a text.
struct Alphabet {
  std::string symbols;  // As in a class of a pattern.
  Words words;          // It is one of these.
  std::string pattern;  // For a number that is too long for 64 bits.
  std::string length;
  std::string sentence;
  bool is_doubtful = false;
};

struct Constraints {
  std::vector<Claim> claims;
  std::map<std::string, Alphabet> texts;   // By name.
  std::vector<Alphabet> story_alphabets;   // Any of them may be that of a text.
  std::map<std::string, Formula> bounded;  // By name: the last side of its first chain.
  Words unread;
};

struct Sections {
  std::vector<Phrased> story;
  std::vector<Phrased> input;
  std::vector<Phrased> constraints;
  std::vector<Phrased> promises;  // The sentences elsewhere that guarantee something.
  bool has_diagram = false;
  bool may_have_lost_exponents = false;
};

// `texts` are the values that the samples show to be no numbers.
Constraints read_constraints(const Sections& sections, Names& names,
                             const std::set<std::string>& texts);

}  // namespace refute::statement
