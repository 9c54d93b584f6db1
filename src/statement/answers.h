#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "statement/statement.h"

namespace refute::statement {

// What a statement says about every right output. None of it has been checked against the samples.
struct StatedAnswers {
  bool has_independent_tests = false;
  bool may_be_many = false;
  // What is printed where there is no answer, as "No" or "-1". May be empty.
  std::string impossible;

  bool are_remainders = false;
  std::optional<std::int64_t> modulus;
  bool may_be_minus_one = false;

  // How many values each test prints: a number, or the name of a value of the input. May be empty.
  std::string count;

  // Those that it spells out for printing, and all that it has.
  std::set<std::string> answer_words;
  std::set<std::string> all_words;
};

StatedAnswers stated_answers(const Statement& statement);

}  // namespace refute::statement
