#include "statement/answers.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "statement/phrases.h"

namespace refute::statement {
namespace {

// As in 998244353, 10^9+7 or 1000000007(10^9+7).
std::optional<std::int64_t> modulus_in(const Formula& formula) {
  const std::string text = spelled(unbracketed(formula));
  int exponent = 0;
  std::int64_t number = 0;
  if (RE2::FullMatch(text, R"(10\^\(?(\d)\)?\+(\d+)(?:[=(].*)?)", &exponent, &number)) {
    return std::llround(std::pow(10, exponent)) + number;
  }
  return RE2::FullMatch(text, R"((\d+)(?:[=(].*)?)", &number) ? std::optional(number)
                                                              : std::nullopt;
}

void add_words(std::string_view text, const RE2& pattern, std::set<std::string>& words) {
  re2::StringPiece rest(text.data(), text.size());
  for (std::string word; RE2::FindAndConsume(&rest, pattern, &word);) {
    words.insert(word);
  }
}

class AnswersReader {
 public:
  void read(const std::vector<Block>& blocks, bool is_output) {
    for (const Block& block : blocks) {
      add_words(block.text, any_word_, stated_.all_words);
      for (const Sentence& sentence : sentences_of(block.text)) {
        read(sentence, find_phrases(sentence, Topic::answers), is_output);
      }
    }
  }

  StatedAnswers finish() {
    if (output_sentences_ > 0 && stated_.count.empty() && !has_several_values_) {
      stated_.count = "1";
    }
    stated_.are_remainders = stated_.are_remainders && !has_mixed_values_;
    return std::move(stated_);
  }

 private:
  void read(const Sentence& sentence, const std::vector<Match>& matches, bool is_output) {
    const auto has = [&](std::string_view action) {
      return std::ranges::count(matches, action, &Match::action) > 0;
    };
    stated_.has_independent_tests |= has("tests");
    if (is_output) {
      ++output_sentences_;
      has_several_values_ |= has("several") || has("mixed");
      has_mixed_values_ |= has("mixed");
      // "Otherwise print -1" follows the sentence that speaks of existence.
      if (std::exchange(spoke_of_existence_, has("existence")) || has("existence")) {
        take_impossible(sentence.text);
      }
    } else if (!has("asks")) {
      return;
    }
    take_words(sentence);
    for (const Match& match : matches) {
      if (match.action == "count" && is_output && output_sentences_ == 1 && match.first == 0) {
        stated_.count = spelled(match.filled());
      } else if (match.action == "modulo") {
        take_modulus(modulus_in(match.filled()), is_output, has("mixed"));
      }
    }
  }

  // A story also asks for things like the number of pairs that are equal modulo 10.
  void take_modulus(std::optional<std::int64_t> modulus, bool is_output, bool is_mixed) {
    constexpr std::int64_t least_in_story = 900'000'000;
    if (is_output || (modulus > least_in_story && !is_mixed)) {
      stated_.are_remainders = true;
      stated_.modulus = std::max(stated_.modulus, modulus);
    }
  }

  // Beside a word for it, a -1 may be part of an answer.
  void take_impossible(const std::string& sentence) {
    static const RE2 word(R"(.\b(No|NO|Impossible|IMPOSSIBLE)\b)");
    static const RE2 minus_one(
        R"((?i)(print|output)( (a|the|only|single|one|integer|number))* \W?-1\W?($|[.,;(]| if))"
        R"(|(^|、|は ?)\W?-1\W? ?[をと]出力)");
    if (!RE2::PartialMatch(sentence, word, &stated_.impossible) && stated_.impossible.empty() &&
        RE2::PartialMatch(sentence, minus_one)) {
      stated_.impossible = "-1";
    }
  }

  void take_words(const Sentence& sentence) {
    static const RE2 capitalized(R"(\b([A-Z][A-Za-z]+)\b)");
    add_words(sentence.text, capitalized, stated_.answer_words);
    for (const Piece& piece : sentence.pieces) {
      if (piece.kind == Piece::Kind::literal) {
        add_words(piece.text, any_word_, stated_.answer_words);
      }
    }
    stated_.may_be_minus_one |= RE2::PartialMatch(sentence.text, R"((^|[^\w)]) ?- ?1\b)");
  }

  const RE2 any_word_{"([A-Za-z]{2,})"};
  StatedAnswers stated_;
  int output_sentences_ = 0;
  bool has_several_values_ = false;
  bool has_mixed_values_ = false;
  bool spoke_of_existence_ = false;  // In the sentence before.
};

}  // namespace

StatedAnswers stated_answers(const Statement& statement) {
  AnswersReader reader;
  reader.read(statement.story, false);
  reader.read(statement.input, false);
  reader.read(statement.output, true);
  StatedAnswers stated = reader.finish();
  stated.may_be_many = statement.allows_many_answers;
  return stated;
}

}  // namespace refute::statement
