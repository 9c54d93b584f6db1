#include "statement/layout.h"

#include <algorithm>
#include <cctype>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "base/text.h"

namespace refute::statement {
namespace {

// A number, a sign or a word, and then only names.
std::optional<Form> as_query_form(const Formula& symbols, bool is_code) {
  if (symbols.empty() ||
      !std::all_of(symbols.begin() + 1, symbols.end(), std::mem_fn(&Symbol::is_name))) {
    return std::nullopt;
  }
  const Symbol& head = symbols[0];
  const bool is_word = is_code && head.is_name() && head.subscripts.empty() &&
                       (head.text.size() > 1 || std::isupper(head.text[0]) != 0);
  if (!is_word && head.kind != Symbol::Kind::literal &&
      (head.text.size() != 1 || !contains("0123456789+-?!", head.text))) {
    return std::nullopt;
  }
  Form form{{.written = {Symbol::Kind::literal, head.text}}};
  for (Symbol name : std::span(symbols).subspan(1)) {
    const bool is_indexed = std::erase_if(name.subscripts, is_running_index) > 0;
    form.push_back({.written = std::move(name), .is_indexed = is_indexed});
  }
  return form;
}

// Takes the formulas and literals that stand together at that place.
std::optional<Form> take_query_form(const std::vector<Piece>& pieces, std::size_t& at) {
  const bool is_code = pieces[at].kind == Piece::Kind::literal;
  Formula symbols;
  for (; at < pieces.size() && pieces[at].kind != Piece::Kind::word; ++at) {
    symbols = std::move(symbols) + (pieces[at].kind == Piece::Kind::literal
                                        ? formula_of_line(pieces[at].text)
                                        : pieces[at].formula);
  }
  return as_query_form(symbols, is_code);
}

// A diagram has none. In the story, each line of one may be the form of a query.
std::vector<Sentence> sentences_in(const Block& block, Topic topic) {
  if (!block.is_preformatted) {
    return sentences_of(block.text);
  }
  std::vector<Sentence> lines;
  for (const std::string_view line :
       split_lines(topic == Topic::story ? std::string_view(block.text) : "")) {
    lines.push_back({.pieces = {{Piece::Kind::literal, std::string(line)}}, .starts_block = true});
  }
  return lines;
}

}  // namespace

int Doubts::choose(int count) {
  const auto answer = answers_.find(static_cast<int>(counts_.size()));
  counts_.push_back(count);
  return answer == answers_.end() ? 0 : answer->second;
}

std::vector<Doubts> Doubts::variations() const {
  std::vector<Doubts> all;
  for (int place = answers_.empty() ? 0 : answers_.rbegin()->first + 1; place < std::ssize(counts_);
       ++place) {
    for (int answer = 1; answer < counts_[place]; ++answer) {
      all.emplace_back().answers_ = answers_;
      all.back().answers_[place] = answer;
    }
  }
  return all;
}

bool has_action(const Phrased& sentence, std::string_view action) {
  return std::ranges::count(sentence.matches, action, &Match::action) > 0;
}

std::vector<Phrased> phrased(const std::vector<Block>& blocks, Topic topic) {
  std::vector<Phrased> all;
  int matches = 0;
  for (int index = 0; index < std::ssize(blocks); ++index) {
    for (Sentence& sentence : sentences_in(blocks[index], topic)) {
      std::vector<Match> found = find_phrases(sentence, topic);
      const int first = std::exchange(matches, matches + static_cast<int>(found.size()));
      all.push_back({std::move(sentence), std::move(found), index, first});
    }
  }
  return all;
}

std::vector<Form> query_forms(const std::vector<Phrased>& sentences) {
  std::vector<Form> forms;
  for (const Phrased& one : sentences) {
    const std::vector<Piece>& pieces = one.sentence.pieces;
    for (std::size_t at = 0; at < pieces.size(); ++at) {
      const bool starts_item = at == 0 && one.sentence.starts_block;
      const std::optional<Form> form = take_query_form(pieces, at);
      // 2n is a product, and `1` alone only a form at the start of an item.
      const bool is_followed_by_noun =
          at < pieces.size() && pieces[at].text.size() > 3 && pieces[at].text.ends_with('s');
      if (!form || (form->size() == 1 && !starts_item) || is_followed_by_noun) {
        continue;
      }
      const auto known = std::ranges::find(forms, form->front().written.text,
                                           [](const Form& other) { return other[0].written.text; });
      if (known == forms.end()) {
        forms.push_back(*form);
      } else if (known->size() == 1) {
        *known = *form;
      }
    }
  }
  // A title in the story can look like a form.
  const auto is_numbered = [](const Form& form) { return is_digit(form[0].written.text[0]); };
  if (std::ranges::count_if(forms, is_numbered) > 1) {
    std::erase_if(forms, std::not_fn(is_numbered));
  }
  const bool has_values =
      std::ranges::any_of(forms, [](const Form& form) { return form.size() > 1; });
  return forms.size() > 1 && has_values ? forms : std::vector<Form>{};
}

bool is_running_index(const Formula& formula) {
  return is_lone_letter(formula) && contains("ijk", formula[0].text);
}

bool is_lone_letter(const Formula& formula) {
  return formula.size() == 1 && formula[0].is_name() && formula[0].text.size() == 1 &&
         formula[0].subscripts.empty();
}

}  // namespace refute::statement
