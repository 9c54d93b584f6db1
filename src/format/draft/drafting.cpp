// Drafts a format in steps: the layout, a rule for each of its columns, then rules that join them.

#include "format/draft/draft.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "format/draft/guesses.h"
#include "format/parse.h"
#include "format/read.h"

namespace refute::format {
namespace {

SampleLines lines_of(std::string_view input) {
  SampleLines lines;
  for (const std::string_view line : split_lines(trim_end(input))) {
    lines.push_back({trim_end(line), split_tokens(line)});
  }
  return lines;
}

// True if each answer has one line for each of that many things.
bool answers_follow(std::span<const Sample> samples, const std::vector<std::int64_t>& counts) {
  return counts.size() == samples.size() && std::ranges::max(counts) > 1 &&
         std::ranges::equal(samples, counts, [](const Sample& sample, std::int64_t count) {
           return sample.answer && std::ssize(split_lines(trim_end(*sample.answer))) == count;
         });
}

// Finds the repeat whose rounds are tests or queries. Those do not depend on each other, and one of
// them is enough, whatever the samples have.
void mark_questions(std::span<const Sample> samples, const Sketch& sketch, const Findings& findings,
                    Columns& columns) {
  const int last = static_cast<int>(sketch.blocks.size()) - 1;
  const BlockSketch& block = sketch.blocks.back();
  const bool has_tests =
      sketch.loop == Sketch::Loop::counted &&
      (sketch.loop_start == 1 || answers_follow(samples, findings.repeats.at(none)));
  const bool has_queries = sketch.loop == Sketch::Loop::no && block.repeats && !block.line.array &&
                           answers_follow(samples, findings.repeats.at(last));
  const int query_count = has_queries ? block.repeats.value_or(Size{}).first : none;
  for (Column& column : columns) {
    column.counts_questions = column.slot == (has_tests ? sketch.loop_count.first : query_count);
    column.is_question = has_queries && column.block == last;
    column.is_test_case = column.is_question && last == 1 && sketch.blocks[0].line.scalars == 1;
  }
}

}  // namespace

Guesses::Guesses(std::span<const Sample> samples) : samples_(samples) {
  constexpr int full_trials = 12;
  for (const Sample& sample : samples) {
    bytes_left_ += full_trials * std::ssize(sample.input);
  }
}

bool Guesses::try_draft(Draft changed) {
  try {
    const Format format = parse_unfinished_format(changed.print());
    const auto is_read = [&](const Sample& sample) {
      bytes_left_ -= std::ssize(sample.input);
      return bytes_left_ >= 0 && try_reading(format, sample.input);
    };
    if (format.ambiguity || !std::ranges::all_of(samples_, is_read)) {
      return false;
    }
  } catch (const UsageError&) {
    return false;
  }
  draft_ = std::move(changed);
  return true;
}

bool Guesses::try_replacing(const DraftRule& rule) {
  Draft changed = draft_;
  const auto old = std::ranges::find(changed.rules, rule.subject, &DraftRule::subject);
  if (old == changed.rules.end()) {
    return false;
  }
  *old = rule;
  return try_draft(std::move(changed));
}

bool Guesses::try_adding_all(const DraftRules& rules) {
  Draft changed = draft_;
  changed.rules.insert(changed.rules.end(), rules.begin(), rules.end());
  return try_draft(std::move(changed));
}

bool Guesses::try_adding_one_of(const DraftRules& rules) {
  return std::ranges::any_of(rules, [&](const DraftRule& rule) { return try_adding(rule); });
}

std::optional<Draft> draft_format(std::span<const Sample> samples, LowerBounds lower_bounds) {
  std::vector<SampleLines> lines;
  for (const Sample& sample : samples) {
    if (lines.emplace_back(lines_of(sample.input)).empty()) {
      return std::nullopt;
    }
  }
  const std::optional<Sketch> sketch = lines.empty() ? std::nullopt : find_sketch(lines);
  const std::optional<Findings> findings = sketch ? read_samples(*sketch, lines) : std::nullopt;
  if (!sketch || !findings) {
    return std::nullopt;
  }
  auto [layout, columns] = name_layout(*sketch, *findings, lines[0].back().text);
  mark_questions(samples, *sketch, *findings, columns);

  Draft draft{std::move(layout)};
  for (Column& column : columns) {
    if (lower_bounds == LowerBounds::down_to_one) {
      column.values.low = std::min<Wide>(column.values.low, 1);
    }
    std::ranges::copy(own_rules(column), std::back_inserter(draft.rules));
  }
  Guesses guesses(samples);
  if (!guesses.try_draft(std::move(draft))) {
    return std::nullopt;
  }
  tie_to_earlier_numbers(columns, guesses);
  guess_relations(columns, guesses);
  guess_list_rules(columns, guesses);
  return guesses.draft();
}

}  // namespace refute::format
