// Finds the layout that fits the samples, and hands its constraints to the drafting engine.

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <deque>

#include "base/errors.h"
#include "base/text.h"
#include "format/draft/stated.h"
#include "statement/constraints.h"
#include "statement/statement.h"
#include "statement/texts.h"

namespace refute::statement {
namespace {

using format::Column;
using format::Origin;
using format::StatedRule;

// A subtask is one sentence, or all that follows its colon. Its limits hold for some tests only.
void remove_subtasks(std::vector<Phrased>& sentences, std::vector<Phrased>& last_subtask) {
  bool is_in_list = false;
  std::erase_if(sentences, [&](const Phrased& one) {
    const bool starts = has_action(one, "subtask") && !has_action(one, "line");
    if (starts) {
      last_subtask.clear();
      is_in_list = one.sentence.text.ends_with(':');
    }
    if (starts || is_in_list) {
      last_subtask.push_back(one);
    }
    return starts || is_in_list;
  });
}

Sections sections_of(const Statement& statement) {
  Sections sections{phrased(statement.story, Topic::story),
                    phrased(statement.input, Topic::input),
                    phrased(statement.constraints, Topic::input),
                    {},
                    {},
                    std::ranges::any_of(statement.input, &Block::is_preformatted),
                    statement.may_have_lost_exponents};
  remove_subtasks(sections.constraints, sections.last_subtask);
  remove_subtasks(sections.input, sections.last_subtask);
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
  remove_subtasks(sections.promises, sections.last_subtask);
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
  constexpr std::size_t max_readings = 100;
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

// A statement may say in three ways that a graph is a tree.
void drop_implied_rules(std::vector<format::DraftRule>& rules) {
  static const RE2 property(R"((\w+)\((\w+)(?:, (\w+))?\))");
  std::map<std::string, Origin> implied;  // With the surest rule that implies it.
  for (const format::DraftRule& rule : rules) {
    std::string kind;
    std::string from;
    std::string to;
    RE2::FullMatch(rule.text(), property, &kind, &from, &to);
    const std::string arguments = fmt::format("({}{}{})", from, to.empty() ? "" : ", ", to);
    Words weaker;
    if (kind == "permutation" || kind == "increasing") {
      weaker = {"distinct" + arguments};
    } else if (kind == "tree" || kind == "simple") {
      weaker = {"distinct" + arguments, fmt::format("{} != {}", from, to)};
    }
    for (const char* const name : {"simple", "connected", "dag"}) {
      weaker.push_back(kind == "tree" ? name + arguments : "");
    }
    for (const std::string& text : weaker) {
      implied[text] = std::max(implied[text], rule.origin);
    }
  }
  std::erase_if(rules, [&](const format::DraftRule& rule) {
    return implied.contains(rule.text()) && implied.at(rule.text()) >= rule.origin;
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

// As a person would list them: bounds, then what the texts look like, then the rest.
void sort_rules(std::vector<format::DraftRule>& rules) {
  std::ranges::stable_sort(rules, {}, [](const format::DraftRule& rule) {
    static const RE2 call(R"(\b(sum|count|gcd)\(|\[)");
    const std::string text = rule.text();
    if (contains(text, " ~ ") || contains(text, "len(")) {
      return 1;
    }
    return (contains(text, "<") || contains(text, " in ")) && !RE2::PartialMatch(text, call) ? 0
                                                                                             : 2;
  });
}

format::Draft draft_of(const Statement& statement, const Sections& sections, Fit fit) {
  Findings found;
  for (const Column& column : fit.sampled.columns) {
    if (column.type == Column::Type::text) {
      found.sampled_texts.insert(column.name);
    }
    std::set<char> symbols;
    for (const std::string_view word : column.words) {
      symbols.insert(word.begin(), word.end());
    }
    found.sampled_symbols[column.name].assign(symbols.begin(), symbols.end());
  }
  read_constraints(sections, fit.names, found);
  std::vector<StatedRule> rules;
  Words sentences;  // One for each rule.
  for (Column& column : fit.sampled.columns) {
    if (std::optional<StatedRule> rule = text_rule(column, found)) {
      rules.push_back(std::move(*rule));
      sentences.push_back(found.texts.contains(column.name) ? found.texts.at(column.name).sentence
                                                            : "");
    }
  }
  for (const Claim& claim : found.claims) {
    rules.push_back({claim.spellings, claim.is_doubtful ? Origin::samples : Origin::statement,
                     claim.is_hint, "", claim.parts, claim.is_doubtful && claim.sentence.empty()});
    sentences.push_back(claim.sentence);
  }
  fit.sampled.source = fit.names.source().value_or(fit.sampled.source);
  format::Draft draft =
      format::complete_draft(fit.sampled, rules, statement.samples).value_or(format::Draft{});
  for (std::size_t index = 0; index < rules.size(); ++index) {
    if (!rules[index].is_kept && !sentences[index].empty()) {
      found.unread.push_back(sentences[index]);
    }
  }
  drop_implied_rules(draft.rules);
  join_bounds(draft.rules);
  sort_rules(draft.rules);
  draft.unread = std::move(found.unread);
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
