#pragma once

// A problem's statement, sorted into its parts.

#include <string>
#include <string_view>
#include <vector>

#include "format/draft/draft.h"
#include "statement/markup.h"

namespace refute::statement {

struct Statement {
  std::string title;
  std::vector<format::Sample> samples;

  // Empty or 0 where it does not say.
  std::string judge;
  double seconds = 0;
  int memory_mb = 0;
  double tolerance = 0;
  bool ignores_case = false;
  bool allows_many_answers = false;
  bool is_interactive = false;

  std::vector<Block> story;
  std::vector<Block> constraints;
  std::vector<Block> input;
  std::vector<Block> output;
  std::vector<Block> notes;  // On the samples.
  // It is text from a browser, in which 10^5 may have become 105.
  bool may_have_lost_exponents = false;
};

// Takes a saved page, Markdown or copied text. Throws UsageError if that is no statement.
Statement parse_statement(std::string_view bytes);

// The format that it describes, which reads all its samples. What the statement leaves open is
// guessed from those. Throws UsageError if neither gives a layout.
format::Draft format_of(const Statement& statement);

// A format's source, with each line of TeX as plain rules. It keeps its line numbers.
std::string without_tex(std::string_view source);

}  // namespace refute::statement
