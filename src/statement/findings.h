#pragma once

// What the sentences of a statement say about the values of its layout.

#include <map>
#include <set>
#include <string>
#include <string_view>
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

  void extend(std::string_view range, const Words& listed);
};

// It waits until the bounds have shown which values are the ends of edges.
struct GraphClaim {
  std::string_view rule;  // With $from and $to.
  Claim claim;
  int line = 0;  // The one that its sentence describes, if any.
};

struct Findings {
  std::set<std::string> sampled_texts;  // The values that the samples show to be no numbers.
  std::map<std::string, std::string> sampled_symbols;  // By name: the characters that they show.
  std::vector<Claim> claims;
  std::vector<GraphClaim> graphs;
  std::map<std::string, Alphabet> texts;  // By name.
  std::vector<Alphabet> story_alphabets;  // Any of them may be that of a text.
  // By name: the last side of its first chain. That of a text is on its length.
  std::map<std::string, Formula> limits;
  Words unread;

  bool is_text(const Value& value) const {
    return value.field.is_text || sampled_texts.contains(value.name) || texts.contains(value.name);
  }
  // That text has a limit on its length.
  bool has_length(const Value& value) const;
  bool lacks_limit(const Value* value) const {
    return value != nullptr && !limits.contains(value->name);
  }
  Formula limit_of(const Value& value) const {
    return lacks_limit(&value) ? Formula{} : limits.at(value.name);
  }
};

// With its edges found: pairs of ends, or a list of parents.
std::vector<Claim> graph_claims(const Findings& found, Names& names);

}  // namespace refute::statement
