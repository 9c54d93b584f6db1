// What the statement says about an output. Each rule counts only if every sample keeps it.

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "base/errors.h"
#include "base/text.h"
#include "engine/checks/check.h"

namespace refute::checks {
namespace {

using Values = std::span<const std::string_view>;

// As "Yes" or "-nan".
bool is_word(std::string_view value) {
  value.remove_prefix(value.starts_with('-') ? 1 : 0);
  return value.size() > 1 &&
         std::ranges::all_of(value, [](unsigned char byte) { return std::isalpha(byte) != 0; });
}

class StatementCheck : public Check {
 public:
  StatementCheck(const Problem& problem, const Outputs& known)
      : problem_(problem), known_(known), stated_(known.stated.value()) {
    const bool ignores_case = problem.oracle.comparison.ignore_case;
    for (const std::string& word : stated_.all_words) {
      known_words_.insert(ignores_case ? lower_case(word) : word);
    }
    // Otherwise an answer may be any text, and even none.
    if (samples_vary() && kept_by_samples(&StatementCheck::free_text)) {
      adopt(&StatementCheck::unknown_word, "no word is printed that the statement lacks");
      if (!stated_.count.empty()) {
        adopt(&StatementCheck::wrong_count, "the number of values is right");
      }
    }
    // A pair is often an optimum and the number of ways to it, of which only one is a remainder.
    if (stated_.are_remainders && !kept_by_samples(&StatementCheck::no_pair)) {
      adopt(&StatementCheck::no_remainder, "each number is a remainder");
    }
  }

  bool has_rules() const { return !rules_.empty(); }

  void examine(Run& run, RunMode /*mode*/, const Rerun& /*rerun*/) override {
    for (const Rule rule : rules_) {
      if (Objection objection = apply(rule, run.input, run.actual)) {
        fail(run, std::move(*objection),
             {Breach::Kind::statement, {{"Output", run.actual}}, likely_answer(run)});
        return;
      }
    }
  }

  Words claims() const override { return claims_; }

 private:
  using Objection = std::optional<std::string>;
  using Rule = Objection (StatementCheck::*)(std::string_view input, Values values) const;

  Objection apply(Rule rule, std::string_view input, std::string_view output) const {
    const std::string text = known_.unnumbered(output);
    return (this->*rule)(input, split_tokens(text));
  }

  bool kept_by_samples(Rule rule) const {
    return std::ranges::none_of(known_.samples, [&](const TestCase& sample) {
      return apply(rule, sample.input, sample.answer.value()).has_value();
    });
  }

  void adopt(Rule rule, std::string claim) {
    if (kept_by_samples(rule)) {
      rules_.push_back(rule);
      claims_.push_back(std::move(claim));
    }
  }

  std::optional<SharedText> likely_answer(const Run& run) const {
    std::string text;
    for (std::string_view line : split_lines(run.actual)) {
      for (std::string_view value = take_token(line); !value.empty(); value = take_token(line)) {
        text += corrected(run.input, value) + (trim_end(line).empty() ? "" : " ");
      }
      text += '\n';
    }
    const bool is_allowed = std::ranges::none_of(
        rules_, [&](Rule rule) { return apply(rule, run.input, text).has_value(); });
    return is_allowed ? std::optional<SharedText>(text) : std::nullopt;
  }

  std::string corrected(std::string_view input, std::string_view value) const {
    const std::optional<std::int64_t> number = parse_number<std::int64_t>(value);
    const std::int64_t modulus = stated_.modulus.value_or(0);
    if (number && modulus > 0 && no_remainder(input, {&value, 1})) {
      return std::to_string((*number % modulus + modulus) % modulus);
    }
    const auto distance = [&](const std::string& word) {
      return edit_distance(value, lower_case(word));
    };
    const auto nearest = unknown_word(input, {&value, 1})
                             ? std::ranges::min_element(stated_.answer_words, {}, distance)
                             : stated_.answer_words.end();
    const bool is_misspelt =
        nearest != stated_.answer_words.end() && distance(*nearest) <= (value.size() + 1) / 3;
    return is_misspelt ? *nearest : std::string(value);
  }

  std::int64_t test_count(std::string_view input) const {
    const auto list =
        known_.has_independent_tests ? problem_.inputs.editor->tests_of(input) : std::nullopt;
    return list ? std::ssize(list->tests) : 1;
  }

  // Samples that all say "No" do not show what else an answer can look like.
  bool samples_vary() const {
    std::set<std::string> values;
    for (const TestCase& sample : known_.samples) {
      const std::string text = known_.unnumbered(sample.answer.value());
      std::ranges::for_each(split_tokens(text), [&](auto value) { values.emplace(value); });
    }
    return values.size() > 1;
  }

  Objection free_text(std::string_view /*input*/, Values values) const {
    const auto is_expected = [&](std::string_view value) {
      return decimal_value(value) || stated_.answer_words.contains(std::string(value));
    };
    return std::ranges::all_of(values, is_expected) ? std::nullopt : Objection("");
  }

  Objection no_pair(std::string_view input, Values values) const {
    return std::ssize(values) == 2 * test_count(input) ? std::nullopt : Objection("");
  }

  Objection unknown_word(std::string_view input, Values values) const {
    const bool ignores_case = problem_.oracle.comparison.ignore_case;
    for (const std::string_view value : values) {
      if (is_word(value) && !contains(input, value) &&
          !known_words_.contains(ignores_case ? lower_case(value) : std::string(value))) {
        return fmt::format(R"(it prints "{}", which the statement does not have)", excerpt(value));
      }
    }
    return std::nullopt;
  }

  Objection wrong_count(std::string_view input, Values values) const {
    std::optional<std::int64_t> due = parse_number<std::int64_t>(stated_.count);
    due =
        due ? *due * test_count(input) : problem_.inputs.editor->value_named(input, stated_.count);
    if (due == std::ssize(values)) {
      return std::nullopt;
    }
    return fmt::format("it prints {}, where the statement asks for {}",
                       counted(values.size(), "value"), with_commas(due.value_or(0)));
  }

  Objection no_remainder(std::string_view /*input*/, Values values) const {
    for (const std::string_view value : values) {
      const long double number = decimal_value(value).value_or(0);
      const bool is_too_large =
          stated_.modulus && number >= static_cast<long double>(*stated_.modulus);
      if (is_too_large || (number < 0 && !(number == -1 && stated_.may_be_minus_one))) {
        return fmt::format("it prints {}, where the statement asks for a remainder{}",
                           excerpt(value),
                           stated_.modulus ? fmt::format(" modulo {}", *stated_.modulus) : "");
      }
    }
    return std::nullopt;
  }

  const Problem& problem_;
  const Outputs& known_;
  const statement::StatedAnswers& stated_;
  std::set<std::string> known_words_;
  std::vector<Rule> rules_;
  Words claims_;
};

}  // namespace

std::unique_ptr<Check> statement_check(const Problem& problem, const Outputs& outputs) {
  // An illegal input need not have an answer at all.
  if (!outputs.stated || outputs.samples.empty() || problem.inputs.guesses_legality()) {
    return nullptr;
  }
  auto check = std::make_unique<StatementCheck>(problem, outputs);
  return check->has_rules() ? std::move(check) : nullptr;
}

}  // namespace refute::checks
