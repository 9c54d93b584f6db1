// A sentence is read from left to right. Names become its subject, and each phrase adds a rule
// about that subject.

#include "statement/constraints.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "base/text.h"
#include "statement/relations.h"

namespace refute::statement {
namespace {

using Subscripts = Names::Subscripts;

Formula symbol_of(const Value& value) {
  Symbol symbol = value.field.written;
  if (value.field.is_indexed && symbol.subscripts.empty()) {
    symbol.subscripts = {read_formula("i")};
  }
  return {symbol};
}

Formula call(std::string_view start, const Formula& argument) {
  return read_formula(start) + argument + read_formula(")");
}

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

// What a sentence is about at some point.
struct Subject {
  std::vector<Formula> members;
  bool is_tuple = false;
  bool is_named = false;  // Otherwise it is the line that was described last.
  bool is_length = false;
  bool is_sum = false;
  int sums = 0;  // How often it says so.
  // Once something has been said about it, the next name or measure starts anew.
  bool are_members_used = false;
  bool is_measure_used = false;
};

enum class Mode : std::uint8_t {
  strict,  // Every word matters.
  prose,   // Only known phrases and alarming words matter.
  aside,   // The text explains what a value means, so its comparisons are none of the input's.
};

class ConstraintReader {
 public:
  ConstraintReader(const Sections& sections, Names& names, const std::set<std::string>& texts)
      : sections_(sections), names_(names), texts_(texts) {}

  Constraints run() {
    for (const Value& value : names_.values()) {
      if (value.field.is_text && !value.field.size.empty()) {
        set_length(value, value.field.size);
      }
    }
    for (const Phrased& sentence : sections_.constraints) {
      read(sentence, Mode::strict, false);
    }
    for (const Phrased& sentence : sections_.input) {
      // Beside a diagram and a list of constraints, the prose only explains the names.
      if (!sections_.has_diagram || sections_.constraints.empty() ||
          has_action(sentence, "promise")) {
        read(sentence, Mode::prose, true);
      }
    }
    for (const Phrased& sentence : sections_.promises) {
      read(sentence, Mode::prose, false);
    }
    std::ranges::for_each(sections_.story, [&](const Phrased& sentence) { read_hints(sentence); });
    add_explained_lengths();
    for (GraphClaim& graph : graph_claims_) {
      add_graph_claim(graph);
    }
    return std::move(found_);
  }

 private:
  // It waits until the bounds have shown which values are the ends of edges.
  struct GraphClaim {
    std::string_view rule;
    Claim claim;
    int line = 0;
  };

  void read(const Phrased& sentence, Mode mode, bool is_in_input) {
    sentence_ = &sentence;
    mode_ = mode;
    is_understood_ = true;
    has_unknown_word_ = false;
    is_across_tests_ = has_action(sentence, "all-tests");
    clause_start_ = found_.claims.size();
    has_stated_ = false;
    literals_.clear();
    occurrences_.clear();
    subject_ = {};
    line_ = is_in_input ? line_ : 0;
    for (int position = sentence.first_match; Match match : sentence.matches) {
      names_.set_position(is_in_input ? ++position : 0);
      if (is_in_input && (match.action == "line" || match.action == "lines" || line_ == 0)) {
        start_line(position - 1);
      }
      is_doubtful_ = false;
      for (Formula& slot : match.slots) {
        is_doubtful_ |= sections_.may_have_lost_exponents && restore_exponents(slot);
      }
      // What follows "that is" only matters if what came before was not understood.
      if (match.action == "restated" && is_understood_ && has_stated_) {
        break;
      }
      take(match);
      if (is_doubtful_) {
        note_unread();
      }
    }
    end_clause();
  }

  // An unknown word may negate a rule, or make it one about something else.
  void end_clause() {
    for (Claim& claim :
         std::span(found_.claims).subspan(is_understood_ ? found_.claims.size() : clause_start_)) {
      claim.is_doubtful |= claim.needs_whole_sentence;
      if (claim.needs_whole_sentence && !claim.is_worth_guessing) {
        claim.spellings.clear();
      }
    }
    if (!std::exchange(is_understood_, true)) {
      note_unread();
    }
    clause_start_ = found_.claims.size();
    has_stated_ = false;
    plain_unknown_words_ = 0;
  }

  void note_unread() { found_.unread.push_back(sentence_->sentence.text); }

  void start_line(int match) {
    const auto next = std::ranges::find_if(names_.values(), [&](const Value& value) {
      return value.field.match >= match && value.field.paragraph <= sentence_->paragraph + 1;
    });
    line_ = next == names_.values().end() ? line_ : next->line;
    subject_ = {};
    mode_ = Mode::prose;
  }

  void take(const Match& match) {
    const std::string_view action = match.action;
    if (action == "names") {
      take_names(match.filled());
    } else if (action == "formula") {
      take_formula(match);
    } else if (action == "qualified") {
      const bool is_condition = spelled(match.slots[1]) == "i != j";
      take_formula({"formula", is_condition ? "$2 => $1" : "$1 ; $2", match.slots, match.first});
    } else if (action == "occurs" || action == "occurred") {
      occurrences_ = match.filled();
      std::ranges::for_each(action == "occurred" ? literals_ : std::vector<Formula>{},
                            [&](const Formula& one) { add_count(one); });
      is_understood_ &= action == "occurs" || !literals_.empty() || mode_ == Mode::aside;
      literals_.clear();
    } else if (action == "rule" || action == "detail" || action == "hint") {
      add_rule(match);
    } else if (action == "length" || action == "sum") {
      if (action == "length" && mode_ == Mode::aside) {
        lines_with_lengths_.insert(line_);
      }
      const bool has_text =
          std::ranges::any_of(names_.values(), [&](const Value& value) { return is_text(value); });
      if (action == "sum" || has_text || mode_ == Mode::strict) {
        take_measure(action == "length" ? &Subject::is_length : &Subject::is_sum);
      }
    } else if (action == "literal" && !occurrences_.empty()) {
      add_count(match.filled());
    } else if (action == "symbols" || action == "literal") {
      if (action == "literal") {
        literals_.push_back(match.filled());
      }
      add_symbols(match);
    } else if (action == "symbols-from") {
      const std::string range = match.slots[0][0].text + "-" + match.slots[1][0].text;
      add_symbols({"symbols", range});
    } else if (action == "clause" && has_stated_) {
      end_clause();
    } else if (action == "restated" && !is_understood_) {
      found_.claims.resize(clause_start_);
      mode_ = Mode::strict;
      subject_ = {};
      is_understood_ = true;
    } else if (action == "condition") {
      is_understood_ &= mode_ != Mode::strict;
      mode_ = mode_ == Mode::strict ? mode_ : Mode::aside;
      has_unknown_word_ = true;
    } else if (action == "same-length") {
      add_same_length();
    } else if (action == "characters" && mode_ != Mode::aside) {
      add_rule({mode_ == Mode::strict ? "rule" : "hint", "len($name) = $1", {match.filled()}});
    } else if (action == "count" && mode_ != Mode::strict) {
      subject_ = {};
    } else if (action == "promise" ||
               (mode_ == Mode::prose &&
                (action == "aside" || (action == "description" && describes_values())))) {
      mode_ = action == "promise" ? Mode::strict : Mode::aside;
      subject_ = {};
    } else if (action.empty() || action == "alarm" || action == "warning" ||
               action == "qualifier" || action == "lines") {
      has_unknown_word_ = true;
      plain_unknown_words_ = action.empty() && (is_understood_ || plain_unknown_words_ > 0)
                                 ? plain_unknown_words_ + 1
                                 : 0;
      is_understood_ &= action != "alarm" && mode_ != Mode::strict &&
                        !(action == "warning" && mode_ == Mode::prose);
    }
  }

  // In prose, a bound stands in parentheses or after its names. Any other relation may be a
  // subtask's or an example's, so it does not narrow what has its limits already.
  void take_formula(const Match& match) {
    const auto before = std::span(sentence_->sentence.pieces).first(match.first);
    const bool is_in_parentheses = std::ranges::count(before, "(", &Piece::text) >
                                   std::ranges::count(before, ")", &Piece::text);
    const Formula formula = match.filled();
    const bool has_new_name = std::ranges::any_of(formula, [&](const Symbol& symbol) {
      return value_of({symbol}) != nullptr && !found_.bounded.contains(value_of({symbol})->name);
    });
    if (mode_ == Mode::strict || is_in_parentheses || !has_unknown_word_ || has_new_name) {
      add_formula(formula);
    } else {
      is_understood_ = false;
    }
  }

  void take_measure(bool Subject::*measure) {
    if (std::exchange(subject_.is_measure_used, false)) {
      subject_.is_length = subject_.is_sum = false;
      subject_.sums = 0;
    }
    subject_.*measure = true;
    subject_.sums += measure == &Subject::is_sum ? 1 : 0;
  }

  void take_names(const Formula& formula) {
    const Formula list = without_dots(formula);
    const std::vector<Formula> members = split(unbracketed(list), ",");
    if (std::ranges::none_of(formula, &Symbol::is_name)) {
      plain_unknown_words_ = 0;
      is_understood_ &= mode_ != Mode::strict;
      return;
    }
    if (std::ranges::all_of(
            members, [&](const Formula& one) { return names_.is_index(one) && !is_known(one); })) {
      return;
    }
    if (subject_.are_members_used || !subject_.is_named || mode_ == Mode::aside) {
      const bool keeps_measure = !subject_.is_measure_used;
      subject_ = {.is_length = keeps_measure && subject_.is_length,
                  .is_sum = keeps_measure && subject_.is_sum,
                  .sums = keeps_measure ? subject_.sums : 0};
    }
    subject_.is_named = true;
    subject_.is_tuple = members.size() > 1 && list[0].is("(");
    for (const Formula& member : members) {
      std::vector<Symbol> family = member.size() == 1 ? names_.family_of(member[0]) : Formula{};
      for (const Symbol& symbol : family) {
        add_member({symbol});
      }
      if (family.empty()) {
        add_member(member);
      }
    }
  }

  bool is_known(const Formula& name) {
    return names_.text_of(name, Subscripts::dropped).has_value();
  }

  void add_member(const Formula& member) {
    const auto is_same = [&](const Formula& other) {
      return names_.text_of(other, Subscripts::dropped) ==
                 names_.text_of(member, Subscripts::dropped) &&
             picks_element(other) == picks_element(member) && !picks_element(member);
    };
    if (std::ranges::none_of(subject_.members, is_same)) {
      subject_.members.push_back(member);
    }
  }

  bool picks_element(const Formula& member) const {
    return member.size() == 1 &&
           !std::ranges::all_of(names_.find(member[0]).subscripts, [&](const Formula& one) {
             return names_.is_index(one) || spelled(one) == "i" || spelled(one) == "j";
           });
  }

  const Value* value_of(const Formula& member) const {
    return member.size() == 1 ? names_.find(member[0]).value : nullptr;
  }

  // Of a text, on its length.
  bool has_limit(const Formula& member) const {
    return value_of(member) == nullptr || found_.bounded.contains(value_of(member)->name);
  }

  bool is_text(const Value& value) const {
    return value.field.is_text || texts_.contains(value.name) || found_.texts.contains(value.name);
  }

  // Without names, a sentence is about the current line, or else about the only values that fit.
  std::vector<Formula> members(bool wants_text) {
    subject_.are_members_used = subject_.is_measure_used = true;
    const auto is_fit = [&](const Formula& member) {
      const Value* const value = value_of(member);
      return value != nullptr &&
             (is_text(*value) || (mode_ == Mode::strict && !value->is_size && !has_limit(member)));
    };
    if (subject_.is_named && (!wants_text || std::ranges::any_of(subject_.members, is_fit))) {
      std::vector<Formula> named = subject_.members;
      std::erase_if(named, [&](const Formula& one) { return wants_text && !is_fit(one); });
      return named;
    }
    std::vector<const Value*> fitting;
    for (const Value& value : names_.values()) {
      if (wants_text ? is_text(value) : value.is_many() || value.line == line_) {
        fitting.push_back(&value);
      }
    }
    const auto keep_if_any = [&](auto is_wanted) {
      if (std::ranges::any_of(fitting, is_wanted)) {
        std::erase_if(fitting, std::not_fn(is_wanted));
      }
    };
    keep_if_any([&](const Value* value) {
      return value->is_many() || wants_text || is_described_here(*value);
    });
    const bool is_only_line = !fitting.empty() && fitting.front()->line == fitting.back()->line;
    // "The length of each string" may be about earlier lines too.
    keep_if_any([&](const Value* value) {
      return value->line == line_ || (wants_text && subject_.is_length && !describes_values() &&
                                      value->line < line_ && !found_.bounded.contains(value->name));
    });
    keep_if_any(
        [&](const Value* value) { return value->line == fitting.front()->line || wants_text; });
    keep_if_any([&](const Value* value) { return value->field.is_array() || wants_text; });
    if (!fitting.empty() && !wants_text && !is_only_line &&
        fitting[0]->field.paragraph != sentence_->paragraph) {
      is_doubtful_ = true;
    }
    subject_.is_tuple = fitting.size() > 1 && !is_described_here(*fitting[0]);
    std::vector<Formula> all;
    std::ranges::transform(fitting, std::back_inserter(all),
                           [](const Value* one) { return symbol_of(*one); });
    return all;
  }

  bool describes_values() const {
    return std::ranges::any_of(names_.values(),
                               [&](const Value& value) { return is_described_here(value); });
  }

  bool is_described_here(const Value& value) const {
    const int offset = value.field.match - sentence_->first_match;
    return line_ != 0 && offset >= 0 && offset < std::ssize(sentence_->matches);
  }

  Formula measured(const Formula& member) const {
    const Value* const value = value_of(member);
    Formula measure = subject_.is_length ? call("len(", member) : member;
    if (!subject_.is_sum) {
      const bool is_sum = split(measure, "+").size() + split(measure, "-").size() > 2;
      return is_sum ? call("(", measure) : measure;
    }
    const int widenings = is_across_tests_ && value != nullptr ? value->depth - 1 : 0;
    return call(widenings > 1 ? "sum(all all " : widenings > 0 ? "sum(all " : "sum(", measure);
  }

  void add_rule(const Match& match) {
    const std::string_view rule = match.argument;
    const bool is_hint = match.action == "hint";
    Claim claim{.sentence = is_hint ? "" : sentence_->sentence.text, .is_hint = is_hint};
    // In "the heights of the towers are distinct", the unknown words only name the subject.
    constexpr int max_subject_words = 4;
    const bool is_property = match.action == "rule" && !contains(rule, "$1");
    const int unknown_words = std::exchange(plain_unknown_words_, 0);
    is_understood_ |= is_property && unknown_words > 0 && unknown_words <= max_subject_words;
    if (contains(rule, "$from")) {
      claim.sentence = mode_ == Mode::aside ? "" : claim.sentence;
      const bool is_near = std::ranges::any_of(names_.values(), [&](const Value& value) {
        return value.line == line_ && value.field.paragraph == sentence_->paragraph;
      });
      graph_claims_.push_back({rule, claim, is_near ? line_ : 0});
      has_stated_ = true;
      return;
    }
    const bool is_about_subject =
        contains(rule, "$it") || contains(rule, "$name") || contains(rule, "$all");
    const bool wants_text =
        subject_.is_length || contains(rule, "len(") || contains(rule, "count($name");
    std::vector<Formula> all = is_about_subject
                                   ? members(wants_text && !contains(rule, "permutation"))
                                   : std::vector<Formula>(1);
    const auto is_lone = [&](const Formula& one) {
      return value_of(one) == nullptr || !value_of(one)->is_many();
    };
    if (is_property && mode_ == Mode::aside && std::ranges::all_of(all, is_lone)) {
      return;  // As in "n — the length of the permutation".
    }
    // A comparison in an aside, or about nothing by name, is seldom meant to narrow known limits.
    const bool is_aimless =
        mode_ == Mode::prose && !subject_.is_named && !subject_.is_sum && !describes_values();
    if (match.action == "detail" && (is_aimless || mode_ == Mode::aside)) {
      std::erase_if(all, [&](const Formula& one) { return has_limit(one); });
      claim.sentence = is_aimless ? claim.sentence : "";
    }
    if (contains(rule, "$all")) {
      all = {rule.starts_with("distinct") ? distinct_arguments(all) : joined(all, ",")};
    }
    // "The sum of a and b" may mean a + b, which is safe either way.
    const auto is_single = [&](const Formula& one) {
      return value_of(one) != nullptr && !value_of(one)->is_many();
    };
    if (subject_.sums == 1 && all.size() > 1 && std::ranges::all_of(all, is_single)) {
      subject_.is_sum = value_of(all[0])->depth > 0 && is_across_tests_;
      std::ranges::transform(all, all.begin(), [&](const Formula& one) {
        return subject_.is_length ? call("len(", one) : one;
      });
      all = {joined(all, "+")};
      subject_.is_length = false;
    }
    is_understood_ &= !all.empty() || claim.sentence.empty();
    for (const Formula& member : all) {
      claim.is_worth_guessing =
          (subject_.is_named && (subject_.is_sum || is_property)) || !has_limit(member);
      claim.spellings.clear();
      for (const std::string_view way : split_at(rule, '/')) {
        Formula formula = substituted(match.filled(way), "$it", measured(member));
        formula = substituted(substituted(formula, "$name", member), "$all", member);
        claim.spellings = claim.spellings + spell(formula);
      }
      add_claim(claim);
    }
  }

  void add_count(const Formula& literal) {
    add_rule({"rule", "count($name = $1) $2", {literal, occurrences_}});
  }

  void add_same_length() {
    std::vector<Formula> lengths = members(true);
    for (Formula& member : lengths) {
      member = call("len(", member);
    }
    add_claim({lengths.size() > 1 ? spellings_of(joined(lengths, "=="), names_) : Words{},
               sentence_->sentence.text});
    subject_.is_measure_used = false;
  }

  // Values that are named together differ from each other, unless they make a pair.
  Formula distinct_arguments(const std::vector<Formula>& all) const {
    const Value* const first = all.empty() ? nullptr : value_of(all[0]);
    if (first == nullptr || (!first->is_many() && all.size() == 1)) {
      return read_formula("\\unknown");
    }
    const bool is_matrix =
        first->field.is_array() && first->is_repeated && all[0][0].subscripts.size() > 1;
    const bool is_within_row = all.size() > 1 && !subject_.is_tuple && first->depth > 0;
    return read_formula(is_within_row ? "each" : is_matrix ? "all" : "") + joined(all, ",");
  }

  // All the formula's clauses as one rule.
  Words spell(const Formula& formula) {
    Words rules;
    for (const Formula& clause : clauses_of(formula)) {
      const Words spellings = spell_clause(clause);
      if (spellings.empty() || clauses_of(formula).size() == 1) {
        return spellings;
      }
      rules.push_back(spellings[0]);
    }
    return {fmt::to_string(fmt::join(rules, "\n"))};
  }

  // count(s_i = "x") counts the characters of a text.
  Formula with_text_counted(Formula clause) const {
    const bool is_count = clause.size() > 5 && clause[0].text == "count" && clause[3].is("==") &&
                          clause[4].kind == Symbol::Kind::literal;
    const Value* const text = is_count ? value_of({clause[2]}) : nullptr;
    if (text != nullptr) {
      clause[3].text = ",";
      clause[2].subscripts.clear();
      if (text->depth > 0 && !text->is_many()) {
        clause.insert(clause.begin() + 2, {Symbol::Kind::name, "each"});
      }
    }
    return clause;
  }

  Words spell_clause(const Formula& clause) {
    const Chain chain(clause);
    if (take_length(chain) || take_long_number(chain) || take_digits(chain) ||
        take_literals(clause)) {
      return {""};
    }
    for (std::size_t side = 0; side < chain.relations.size(); ++side) {
      const Symbol& relation = chain.relations[side];
      for (Formula member : split(chain.sides[side], ",")) {
        std::erase_if(member, [](const Symbol& one) {
          return one.is("|") || one.text == "len" || one.depth_change() != 0;
        });
        if (value_of(member) != nullptr && !relation.is(">") && !relation.is(">=") &&
            !relation.is("!=")) {
          found_.bounded.try_emplace(value_of(member)->name, chain.sides.back());
        }
      }
    }
    return spellings_of(with_text_counted(clause), names_);
  }

  void add_formula(const Formula& formula) {
    for (const Formula& clause : clauses_of(formula)) {
      Claim claim{spell_clause(clause), sentence_->sentence.text};
      const Chain chain(clause);
      for (std::size_t link = 0; chain.relations.size() > 1 && link < chain.relations.size() &&
                                 std::ranges::none_of(chain.sides, is_dots);
           ++link) {
        claim.parts =
            claim.parts +
            spellings_of(chain.sides[link] + Formula{chain.relations[link]} + chain.sides[link + 1],
                         names_);
      }
      add_claim(std::move(claim));
    }
  }

  void add_claim(Claim claim) {
    has_stated_ |= mode_ == Mode::strict && !claim.is_hint;
    claim.is_doubtful |= is_doubtful_;
    claim.needs_whole_sentence = mode_ == Mode::strict;
    if (claim.spellings != Words{""}) {
      found_.claims.push_back(std::move(claim));
    }
  }

  // A length that an earlier value gives goes into the pattern.
  bool take_length(const Chain& chain) {
    const Formula& side = chain.sides[0];
    const bool is_length =
        (side.size() == 3 && side[0].is("|")) || (side.size() == 4 && side[0].text == "len");
    const Value* const text = is_length ? names_.find(side.end()[-2]).value : nullptr;
    if (text == nullptr || text->field.is_array() ||
        (!is_text(*text) && (text->is_size || has_limit({side.end()[-2]})))) {
      return false;
    }
    return chain.relations.size() == 1 && chain.relations[0].is("==") &&
           set_length(*text, chain.sides[1]);
  }

  bool set_length(const Value& text, const Formula& length) {
    Alphabet& alphabet = found_.texts[text.name];
    if (length.size() == 1 && names_.is_index(length) && !is_known(length)) {
      names_.add_length(length[0], text);
    }
    const std::optional<std::string> count = names_.text_of(length, Subscripts::dropped);
    if (count == "len(" + text.name + ")") {
      return true;
    }
    const bool is_earlier = std::ranges::all_of(length, [&](const Symbol& symbol) {
      const Value* const value = names_.find(symbol).value;
      return value == nullptr || (value < &text && !is_text(*value));
    });
    if (!count || !is_earlier || !(alphabet.length.empty() || alphabet.length == *count)) {
      return false;
    }
    alphabet.length = *count;
    return true;
  }

  // c_i = "W" or c_i = "B"
  bool take_literals(const Formula& clause) {
    Words listed;
    std::set<const Value*> values;
    for (const Symbol& symbol : clause) {
      if (symbol.kind == Symbol::Kind::literal) {
        listed.push_back(symbol.text);
      } else if (symbol.is_name() && !picks_element({symbol})) {
        values.insert(value_of({symbol}));
      } else if (!contains(" == in or { } , ", " " + symbol.text + " ")) {
        return false;
      }
    }
    if (listed.size() < 2 || values.size() != 1 || values.contains(nullptr)) {
      return false;
    }
    Alphabet& alphabet = found_.texts[(*values.begin())->name];
    alphabet.sentence = sentence_->sentence.text;
    extend(alphabet, "", listed);
    return true;
  }

  // 0 <= a_{i,j} <= 1, where those are the characters of a word.
  bool take_digits(const Chain& chain) {
    const Value* const text = chain.sides.size() == 3 ? value_of(chain.sides[1]) : nullptr;
    const auto is_one_digit = [](const Formula& side) {
      return small_number(side) >= 0 && small_number(side) <= 9;
    };
    if (text == nullptr || !text->field.is_text || text->field.size.empty() ||
        !is_one_digit(chain.sides[0]) || !is_one_digit(chain.sides[2]) ||
        spelled(chain.relations) != spelled(read_formula("<= <="))) {
      return false;
    }
    found_.texts[text->name].symbols = spelled(chain.sides[0]) + "-" + spelled(chain.sides[2]);
    found_.texts[text->name].sentence = sentence_->sentence.text;
    return true;
  }

  // 1 <= n < 10^100
  bool take_long_number(const Chain& chain) {
    constexpr int most_digits_in_64_bits = 18;
    static const RE2 power_of_ten(R"(10\^(\d{1,7}))");
    const std::string lowest = spelled(chain.sides[0]);
    int digits = 0;
    if (chain.sides.size() != 3 || (lowest != "0" && lowest != "1") ||
        !RE2::FullMatch(spelled(chain.sides[2]), power_of_ten, &digits) ||
        digits <= most_digits_in_64_bits) {
      return false;
    }
    const bool has_zero = lowest == "0" && chain.relations[0].is("<=");
    return std::ranges::all_of(split(chain.sides[1], ","), [&](const Formula& member) {
      const Value* const value = value_of(member);
      if (value != nullptr) {
        const std::string top = chain.relations[1].is("<=") ? fmt::format("|10{{{}}}", digits) : "";
        found_.texts[value->name].pattern =
            fmt::format("[1-9][0-9]{{0,{}}}{}{}", digits - 1, top, has_zero ? "|0" : "");
        found_.texts[value->name].sentence = sentence_->sentence.text;
      }
      return value != nullptr;
    });
  }

  void add_symbols(const Match& match) {
    const bool is_literal = match.action == "literal";
    const Words listed = is_literal ? literals_in(match.filled()) : Words{};
    std::vector<Formula> all = members(true);
    // Digits that are separated by spaces look like numbers.
    if (const std::vector<Formula> numbers = members(false);
        all.empty() && numbers.size() == 1 && !has_limit(numbers[0]) && !listed.empty() &&
        parse_number<int>(listed[0]) && !value_of(numbers[0])->is_size) {
      all = numbers;
    }
    is_understood_ &= mode_ != Mode::strict || (!all.empty() && is_literal != listed.empty());
    for (const Formula& member : all) {
      const Value* const value = value_of(member);
      if (value == nullptr) {
        is_understood_ &= mode_ != Mode::strict;
      } else if (picks_element(member) && listed.size() == 1) {
        add_formula(member + read_formula("=") + Formula{{Symbol::Kind::literal, listed[0]}});
      } else {
        Alphabet& alphabet = found_.texts[value->name];
        alphabet.sentence = sentence_->sentence.text;
        extend(alphabet, is_literal ? "" : match.argument, listed);
      }
    }
  }

  // Where the markup is lost, `A, B` and `0, 1` are formulas.
  Words literals_in(const Formula& formula) const {
    Words literals;
    for (const Formula& member : split(formula, ",")) {
      if (member.size() != 1 || !member[0].subscripts.empty() ||
          (member[0].is_name() && !names_.is_index(member))) {
        return {};
      }
      literals.push_back(member[0].text);
    }
    return literals;
  }

  static void extend(Alphabet& alphabet, std::string_view range, const Words& listed) {
    alphabet.symbols += contains(alphabet.symbols, range) ? "" : range;
    for (const std::string& word : listed) {
      if (std::ranges::count(alphabet.words, word) == 0) {
        alphabet.words.push_back(word);
      }
    }
  }

  // The story may be the only place that names a tree, a permutation or an alphabet.
  void read_hints(const Phrased& sentence) {
    sentence_ = &sentence;
    is_doubtful_ = false;
    Alphabet alphabet;
    for (const Match& match : sentence.matches) {
      const bool is_guess = match.action == "guess";
      const Claim claim{.is_doubtful = is_guess};
      if (match.action == "symbols" || match.action == "literal") {
        extend(alphabet, match.action == "symbols" ? match.argument : "",
               match.action == "literal" ? literals_in(match.filled()) : Words{});
      } else if ((match.action != "hint" && !(is_guess && !sections_.has_diagram)) ||
                 !hints_.insert(match.argument).second) {
        continue;
      } else if (contains(match.argument, "$from")) {
        graph_claims_.push_back({match.argument, claim});
      } else {
        add_hint_on_lists(match, claim);
      }
    }
    if (!alphabet.symbols.empty() || alphabet.words.size() > 1) {
      found_.story_alphabets.push_back(std::move(alphabet));
    }
  }

  void add_hint_on_lists(const Match& match, Claim claim) {
    for (const Value& value : names_.values()) {
      const auto limit = found_.bounded.find(value.name);
      const Formula& size = value.field.is_array() ? value.field.size : value.rows;
      const bool is_index =
          limit == found_.bounded.end() || spelled(limit->second) == spelled(size);
      if (value.is_many() && (claim.is_doubtful ? value.field.is_array() : is_index)) {
        claim.spellings = spell(substituted(match.filled(), "$name", symbol_of(value)));
        add_claim(claim);
      }
    }
  }

  // "n — the length of the string"
  void add_explained_lengths() {
    for (const Value& text : names_.values()) {
      Claim claim{.is_hint = true};
      for (const Value& number :
           std::span(names_.values().data(), &text - names_.values().data())) {
        if (is_text(text) && !is_text(number) && lines_with_lengths_.contains(number.line)) {
          claim.spellings.push_back(fmt::format("len({}) == {}", text.name, number.name));
        }
      }
      found_.claims.push_back(std::move(claim));
    }
  }

  // Neighbours on a repeated line that have the same limit, or none.
  bool may_be_edge(const Value& from, const Value& to) const {
    const auto limit_of = [&](const Value& end) {
      return found_.bounded.contains(end.name) ? found_.bounded.at(end.name) : Formula{};
    };
    const Formula limit = limit_of(to);
    const bool is_chained = spelled(limit_of(from)) == spelled(symbol_of(to));
    return from.line == to.line && from.is_repeated && !from.field.is_array() &&
           !to.field.is_array() && (is_chained || spelled(limit_of(from)) == spelled(limit)) &&
           (limit.empty() || std::ranges::any_of(limit, &Symbol::is_name));
  }

  void add_graph_claim(GraphClaim& graph) {
    const std::vector<Value>& values = names_.values();
    std::vector<const Value*> starts;
    for (std::size_t index = 0; index + 1 < values.size(); ++index) {
      if (may_be_edge(values[index], values[index + 1]) &&
          (starts.empty() || starts.back()->line != values[index].line)) {
        starts.insert(values[index].line == graph.line ? starts.begin() : starts.end(),
                      &values[index]);
      }
    }
    // A second tree is another one, if there is another.
    if (graph.rule.starts_with("tree") && !graph.claim.sentence.empty() && ++stated_trees_ > 1 &&
        graph.line == 0 && starts.size() > 1) {
      std::rotate(starts.begin(), starts.begin() + 1, starts.end());
    }
    // Later pairs are often queries. Only a tree cannot be taken for those.
    const bool is_tree = graph.rule.starts_with("tree");
    for (const Value* const from : std::span(starts).first(
             is_tree ? starts.size() : std::min<std::size_t>(starts.size(), 1))) {
      for (const std::string_view way : split_at(graph.rule, '/')) {
        const Value& to = from[1];
        const std::string rule = replaced(
            replaced(
                replaced(trim_end(way.substr(way.find_first_not_of(' '))), "$from", from->name),
                "$to", to.name),
            " and ", "\n");
        const Value& first_size = *std::ranges::find_if(
            values, [&](const Value& value) { return value.depth >= from->depth - 1; });
        const auto vertices =
            is_tree ? names_.text_of(plus(from->rows, 1), Subscripts::dropped) : first_size.name;
        graph.claim.spellings.push_back(
            vertices && !found_.bounded.contains(to.name)
                ? fmt::format("1 <= {}, {} <= {}\n{}", from->name, to.name, *vertices, rule)
                : rule);
      }
    }
    for (const Value& parent : is_tree ? values : std::vector<Value>{}) {
      if (parent.is_many() &&
          (found_.bounded.contains(parent.name) || small_number(parent.field.first_index) == 2)) {
        const Formula& others = parent.field.is_array() ? parent.field.size : parent.rows;
        const auto vertices = names_.text_of(plus(others, 1), Subscripts::dropped);
        graph.claim.spellings.push_back(
            fmt::format("1 <= {0} <= {1}\ntree({0}, i)", parent.name, vertices.value_or("?")));
      }
    }
    found_.claims.push_back(std::move(graph.claim));
  }

  const Sections& sections_;
  Names& names_;
  const std::set<std::string>& texts_;
  Constraints found_;
  std::vector<GraphClaim> graph_claims_;
  std::set<std::string_view> hints_;
  int stated_trees_ = 0;
  std::set<int> lines_with_lengths_;
  int line_ = 0;  // The one that the prose is describing.

  // Of the current sentence.
  const Phrased* sentence_ = nullptr;
  Mode mode_ = Mode::strict;
  Subject subject_;
  bool is_understood_ = true;
  std::vector<Formula> literals_;
  Formula occurrences_;  // As `>= 1`, for the literals that follow.
  bool has_unknown_word_ = false;
  int plain_unknown_words_ = 0;   // If they are all that is not understood in the clause.
  std::size_t clause_start_ = 0;  // Among the claims.
  bool has_stated_ = false;       // The clause has given a rule.
  bool is_across_tests_ = false;
  bool is_doubtful_ = false;  // Of the current phrase.
};

}  // namespace

Constraints read_constraints(const Sections& sections, Names& names,
                             const std::set<std::string>& texts) {
  return ConstraintReader(sections, names, texts).run();
}

}  // namespace refute::statement
