#pragma once

// The lines of an input, with the statement's own names for their values.

#include <map>
#include <vector>

#include "statement/markup.h"
#include "statement/phrases.h"

namespace refute::statement {

struct Field {
  // A name, with only the subscripts that tell it from others, as in x_1. Otherwise a literal.
  Symbol written;
  Formula size;  // Of an array, or of a text whose length the layout gives. Otherwise empty.
  Formula first_index;
  bool is_text = false;
  bool is_indexed = false;  // The statement refers to it with a running subscript.
  int paragraph = 0;        // Where the prose brings it in, and in which match of its phrases.
  int match = 0;
  bool starts_sentence = false;  // An earlier sentence has brought in the field before it.

  bool is_array() const { return !size.empty() && !is_text; }
};

using Form = std::vector<Field>;

// A line in one of its forms, or else lines that repeat.
struct Line {
  std::vector<Form> forms;
  std::vector<Line> body;
  Formula count;
  Formula first_index;
  bool repeats_tests = false;
};

using Layout = std::vector<Line>;

// A statement often leaves the layout in doubt, and the samples decide. A reader asks at each such
// place, and is run again with other answers until its layout fits.
class Doubts {
 public:
  // From 0, which is the likeliest, to count - 1.
  int choose(int count);
  // Those that differ from this one at one more place, after the reader has run.
  std::vector<Doubts> variations() const;

 private:
  std::map<int, int> answers_;  // By place, where they are not 0.
  std::vector<int> counts_;
};

// A sentence with its phrases.
struct Phrased {
  Sentence sentence;
  std::vector<Match> matches;
  int paragraph = 0;
  int first_match = 0;  // How many the earlier sentences have.
};

bool has_action(const Phrased& sentence, std::string_view action);
std::vector<Phrased> phrased(const std::vector<Block>& blocks, Topic topic);

// The kinds of query that the sentences list, such as `1 x` and `2 l r`. Empty if there are none.
std::vector<Form> query_forms(const std::vector<Phrased>& sentences);

// From AtCoder's kind of picture, with a line for each line of the input. Empty if there is none.
Layout layout_of_diagrams(const std::vector<Block>& input, const std::vector<Form>& queries,
                          Doubts& doubts);
// From sentences like "The second line contains n integers a_i".
Layout layout_of_prose(const std::vector<Phrased>& input, const std::vector<Form>& queries,
                       Doubts& doubts);

// It is one letter, as an index is.
bool is_lone_letter(const Formula& formula);
// It is i, j or k.
bool is_running_index(const Formula& formula);

}  // namespace refute::statement
