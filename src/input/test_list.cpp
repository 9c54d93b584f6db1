#include "input/test_list.h"

#include <set>

#include "base/text.h"
#include "base/words.h"

namespace refute {
namespace {

// The number in a label such as "#3" or "3:" is left out, since it depends on the tests before it.
Words answer_words(const std::optional<std::string>& answer) {
  Words words;
  const std::string text = answer.value_or("");
  for (const std::string_view token : split_tokens(text)) {
    std::string& word = words.emplace_back(token);
    if (word.starts_with('#') || word.ends_with(':')) {
      std::erase_if(word, is_digit);
    }
  }
  return words;
}

}  // namespace

std::string TestList::part(std::size_t first, std::size_t count) const {
  std::string text = has_count ? std::to_string(count) + "\n" : "";
  for (const std::string& test : std::span(tests).subspan(first, count)) {
    text += test;
  }
  return text + last_line;
}

bool answers_add_up(const TestList& list, std::size_t cut, std::size_t count,
                    const AnswerSource& answer_to) {
  const Words whole = answer_words(answer_to(list.part(0, count)));
  // Most other lists have a short answer, and so the reference never gets an illegal part.
  if (whole.size() < count) {
    return false;
  }
  const Words front = answer_words(answer_to(list.part(0, cut)));
  return !front.empty() && front.size() < whole.size() &&
         front + answer_words(answer_to(list.part(cut, count - cut))) == whole;
}

bool are_independent_tests(std::span<const TestList> lists, const AnswerSource& answer_to) {
  constexpr std::size_t lists_to_check = 4;
  std::set<std::string> words;
  std::set<std::size_t> counts;
  std::size_t checked = 0;
  for (const TestList& list : lists) {
    const std::size_t count = list.tests.size();
    counts.insert(count);
    if (count < 2 || checked == lists_to_check) {
      continue;
    }
    ++checked;
    if (!answers_add_up(list, count / 2, count, answer_to) ||
        (count / 2 > 1 && !answers_add_up(list, 1, count, answer_to))) {
      return false;
    }
    const Words whole = answer_words(answer_to(list.part(0, count)));
    words.insert(whole.begin(), whole.end());
  }
  // Answers that are all alike add up for any list. A count that is fixed or is 1 still tells.
  return checked > 0 && (words.size() > 1 || counts.size() == 1 || counts.contains(1));
}

}  // namespace refute
