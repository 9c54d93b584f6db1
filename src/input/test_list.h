#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace refute {

// An input as a list of tests. This only goes by the layout, so a list of points is one too.
struct TestList {
  std::vector<std::string> tests;
  bool has_count = true;  // On a first line.
  std::string last_line;  // That ends the list, with its newline. May be empty.

  // The input with only these tests. It may be illegal.
  std::string part(std::size_t first, std::size_t count) const;
};

// The reference's answer; nothing if it fails or the input is known to be illegal.
using AnswerSource = std::function<std::optional<std::string>(const std::string& input)>;

// True if the answer to the first `count` tests is that to the tests before `cut`, and then that to
// the others.
bool answers_add_up(const TestList& list, std::size_t cut, std::size_t count,
                    const AnswerSource& answer_to);

// True if the answers add up in several lists. Then a part is taken to be legal, even if the
// generator never prints so few tests.
bool are_independent_tests(std::span<const TestList> lists, const AnswerSource& answer_to);

}  // namespace refute
