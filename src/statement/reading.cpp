// Finds the layout that fits the samples, and hands its constraints to the drafting engine.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <deque>

#include "base/errors.h"
#include "base/text.h"
#include "format/draft/stated.h"
#include "statement/constraints.h"
#include "statement/statement.h"

namespace refute::statement {
namespace {

using format::Column;
using format::Origin;
using format::StatedRule;

Sections sections_of(const Statement& statement) {
  Sections sections{phrased(statement.story, Topic::story),
                    phrased(statement.input, Topic::input),
                    phrased(statement.constraints, Topic::input),
                    {},
                    std::ranges::any_of(statement.input, &Block::is_preformatted),
                    statement.may_have_lost_exponents};
  std::set<std::string> seen;
  for (const Phrased& sentence : sections.input) {
    seen.insert(sentence.sentence.text);
  }
  std::erase_if(sections.story,
                [&](const Phrased& one) { return seen.contains(one.sentence.text); });
  for (const auto& part : {sections.story, phrased(statement.output, Topic::story)}) {
    for (const Phrased& one : part) {
      if (has_action(one, "promise") && seen.insert(one.sentence.text).second) {
        sections.promises.push_back({one.sentence, find_phrases(one.sentence, Topic::input), -1});
      }
    }
  }
  return sections;
}

struct Fit {
  Names names;
  format::SampledLayout sampled;
};

format::Columns columns_of(const Names& names) {
  format::Columns columns;
  for (const Value& value : names.values()) {
    columns.push_back({.name = value.name,
                       .line = value.line,
                       .block = value.line,
                       .is_size = value.is_size,
                       .is_element = value.field.is_array(),
                       .is_repeated = value.is_repeated,
                       .type = value.field.is_text ? Column::Type::text : Column::Type::integer,
                       .limit = value.field.is_text ? spelled(value.field.size) : ""});
  }
  return columns;
}

// The reading with the fewest unlikely answers to its doubts.
std::optional<Fit> fitting_layout(const Statement& statement, const Sections& sections) {
  constexpr std::size_t max_readings = 150;
  std::vector<Form> queries = query_forms(sections.input);
  queries = queries.empty() ? query_forms(sections.story) : queries;
  std::set<std::string> tried;
  std::deque<Doubts> waiting(1);
  for (std::size_t count = 0; count < max_readings && !waiting.empty(); ++count) {
    Doubts doubts = std::move(waiting.front());
    waiting.pop_front();
    Names names(sections.has_diagram && doubts.choose(2) == 0
                    ? layout_of_diagrams(statement.input, queries, doubts)
                    : layout_of_prose(sections.input, queries, doubts));
    std::ranges::move(doubts.variations(), std::back_inserter(waiting));
    if (const std::optional<std::string> source = names.source();
        source && tried.insert(*source).second) {
      if (auto sampled = format::sample_layout(*source, columns_of(names), statement.samples)) {
        return Fit{std::move(names), std::move(*sampled)};
      }
    }
  }
  return std::nullopt;
}

std::string class_member(const std::string& symbol) {
  return (contains("\\]^-", symbol) ? "\\" : "") + symbol;
}

// What follows the name in a rule that gives the alphabet. Empty if there is none.
std::string alphabet_rule(const Alphabet& alphabet, const std::string& repeats) {
  if (!alphabet.pattern.empty()) {
    return "~ " + alphabet.pattern;
  }
  std::string symbols = alphabet.symbols;
  for (const std::string& word : alphabet.words) {
    symbols +=
        word.size() == 1 && (word == "-" || !contains(symbols, word)) ? class_member(word) : "";
  }
  return symbols.empty() ? "" : fmt::format("~ [{}]{}", symbols, repeats);
}

// Each value that is a text gets its pattern, or else only its length.
std::vector<StatedRule> text_rules(const Constraints& constraints, format::Columns& columns,
                                   Words& sentences) {
  std::vector<Alphabet> borrowed;  // For a text of which the input section says nothing.
  for (const auto& [name, alphabet] : constraints.texts) {
    borrowed.push_back(alphabet);
  }
  std::ranges::copy(constraints.story_alphabets, std::back_inserter(borrowed));
  std::vector<StatedRule> rules;
  for (Column& column : columns) {
    const auto stated = constraints.texts.find(column.name);
    if (stated == constraints.texts.end() && column.type != Column::Type::text) {
      continue;
    }
    const Alphabet alphabet = stated == constraints.texts.end() ? Alphabet{} : stated->second;
    const bool has_length_rule = std::ranges::any_of(constraints.claims, [&](const Claim& claim) {
      return !claim.spellings.empty() &&
             (contains(claim.spellings[0], "len(" + column.name + ")") ||
              contains(claim.spellings[0], "|" + column.name + "|"));
    });
    // The prose may speak of digits or letters near a number.
    if (stated == constraints.texts.end() && !has_length_rule &&
        format::type_of(column.words) != Column::Type::text &&
        constraints.bounded.contains(column.name)) {
      column.type = format::type_of(column.words);
      continue;
    }
    column.type = Column::Type::text;
    const bool is_one_symbol =
        !has_length_rule &&
        std::ranges::all_of(column.words, [](const auto& word) { return word.size() == 1; });
    const std::string repeats = !alphabet.length.empty() ? "{" + alphabet.length + "}"
                                : is_one_symbol          ? ""
                                                         : "+";
    StatedRule& rule = rules.emplace_back(StatedRule{.replaces = column.name});
    if (!has_length_rule && alphabet.length.empty() && !is_one_symbol &&
        alphabet.words.size() > 1 &&
        std::ranges::any_of(alphabet.words,
                            [](const std::string& word) { return word.size() > 1; })) {
      rule.spellings.push_back(
          fmt::format(R"({} in {{"{}"}})", column.name, fmt::join(alphabet.words, R"(", ")")));
    }
    const bool is_stated = !alphabet.sentence.empty();
    for (const Alphabet& one : is_stated ? std::vector{alphabet} : borrowed) {
      if (const std::string text = alphabet_rule(one, repeats); !text.empty()) {
        rule.spellings.push_back(column.name + " " + text);
      }
    }
    if (!alphabet.length.empty()) {
      rule.parts = {fmt::format("len({}) == {}", column.name, alphabet.length)};
    }
    sentences.push_back(alphabet.sentence);
  }
  return rules;
}

// A statement may say in three ways that a graph is a tree.
void drop_implied_rules(std::vector<format::DraftRule>& rules) {
  static const RE2 graph_rule(R"((tree|simple)\((\w+), (\w+)\))");
  Words implied;
  for (const format::DraftRule& rule : rules) {
    if (rule.text().starts_with("permutation(") || rule.text().starts_with("increasing(")) {
      implied.push_back("distinct" + rule.text().substr(rule.text().find('(')));
    }
    std::string kind;
    std::string from;
    std::string to;
    if (rule.origin == Origin::statement &&
        RE2::FullMatch(rule.text(), graph_rule, &kind, &from, &to)) {
      const auto property = [&](std::string_view name) {
        return fmt::format("{}({}, {})", name, from, to);
      };
      implied = implied + Words{property("distinct"), from + " != " + to} +
                (kind == "tree" ? Words{property("simple"), property("connected"), property("dag")}
                                : Words{});
    }
  }
  std::erase_if(rules, [&](const format::DraftRule& rule) {
    return std::ranges::count(implied, rule.text()) > 0;
  });
}

// `1 <= n` and then `n <= 9` read better as one.
void join_bounds(std::vector<format::DraftRule>& rules) {
  static const RE2 lower_bound(R"([^ ]+ <=? ([A-Za-z][^ ]*))");
  for (std::size_t index = 1; index < rules.size(); ++index) {
    std::string name;
    format::DraftRule& lower = rules[index - 1];
    if (lower.origin == Origin::statement && rules[index].origin == Origin::statement &&
        RE2::FullMatch(lower.subject, lower_bound, &name) &&
        rules[index].subject.starts_with(name + " <")) {
      lower.subject += rules[index].subject.substr(name.size());
      rules.erase(rules.begin() + static_cast<int>(index));
    }
  }
}

format::Draft draft_of(const Statement& statement, const Sections& sections, Fit fit) {
  std::set<std::string> texts;
  for (const Column& column : fit.sampled.columns) {
    if (column.type == Column::Type::text) {
      texts.insert(column.name);
    }
  }
  Constraints constraints = read_constraints(sections, fit.names, texts);
  Words sentences;
  std::vector<StatedRule> rules = text_rules(constraints, fit.sampled.columns, sentences);
  for (const Claim& claim : constraints.claims) {
    rules.push_back({claim.spellings, claim.is_doubtful ? Origin::samples : Origin::statement,
                     claim.is_hint, "", claim.parts});
    sentences.push_back(claim.sentence);
  }
  fit.sampled.source = fit.names.source().value_or(fit.sampled.source);
  format::Draft draft =
      format::complete_draft(fit.sampled, rules, statement.samples).value_or(format::Draft{});
  for (std::size_t index = 0; index < rules.size(); ++index) {
    if (!rules[index].is_kept && !sentences[index].empty()) {
      constraints.unread.push_back(sentences[index]);
    }
  }
  drop_implied_rules(draft.rules);
  join_bounds(draft.rules);
  draft.unread = std::move(constraints.unread);
  return draft;
}

// Without a layout of the statement's, none of its constraints has a name to hold on to.
format::Draft draft_of_samples(const Statement& statement, const Sections& sections) {
  std::optional<format::Draft> draft = format::draft_format(statement.samples);
  if (!draft) {
    throw UsageError(
        "no layout that refute can read from it fits its samples; describe the input with "
        "--format");
  }
  for (const Phrased& sentence : sections.input) {
    const auto has_bound = [](const Piece& piece) { return has_relation(piece.formula); };
    if (std::ranges::any_of(sentence.sentence.pieces, has_bound) ||
        has_action(sentence, "promise") || has_action(sentence, "alarm")) {
      draft->unread.push_back(sentence.sentence.text);
    }
  }
  for (const auto* const part : {&sections.constraints, &sections.promises}) {
    std::ranges::transform(*part, std::back_inserter(draft->unread),
                           [](const Phrased& one) { return one.sentence.text; });
  }
  return *draft;
}

}  // namespace

format::Draft format_of(const Statement& statement) {
  if (statement.is_interactive) {
    throw UsageError(
        "the problem is interactive, so its statement does not say what the hidden input is; "
        "describe that with --format");
  }
  const Sections sections = sections_of(statement);
  std::optional<Fit> fit = fitting_layout(statement, sections);
  format::Draft draft = fit ? draft_of(statement, sections, std::move(*fit)) : format::Draft{};
  if (draft.layout.empty()) {
    draft = draft_of_samples(statement, sections);
  }
  std::set<std::string> seen;
  std::erase_if(draft.unread,
                [&](const std::string& sentence) { return !seen.insert(sentence).second; });
  return draft;
}

}  // namespace refute::statement
