// A sentence is read from left to right. Names become its subject, and each phrase adds a rule
// about that subject.

#include "statement/constraints.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/text.h"
#include "statement/relations.h"
#include "statement/subject.h"
#include "statement/texts.h"

namespace refute::statement {
namespace {

// Turns 105 back into 10^5. True if the formula has such a number, or one like 230 for 2^30.
bool restore_exponents(Formula& formula) {
  static const RE2 power_of_ten("10([2-9]|1[0-8])");
  static const RE2 power_of_two("2(1[5-9]|20|3[0-2]|6[0-4])");
  bool is_suspect = false;
  Formula restored;
  for (const Symbol& symbol : formula) {
    const bool is_number = symbol.kind == Symbol::Kind::number;
    const bool is_power = is_number && RE2::FullMatch(symbol.text, power_of_ten);
    is_suspect |= is_power || (is_number && RE2::FullMatch(symbol.text, power_of_two));
    restored = std::move(restored) +
               (is_power ? read_formula("10^" + symbol.text.substr(2)) : Formula{symbol});
  }
  formula = std::move(restored);
  return is_suspect;
}

// count(s_i = "x") counts the characters of a text.
// It does so in each text alone if the sentence names it with one subscript, and else in a whole
// grid.
Formula with_text_counted(Formula clause, bool is_named, const Names& names) {
  const bool is_count = clause.size() > 5 && clause[0].text == "count" && clause[3].is("==") &&
                        clause[4].kind == Symbol::Kind::literal;
  if (const Value* const text = is_count ? names.value_of({clause[2]}) : nullptr) {
    clause[3].text = ",";
    const bool is_one_row = std::exchange(clause[2].subscripts, {}).size() == 1 && is_named;
    if (text->depth > 0 && (!text->is_many() || is_one_row)) {
      clause.insert(clause.begin() + 2, {Symbol::Kind::name, "each"});
    }
  }
  return clause;
}

// A limit on a sum of sizes is there for the whole input, whether or not the sentence says so.
Formula with_sizes_summed_over_tests(Formula clause, const Names& names, const Findings& found) {
  const auto is_inner_size = [&](const Symbol& symbol) {
    const Value* const value = names.find(symbol).value;
    return value != nullptr && value->depth == 2 && (value->is_size || found.is_text(*value));
  };
  Chain chain(clause);
  Formula& total = chain.sides[0] = without_dots(chain.sides[0]);
  if (names.has_tests() && chain.sides.size() == 2 && total.size() > 3 && total[0].text == "sum" &&
      total[2].text != "all" && chain.relations[0].is("<=") &&
      std::ranges::none_of(chain.sides[1], &Symbol::is_name) &&
      std::ranges::any_of(total, is_inner_size)) {
    total.insert(total.begin() + 2, {Symbol::Kind::name, "all"});
    return chain.whole();
  }
  return clause;
}

// In `s_i = 0` and `s_i in {0, 1}`, the digits are characters.
Formula with_digits_quoted(Formula clause, const Names& names, const Findings& found) {
  const auto is_character = [&](const Symbol& symbol) {
    const Value* const value = names.find(symbol).value;
    return value != nullptr && found.is_text(*value) && !symbol.subscripts.empty();
  };
  const auto fits = [&](const Symbol& symbol) {
    return is_character(symbol) ||
           (symbol.kind == Symbol::Kind::number && symbol.text.size() == 1) ||
           contains(" == != in or { } , ", " " + symbol.text + " ");
  };
  const bool has_characters = std::ranges::all_of(clause, fits);
  for (Symbol& symbol : clause) {
    symbol.kind =
        has_characters && symbol.kind == Symbol::Kind::number ? Symbol::Kind::literal : symbol.kind;
  }
  return clause;
}

void note_limits(const Chain& chain, const Names& names, Findings& found) {
  for (std::size_t side = 0; side < chain.relations.size(); ++side) {
    const Symbol& relation = chain.relations[side];
    for (Formula member : split(chain.sides[side], ",")) {
      std::erase_if(member, [](const Symbol& one) {
        return one.is("|") || one.text == "len" || one.depth_change() != 0;
      });
      const Value* const value = names.value_of(member);
      if (value != nullptr && !relation.is(">") && !relation.is(">=") && !relation.is("!=")) {
        found.limits.try_emplace(value->name, chain.sides.back());
      }
    }
  }
}

enum class Mode : std::uint8_t {
  strict,  // Every word matters.
  prose,   // Only known phrases and alarming words matter.
  aside,   // The text explains what a value means, so its comparisons are none of the input's.
};

// What carries over from one sentence of the input section to the next.
struct Progress {
  int line = 0;                      // The one that the prose is describing.
  std::set<int> lines_with_lengths;  // As in "n — the length of the string".
};

class SentenceReader {
 public:
  SentenceReader(const Phrased& sentence, Mode mode, Names& names, Findings& found)
      : place_{&sentence}, mode_(mode), names_(names), found_(found), subject_(names, found) {}

  // `progress` is null outside the input section.
  void run(Progress* progress, bool may_have_lost_exponents) {
    int position = place_.sentence->first_match;
    place_.line = progress != nullptr ? progress->line : 0;
    for (Match match : place_.sentence->matches) {
      names_.set_position(progress != nullptr ? ++position : 0);
      if (progress != nullptr) {
        follow_lines(match, position - 1, *progress);
      }
      is_phrase_doubtful_ = false;
      is_among_bounds_ = is_among_bounds_ && is_in_parentheses(match) && !match.action.empty();
      for (Formula& slot : match.slots) {
        is_phrase_doubtful_ |= may_have_lost_exponents && restore_exponents(slot);
      }
      // What follows "that is" only matters if what came before was not understood.
      if (match.action == "restated" && is_understood_ && has_stated_) {
        break;
      }
      take(match);
      if (is_phrase_doubtful_) {
        found_.unread.push_back(text());
      }
    }
    end_clause();
  }

 private:
  const std::string& text() const { return place_.sentence->sentence.text; }
  bool is_strict() const { return mode_ == Mode::strict; }
  bool lacks_limit(const Formula& member) const {
    return found_.lacks_limit(names_.value_of(member));
  }

  bool is_in_parentheses(const Match& match) const {
    const auto before = std::span(place_.sentence->sentence.pieces).first(match.first);
    return std::ranges::count(before, "(", &Piece::text) >
           std::ranges::count(before, ")", &Piece::text);
  }

  void start_subject(Mode mode) {
    mode_ = mode;
    subject_.clear();
  }

  void follow_lines(const Match& match, int position, Progress& progress) {
    if (match.action == "line" || match.action == "lines" || place_.line == 0) {
      const auto next = std::ranges::find_if(names_.values(), [&](const Value& value) {
        return value.field.match >= position &&
               value.field.paragraph <= place_.sentence->paragraph + 1;
      });
      progress.line = place_.line = next == names_.values().end() ? place_.line : next->line;
      start_subject(Mode::prose);
    }
    if (match.action == "length" && mode_ == Mode::aside) {
      progress.lines_with_lengths.insert(place_.line);
    }
  }

  // An unknown word may negate a rule, or make it one about something else.
  void end_clause() {
    if (!std::exchange(is_understood_, true)) {
      for (Claim& claim : std::span(found_.claims).subspan(clause_start_)) {
        claim.is_doubtful |= claim.needs_whole_sentence;
        if (claim.needs_whole_sentence && !claim.is_worth_guessing) {
          claim.spellings.clear();
        }
      }
      found_.unread.push_back(text());
    }
    clause_start_ = found_.claims.size();
    has_stated_ = false;
    plain_unknown_words_ = 0;
  }

  // The actions are those of phrases.txt. Some are only for the layout.
  void take(const Match& match) {
    using Reader = SentenceReader;
    static const std::map<std::string_view, void (Reader::*)(const Match&)> actions{
        {"names", &Reader::take_names},
        {"length", &Reader::take_measure},
        {"sum", &Reader::take_measure},
        {"formula", &Reader::take_formula},
        {"qualified", &Reader::take_qualified},
        {"rule", &Reader::take_rule},
        {"detail", &Reader::take_rule},
        {"hint", &Reader::take_rule},
        {"same-length", &Reader::take_same_length},
        {"symbols", &Reader::take_symbols},
        {"symbols-from", &Reader::take_symbol_range},
        {"literal", &Reader::take_literal},
        {"occurs", &Reader::take_occurrences},
        {"occurred", &Reader::take_occurrences},
        {"characters", &Reader::take_characters},
        {"", &Reader::take_unknown},
        {"alarm", &Reader::take_unknown},
        {"warning", &Reader::take_unknown},
        {"qualifier", &Reader::take_unknown},
        {"lines", &Reader::take_unknown},
    };
    const auto action = actions.find(match.action);
    (this->*(action == actions.end() ? &Reader::take_connective : action->second))(match);
  }

  void take_connective(const Match& match) {
    const std::string_view action = match.action;
    if (action == "clause" && has_stated_) {
      end_clause();
    } else if (action == "restated" && !is_understood_) {
      found_.claims.resize(clause_start_);
      is_understood_ = true;
      start_subject(Mode::strict);
    } else if (action == "condition") {
      is_understood_ &= !is_strict();
      mode_ = is_strict() ? mode_ : Mode::aside;
      has_unknown_word_ = is_conditional_ = true;
    } else if (action == "count" && !is_strict()) {
      subject_.clear();
    } else if (action == "promise") {
      start_subject(Mode::strict);
    } else if (mode_ == Mode::prose &&
               (action == "aside" || (action == "description" && place_.describes_any(names_)))) {
      start_subject(Mode::aside);
    }
  }

  void take_unknown(const Match& match) {
    const bool is_plain = match.action.empty() && (is_understood_ || plain_unknown_words_ > 0);
    plain_unknown_words_ = is_plain ? plain_unknown_words_ + 1 : 0;
    has_unknown_word_ = true;
    is_understood_ &= !is_strict() && match.action != "alarm" &&
                      (match.action != "warning" || mode_ == Mode::aside);
  }

  void take_names(const Match& match) {
    const Formula list = match.filled();
    if (std::ranges::any_of(list, &Symbol::is_name)) {
      // An unknown sign may be a relation.
      is_understood_ &= !is_strict() || std::ranges::none_of(list, [](const Symbol& one) {
        return one.kind == Symbol::Kind::sign && one.text.starts_with('\\');
      });
      subject_.add_names(list, mode_ == Mode::aside);
    } else {
      plain_unknown_words_ = 0;
      is_understood_ &= !is_strict();
    }
  }

  void take_measure(const Match& match) {
    const auto is_text = [&](const Value& value) { return found_.is_text(value); };
    if (match.action == "sum") {
      subject_.add_sum();
    } else if (is_strict() || std::ranges::any_of(names_.values(), is_text)) {
      subject_.add_length();
    }
  }

  // In prose, a bound stands in parentheses or after its names. Any other relation may be a
  // subtask's or an example's, so for what has its limits already it is only a guess.
  void take_formula(const Match& match) {
    const Formula formula = match.filled();
    const bool has_new_name =
        std::ranges::any_of(formula, [&](const Symbol& symbol) { return lacks_limit({symbol}); });
    if (is_strict() || is_in_parentheses(match) || !has_unknown_word_ || has_new_name) {
      is_among_bounds_ = is_in_parentheses(match);
      if (is_among_bounds_ && subject_.is_named()) {
        subject_.finish_names();
      }
      add_formula(formula);
    } else {
      is_understood_ = false;
      const bool is_equation = contains(spelled(formula), "==") || contains(spelled(formula), "=>");
      for (const Formula& clause :
           is_equation || is_conditional_ ? std::vector<Formula>{} : clauses_of(formula)) {
        found_.claims.push_back({.spellings = spellings_of(clause, names_), .is_doubtful = true});
      }
    }
  }

  // A relation in parentheses is a condition, or else one more rule.
  void take_qualified(const Match& match) {
    const std::string qualifier = spelled(match.slots[1]);
    const bool is_condition = qualifier == "i != j" || qualifier == "i == j";
    const auto is_subscript = [&](const Symbol& letter) {
      return names_.find(letter).value == nullptr &&
             std::ranges::any_of(match.slots[0], [&](const Symbol& one) {
               return std::ranges::count(one.subscripts, spelled(Formula{letter}), spelled) > 0;
             });
    };
    const bool is_range = std::ranges::any_of(match.slots[1], is_subscript) &&
                          std::ranges::all_of(match.slots[1], [&](const Symbol& one) {
                            return one.subscripts.empty() || is_subscript(one);
                          });
    take_formula({"formula",
                  is_condition ? "$2 => $1"
                  : is_range   ? "$1"
                               : "$1 ; $2",
                  match.slots, match.first});
  }

  std::vector<Formula> members(bool wants_text) {
    Subject::Members used =
        wants_text ? subject_.use_texts(place_, is_strict()) : subject_.use_values(place_);
    is_phrase_doubtful_ |= used.is_doubtful;
    return std::move(used.all);
  }

  void take_rule(const Match& match) {
    const std::string_view rule = match.argument;
    const bool is_hint = match.action == "hint";
    const Claim claim{.sentence = is_hint ? "" : text(), .is_hint = is_hint};
    // In "the heights of the towers are distinct", the unknown words only name the subject.
    constexpr int max_subject_words = 4;
    const int unknown_words = std::exchange(plain_unknown_words_, 0);
    is_understood_ |= is_property(match) && unknown_words > 0 && unknown_words <= max_subject_words;
    if (contains(rule, "$from")) {
      add_graph_claim(rule, claim);
    } else if (contains(rule, "$it") || contains(rule, "$name") || contains(rule, "$all")) {
      const bool wants_text =
          subject_.is_length() || contains(rule, "len(") || contains(rule, "count($name");
      add_rule(match, members(wants_text && !contains(rule, "permutation")), claim);
    } else {
      add_rule(match, std::vector<Formula>(1), claim);
    }
  }

  static bool is_property(const Match& match) {
    return match.action == "rule" && !contains(match.argument, "$1");
  }

  void add_graph_claim(std::string_view rule, Claim claim) {
    claim.sentence = mode_ == Mode::aside ? "" : claim.sentence;
    const bool is_near = std::ranges::any_of(names_.values(), [&](const Value& value) {
      return value.line == place_.line && value.field.paragraph == place_.sentence->paragraph;
    });
    found_.graphs.push_back({rule, std::move(claim), is_near ? place_.line : 0});
    has_stated_ = true;
  }

  // "All towers are distinct" may be about their places alone, and not their heights.
  bool are_unlike(const std::vector<Formula>& about) const {
    return std::ranges::any_of(about, [&](const Formula& one) {
      const Formula limit = found_.limit_of(*names_.value_of(one));
      const Formula first = found_.limit_of(*names_.value_of(about[0]));
      return found_.is_text(*names_.value_of(one)) != found_.is_text(*names_.value_of(about[0])) ||
             (spelled(limit) != spelled(first) &&
              (about.size() > 2 || std::ranges::none_of(limit + first, &Symbol::is_name)));
    });
  }

  void add_rule(const Match& match, std::vector<Formula> about, Claim claim) {
    const std::string_view rule = match.argument;
    const auto is_list = [&](const Formula& one) {
      return names_.value_of(one) != nullptr && names_.value_of(one)->is_many();
    };
    const bool is_aside = mode_ == Mode::aside && !(is_among_bounds_ && subject_.is_named());
    if (is_property(match) && is_aside && std::ranges::none_of(about, is_list)) {
      return;  // As in "n — the length of the permutation".
    }
    // A comparison in an aside, or about nothing by name, is seldom meant to narrow known limits.
    const bool is_aimless = mode_ == Mode::prose && !subject_.is_named() && !subject_.is_sum() &&
                            !place_.describes_any(names_);
    if (match.action == "detail" && (is_aimless || is_aside)) {
      std::erase_if(about,
                    [&](const Formula& one) { return is_conditional_ || !lacks_limit(one); });
      claim.sentence = is_aimless ? claim.sentence : "";
    }
    if (const std::vector<Tuple> groups = subject_.separate_groups();
        rule.starts_with("distinct") && !groups.empty()) {
      claim.parts = all_different(groups);
      claim.spellings = {lines_of(claim.parts)};
      add_claim(std::move(claim));
      return;
    }
    if (rule.starts_with("distinct") && !subject_.is_named() && are_unlike(about)) {
      found_.unread.push_back(text());
    }
    if (contains(rule, "$all")) {
      about = {rule.starts_with("distinct") ? subject_.distinct_arguments(about)
                                            : joined(about, ",")};
    }
    const bool is_across_tests = has_action(*place_.sentence, "all-tests");
    subject_.add_up_scalars(about, is_across_tests);
    is_understood_ &= !about.empty() || claim.sentence.empty();
    for (const Formula& member : about) {
      claim.is_worth_guessing =
          (subject_.is_named() && (subject_.is_sum() || is_property(match))) || lacks_limit(member);
      claim.spellings.clear();
      for (const std::string_view way : split_at(rule, '/')) {
        Formula formula =
            substituted(match.filled(way), "$it", subject_.measured(member, is_across_tests));
        formula = substituted(substituted(formula, "$name", member), "$all", member);
        claim.spellings = claim.spellings + spell(formula);
      }
      add_claim(claim);
    }
  }

  void take_characters(const Match& match) {
    if (mode_ != Mode::aside) {
      if (!subject_.is_named() && !subject_.is_sum()) {
        subject_.add_length();
      }
      take_rule({is_strict() ? "rule" : "hint", "len($name) = $1", {match.filled()}});
    }
  }

  void take_same_length(const Match& /*match*/) {
    std::vector<Formula> lengths = members(true);
    for (Formula& member : lengths) {
      member = call("len(", member);
    }
    add_claim({lengths.size() > 1 ? spellings_of(joined(lengths, "=="), names_) : Words{}, text()});
    subject_.keep_measure();
  }

  void take_occurrences(const Match& match) {
    occurrences_ = match.filled();
    if (match.action == "occurred") {
      std::ranges::for_each(literals_, [&](const Formula& literal) { add_count(literal); });
      is_understood_ &= !literals_.empty() || mode_ == Mode::aside;
    }
    literals_.clear();
  }

  void add_count(const Formula& literal) {
    take_rule({"rule", "count($name = $1) $2", {literal, occurrences_}});
  }

  void take_literal(const Match& match) {
    if (const std::string word = spelled(match.filled());
        occurrences_.empty() && std::ranges::count(names_.kinds(), word) > 0) {
      is_understood_ &= !is_strict();
    } else if (occurrences_.empty()) {
      literals_.push_back(match.filled());
      add_symbols("", literals_in(match.filled(), names_));
    } else {
      add_count(match.filled());
    }
  }

  void take_symbols(const Match& match) { add_symbols(match.argument, {}); }

  void take_symbol_range(const Match& match) {
    add_symbols(match.slots[0][0].text + "-" + match.slots[1][0].text, {});
  }

  void add_symbols(std::string_view range, const Words& listed) {
    std::vector<Formula> texts = members(true);
    // Digits that are separated by spaces look like numbers.
    if (const std::vector<Formula> numbers = members(false);
        texts.empty() && numbers.size() == 1 && lacks_limit(numbers[0]) && !listed.empty() &&
        parse_number<int>(listed[0]) && !names_.value_of(numbers[0])->is_size) {
      texts = numbers;
    }
    is_understood_ &= !is_strict() || (!texts.empty() && !(range.empty() && listed.empty()));
    for (const Formula& member : texts) {
      const Value* const value = names_.value_of(member);
      if (value == nullptr) {
        is_understood_ &= !is_strict();
      } else if (names_.picks_element(member) && listed.size() == 1 &&
                 std::ranges::count(place_.sentence->matches, "literal", &Match::action) == 1) {
        add_formula(member + read_formula("=") + Formula{{Symbol::Kind::literal, listed[0]}});
      } else {
        found_.texts[value->name].sentence = text();
        found_.texts[value->name].extend(range, listed);
      }
    }
  }

  // All the formula's clauses as one rule.
  Words spell(const Formula& formula) {
    const std::vector<Formula> clauses = clauses_of(formula);
    Words rules;
    for (const Formula& clause : clauses) {
      Words spellings = spell_clause(clause);
      if (spellings.empty() || clauses.size() == 1) {
        return spellings;
      }
      rules.push_back(spellings[0]);
    }
    return {lines_of(rules)};
  }

  Words spell_clause(Formula clause) {
    clause =
        with_sizes_summed_over_tests(with_digits_quoted(clause, names_, found_), names_, found_);
    if (take_text_clause(clause, text(), names_, found_)) {
      return {""};
    }
    note_limits(Chain(clause), names_, found_);
    return spellings_of(with_text_counted(clause, subject_.is_named(), names_), names_);
  }

  void add_formula(const Formula& formula) {
    for (const Formula& clause : clauses_of(formula)) {
      Claim claim{spell_clause(clause), text()};
      const auto& [sides, relations] = Chain(clause);
      const bool has_links = relations.size() > 1 && std::ranges::none_of(sides, is_dots);
      for (std::size_t link = 0; has_links && link < relations.size(); ++link) {
        const Formula part = sides[link] + Formula{relations[link]} + sides[link + 1];
        claim.parts = claim.parts + spellings_of(part, names_);
      }
      add_claim(std::move(claim));
    }
  }

  void add_claim(Claim claim) {
    has_stated_ |= is_strict() && !claim.is_hint;
    claim.is_doubtful |= is_phrase_doubtful_;
    claim.needs_whole_sentence = is_strict();
    if (claim.spellings != Words{""}) {
      found_.claims.push_back(std::move(claim));
    }
  }

  Place place_;
  Mode mode_;
  Names& names_;
  Findings& found_;
  Subject subject_;
  std::vector<Formula> literals_;
  Formula occurrences_;  // As `>= 1`, for the literals that follow.
  bool has_unknown_word_ = false;
  bool is_conditional_ = false;
  bool is_among_bounds_ = false;  // As "n is odd" is in "(1 <= n <= 9, n is odd)".
  bool is_phrase_doubtful_ = false;

  // Of the current clause.
  std::size_t clause_start_ = found_.claims.size();
  bool is_understood_ = true;
  bool has_stated_ = false;
  int plain_unknown_words_ = 0;  // If they are all that is not understood.
};

// A permutation in the story is a list whose values may be indices. A guess is about any array.
void add_hint_on_lists(const Match& match, Claim claim, Names& names, Findings& found) {
  for (const Value& value : names.values()) {
    const Formula& size = value.field.is_array() ? value.field.size : value.rows;
    const bool holds_indices =
        found.lacks_limit(&value) || spelled(found.limit_of(value)) == spelled(size);
    if (value.is_many() && (claim.is_doubtful ? value.field.is_array() : holds_indices)) {
      claim.spellings = spellings_of(substituted(match.filled(), "$name", value.symbol()), names);
      found.claims.push_back(claim);
    }
  }
}

// The story may be the only place that names a tree, a permutation or an alphabet.
void read_story(const Sections& sections, Names& names, Findings& found) {
  std::set<std::string_view> seen;
  for (const Phrased& sentence : sections.story) {
    Alphabet alphabet;
    for (const Match& match : sentence.matches) {
      const Claim claim{.is_doubtful = match.action == "guess"};
      const bool is_hint = match.action == "hint" || (claim.is_doubtful && !sections.has_diagram);
      const bool is_new_hint = is_hint && seen.insert(match.argument).second;
      if (match.action == "symbols") {
        alphabet.extend(match.argument, {});
      } else if (match.action == "literal") {
        alphabet.extend("", literals_in(match.filled(), names));
      } else if (is_new_hint && contains(match.argument, "$from")) {
        found.graphs.push_back({match.argument, claim});
      } else if (is_new_hint) {
        add_hint_on_lists(match, claim, names, found);
      }
    }
    if (!alphabet.symbols.empty() || alphabet.words.size() > 1) {
      found.story_alphabets.push_back(std::move(alphabet));
    }
  }
}

void add_explained_lengths(const std::set<int>& lines, const Names& names, Findings& found) {
  Words lengths;
  for (const Value& value : names.values()) {
    if (found.is_text(value)) {
      Claim& claim = found.claims.emplace_back(Claim{.is_hint = true});
      for (const std::string& length : lengths) {
        claim.spellings.push_back(fmt::format("len({}) == {}", value.name, length));
      }
    } else if (lines.contains(value.line)) {
      lengths.push_back(value.name);
    }
  }
}

}  // namespace

void read_constraints(const Sections& sections, Names& names, Findings& found) {
  std::vector<Place> places;
  const auto read = [&](const Phrased& sentence, Mode mode, Progress* progress) {
    SentenceReader(sentence, mode, names, found).run(progress, sections.may_have_lost_exponents);
    places.push_back({&sentence, progress != nullptr ? progress->line : 0});
  };
  for (const Value& value : names.values()) {
    if (value.field.is_text && !value.field.size.empty()) {
      set_length(value, value.field.size, names, found);
    }
  }
  for (const Phrased& sentence : sections.constraints) {
    read(sentence, Mode::strict, nullptr);
  }
  Progress progress;
  for (const Phrased& sentence : sections.input) {
    // Beside a diagram and a list of constraints, the prose only explains the names.
    if (!sections.has_diagram || sections.constraints.empty() || has_action(sentence, "promise")) {
      read(sentence, Mode::prose, &progress);
    }
  }
  for (const Phrased& sentence : sections.promises) {
    read(sentence, Mode::prose, nullptr);
  }
  if (std::ranges::any_of(names.values(), [&](const Value& value) {
        return found.lacks_limit(&value) && !found.is_text(value);
      })) {
    for (const Phrased& sentence : sections.last_subtask) {
      read(sentence, Mode::prose, nullptr);
    }
  }
  read_story(sections, names, found);
  add_explained_lengths(progress.lines_with_lengths, names, found);
  for (const Place& place : places) {
    guess_from_cues(place, names, found);
  }
  std::ranges::move(graph_claims(found, names), std::back_inserter(found.claims));
}

}  // namespace refute::statement
