#include "statement/phrases.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <stdexcept>
#include <utility>

#include "base/text.h"
#include "embedded/statement_files.h"

namespace refute::statement {
namespace {

constexpr std::array topic_lines{"[heading]", "[settings]", "[input]",
                                 "[story]",   "[answers]",  "[cues]",
                                 "[bounds]",  "[clauses]",  "[constructions]"};
constexpr auto number_words =
    std::to_array<std::string_view>({"zero", "one", "two", "three", "four", "five", "six", "seven",
                                     "eight", "nine", "ten", "eleven", "twelve"});
constexpr auto ordinal_words =
    std::to_array<std::string_view>({"zeroth", "first", "second", "third", "fourth", "fifth"});
constexpr std::size_t max_gap = 12;

// A state of a pattern's automaton.
struct Node {
  enum class Kind : std::uint8_t {
    empty,
    word,
    slot,
    gap,
    lookahead,
    sentence_start,
    sentence_end,
    accept
  };

  Kind kind = Kind::empty;
  std::string_view text;
  std::vector<int> next;
};

struct Phrase {
  int start = 0;
  std::string_view meaning;
};

std::vector<std::string_view> split_by(std::string_view text, std::string_view mark) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; at != std::string_view::npos;) {
    at = text.find(mark);
    parts.push_back(trim(text.substr(0, at)));
    text.remove_prefix(at == std::string_view::npos ? 0 : at + mark.size());
  }
  return parts;
}

// The lines without comments, each with the indented ones that continue it.
std::vector<std::string_view> entries_of(std::string_view source) {
  std::vector<std::string_view> entries;
  for (const std::string_view line : split_lines(source)) {
    if (line.starts_with(' ')) {
      entries.back() = {entries.back().data(), line.data() + line.size()};
    } else if (!line.empty() && !line.starts_with('#')) {
      entries.push_back(line);
    }
  }
  return entries;
}

class Table {
 public:
  explicit Table(std::string_view source) {
    const std::vector<std::string_view> entries = entries_of(source);
    for (const std::string_view entry : entries) {
      if (const std::vector<std::string_view> sides = split_by(entry, ":="); sides.size() == 2) {
        definitions_[sides[0]] = sides[1];
      }
    }
    std::size_t topic = 0;
    for (const std::string_view entry : entries) {
      if (const auto* const line = std::ranges::find(topic_lines, entry);
          line != topic_lines.end()) {
        topic = line - topic_lines.begin();
      } else if (!contains(entry, ":=")) {
        phrases_.at(topic).push_back(compiled(entry));
      }
    }
  }

  const std::vector<Phrase>& phrases(Topic topic) const {
    return phrases_.at(static_cast<std::size_t>(topic));
  }
  const Node& node(int index) const { return nodes_[index]; }

 private:
  Phrase compiled(std::string_view entry) {
    std::vector<std::string_view> sides = split_by(entry, "->");
    if (sides.size() != 2) {
      throw std::logic_error(fmt::format("this phrase needs one ->: {}", entry));
    }
    const int start = add_node(none);
    add_node(add_choice(start, sides[0]), Node::Kind::accept);
    return {start, sides[1]};
  }

  int add_node(int previous, Node::Kind kind = Node::Kind::empty, std::string_view text = "") {
    const int index = static_cast<int>(nodes_.size());
    nodes_.push_back({kind, text});
    if (previous != none) {
      nodes_[previous].next.push_back(index);
    }
    return index;
  }

  // Each of these takes its part off the pattern, and returns the node at which that part ends.

  int add_choice(int start, std::string_view& pattern) {
    const int end = add_node(none);
    for (bool has_more = true; has_more;) {
      int last = start;
      while (pattern = trim(pattern), !pattern.empty() && !contains("|)]", pattern.substr(0, 1))) {
        last = add_element(last, pattern);
      }
      nodes_[last].next.push_back(end);
      has_more = pattern.starts_with('|');
      pattern.remove_prefix(pattern.empty() ? 0 : 1);
    }
    return end;
  }

  int add_element(int previous, std::string_view& pattern) {
    const auto take = [&](std::size_t size) {
      return std::exchange(pattern, pattern.substr(size)).substr(0, size);
    };
    if (contains("([{", pattern.substr(0, 1))) {
      return add_group(add_node(previous), pattern);
    }
    if (pattern.starts_with('<')) {
      return add_node(previous, Node::Kind::slot, take(pattern.find('>') + 1));
    }
    for (const auto& [mark, kind] :
         {std::pair<std::string_view, Node::Kind>{"...", Node::Kind::gap},
          {">", Node::Kind::lookahead},
          {"^", Node::Kind::sentence_start},
          {"$", Node::Kind::sentence_end}}) {
      if (pattern.starts_with(mark)) {
        return add_node(previous, kind, take(mark.size()));
      }
    }
    take(pattern.starts_with('\\') ? 1 : 0);
    const std::size_t letters = pattern.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789'");
    return add_node(previous, Node::Kind::word,
                    take(letters == 0 ? utf8_length(pattern) : std::min(letters, pattern.size())));
  }

  int add_group(int start, std::string_view& pattern) {
    const char bracket = pattern[0];
    const std::size_t size = bracket == '{' ? pattern.find('}') + 1 : 1;
    std::string_view defined = bracket == '{' ? definitions_.at(pattern.substr(0, size)) : "";
    pattern.remove_prefix(size);
    const int end = add_choice(start, bracket == '{' ? defined : pattern);
    const bool repeats = pattern.starts_with('*');
    pattern.remove_prefix(repeats ? 1 : 0);
    const int after = add_node(end);
    if (repeats) {
      nodes_[end].next.push_back(start);
    }
    if (repeats || bracket == '[') {
      nodes_[start].next.push_back(after);
    }
    return after;
  }

  static constexpr int none = -1;

  std::vector<Node> nodes_;
  std::map<std::string_view, std::string_view> definitions_;
  std::array<std::vector<Phrase>, topic_lines.size()> phrases_;
};

const Table& table() {
  static const Table only(statement_files::phrases_txt);
  return only;
}

std::optional<int> place_in(std::span<const std::string_view> words, const Piece& piece) {
  const auto word = std::ranges::find(words, piece.text);
  return word == words.end() ? std::nullopt : std::optional(static_cast<int>(word - words.begin()));
}

bool fills(const Piece& piece, std::string_view slot) {
  if (piece.kind == Piece::Kind::literal) {
    return slot == "<literal>";
  }
  if (piece.kind == Piece::Kind::word) {
    return slot == "<ordinal>"
               ? place_in(ordinal_words, piece).has_value()
               : (slot == "<value>" || slot == "<number>") && place_in(number_words, piece);
  }
  if (has_relation(piece.formula)) {
    return slot == "<relation>";
  }
  const bool has_name = std::ranges::any_of(piece.formula, &Symbol::is_name);
  return slot == "<value>" || slot == (has_name ? "<names>" : "<number>");
}

Formula slot_value(const Piece& piece) {
  if (piece.kind == Piece::Kind::literal) {
    return {{Symbol::Kind::literal, piece.text}};
  }
  return piece.kind == Piece::Kind::formula
             ? piece.formula
             : number_formula(place_in(number_words, piece)
                                  .value_or(place_in(ordinal_words, piece).value_or(0)));
}

// Finds the phrase that reaches furthest from one place, its lookahead included.
class LongestPhrase {
 public:
  struct Found {
    std::size_t end = 0;
    std::string_view meaning;  // Empty if no phrase starts there.
    std::vector<const Piece*> slots;
  };

  LongestPhrase(const std::vector<Piece>& pieces, Topic topic)
      : pieces_(pieces), topic_(topic), ends_clause_(pieces.size() + 1) {
    ends_clause_.back() = true;
    if (topic == Topic::input) {
      LongestPhrase clauses(pieces, Topic::clauses);
      for (std::size_t at = 0; at < pieces.size(); ++at) {
        ends_clause_[at] = !clauses.find(at).meaning.empty();
      }
    }
  }

  Found find(std::size_t first) {
    reach_ = first;
    found_ = {first + 1};
    for (const Phrase& phrase : table().phrases(topic_)) {
      trying_ = phrase.meaning;
      follow(phrase.start, first, 0);
    }
    return found_;
  }

 private:
  // `stop` is where a lookahead began, or 0.
  void follow(int index, std::size_t at, std::size_t stop) {
    const Node& node = table().node(index);
    const auto go_on = [&](std::size_t next_at, std::size_t next_stop) {
      for (const int next : node.next) {
        follow(next, next_at, next_stop);
      }
    };
    const Piece* const piece = at < pieces_.size() ? &pieces_[at] : nullptr;
    switch (node.kind) {
      case Node::Kind::word:
        if (piece != nullptr && is_word(*piece, node.text)) {
          go_on(at + 1, stop);
        }
        break;
      case Node::Kind::slot:
        if (piece != nullptr && fills(*piece, node.text)) {
          filled_.push_back(piece);
          go_on(at + 1, stop);
          filled_.pop_back();
        }
        break;
      case Node::Kind::gap:
        for (std::size_t next = at; next <= at + max_gap; ++next) {
          go_on(next, stop);
          if (ends_clause_[next]) {
            break;
          }
        }
        break;
      case Node::Kind::sentence_start:
        if (at == 0) {
          go_on(at, stop);
        }
        break;
      case Node::Kind::sentence_end:
        if (piece == nullptr || ends_clause_[at] || piece->text == "." || piece->text == ")") {
          go_on(at, stop);
        }
        break;
      case Node::Kind::accept:
        accept(at, stop);
        break;
      default:
        go_on(at, node.kind == Node::Kind::lookahead ? at : stop);
    }
  }

  // A digit or a single letter in a pattern stands for that formula too.
  static bool is_word(const Piece& piece, std::string_view word) {
    return piece.kind == Piece::Kind::formula
               ? piece.formula.size() == 1 && piece.formula[0].text == word &&
                     piece.formula[0].subscripts.empty()
               : piece.kind == Piece::Kind::word && piece.text == word;
  }

  void accept(std::size_t at, std::size_t stop) {
    if (at > reach_) {
      reach_ = at;
      found_ = {stop == 0 ? at : stop, trying_, filled_};
    }
  }

  const std::vector<Piece>& pieces_;
  Topic topic_;
  std::vector<bool> ends_clause_;  // By place. No gap reaches over one.
  std::size_t reach_ = 0;
  std::string_view trying_;
  std::vector<const Piece*> filled_;
  Found found_;
};

}  // namespace

Formula substituted(const Formula& formula, std::string_view sign, const Formula& value) {
  Formula result;
  for (const Symbol& symbol : formula) {
    result = std::move(result) + (symbol.is(sign) ? value : Formula{symbol});
  }
  return result;
}

Formula Match::filled(std::string_view text) const {
  Formula formula = read_formula(text);
  for (std::size_t index = 0; index < slots.size(); ++index) {
    formula = substituted(formula, fmt::format("${}", index + 1), slots[index]);
  }
  return slots.empty() ? formula : substituted(formula, "$last", slots.back());
}

std::vector<Match> find_phrases(const Sentence& sentence, Topic topic) {
  std::vector<Match> matches;
  LongestPhrase longest(sentence.pieces, topic);
  for (std::size_t at = 0; at < sentence.pieces.size();) {
    const LongestPhrase::Found found = longest.find(at);
    for (std::string_view action : split_by(found.meaning, " ; ")) {
      Match& match =
          matches.emplace_back(Match{take_token(action), trim(action), {}, at, found.end});
      for (const Piece* const piece : found.slots) {
        match.slots.push_back(slot_value(*piece));
      }
    }
    at = found.end;
  }
  return matches;
}

}  // namespace refute::statement
