#include "format/draft/stated.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "base/errors.h"
#include "base/text.h"
#include "format/make/builder.h"
#include "format/make/random_choices.h"
#include "format/parse.h"
#include "format/read.h"

namespace refute::format {
namespace {

// It reads any word, until a better pattern is known.
DraftRule any_text(const Column& column, bool has_spaces) {
  return {column.name, "~", has_spaces ? "[ -~]+" : "[!-~]+"};
}

bool has_spaces(const Column& column) {
  return std::ranges::any_of(column.words,
                             [](std::string_view word) { return contains(word, " "); });
}

int variable_of(const Format& format, const Column& column) {
  return static_cast<int>(std::ranges::find(format.variables, column.name, &Variable::name) -
                          format.variables.begin());
}

// The line of the rule that mostly keeps inputs from being made. Nothing if they can be.
std::optional<std::string> obstacle_in(const Format& format) {
  constexpr int tries = 60;
  constexpr std::size_t max_values = 100'000;
  Random random(0);
  std::map<std::size_t, int> counts;
  for (int done = 0; done < tries; ++done) {
    RandomChoices choices(format, {1 + done % 6, 200, power(10, 1 + done % 3 * 9)}, random);
    const Built built = build(format, choices, max_values);
    if (built.legal) {
      return std::nullopt;
    }
    ++counts[built.obstacle];
  }
  const std::size_t position =
      std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; })->first;
  std::string_view rest =
      std::string_view(format.source).substr(format.source.rfind('\n', position) + 1);
  const std::string_view line = take_line(rest);
  return std::string(trim_end(line.substr(0, line.find(guess_mark))));
}

enum class Side : std::uint8_t { lower, upper };

// A size is at least 0 whatever the statement says, which is no bound of the statement's.
bool has_stated_bound(const Format& format, int variable, Side side) {
  return std::ranges::any_of(
      format.scopes[format.variables[variable].scope].rules, [&](const Rule& rule) {
        const Expr& condition = rule.condition;
        const bool is_bound = (condition.op == Op::less || condition.op == Op::less_equal) &&
                              !condition.has(Op::absolute);
        return !rule.source.empty() &&
               (is_bound ? condition.operands[side == Side::lower ? 1 : 0] : condition)
                   .has(variable);
      });
}

class Completion {
 public:
  Completion(const SampledLayout& layout, std::span<const Sample> samples, const Words& banned)
      : layout_(layout), columns_(layout.columns), banned_(banned), guesses_(samples) {}

  std::optional<Draft> run(std::vector<StatedRule>& rules) {
    Draft draft{layout_.source};
    for (Column& column : columns_) {
      find_values(column);
      if (column.type == Column::Type::text) {
        draft.rules.push_back(any_text(column, has_spaces(column)));
      } else if (column.type == Column::Type::decimal) {
        draft.rules.push_back(own_rules(column).back());
      }
    }
    if (!guesses_.try_draft(std::move(draft))) {
      return std::nullopt;
    }
    for (const bool is_hint : {false, true}) {
      for (StatedRule& rule : rules) {
        if (rule.is_hint == is_hint) {
          state(rule);
        }
      }
    }
    // In l <= r <= n, a guess for n is enough for all three.
    Format format = parse_unfinished_format(guesses_.draft().print());
    std::set<std::string> unstated;
    for (const bool has_upper_rule : {false, true}) {
      for (const Column& column : columns_) {
        if (has_stated_bound(format, variable_of(format, column), Side::upper) != has_upper_rule) {
          continue;
        }
        if (close_bounds(format, column)) {
          unstated.insert(column.name);
        }
        if (const std::string source = guesses_.draft().print(); source != format.source) {
          format = parse_unfinished_format(source);
        }
      }
    }
    if (!unstated.empty()) {
      tie_to_earlier_numbers(columns_, guesses_);
      std::erase_if(columns_, [&](const Column& one) {
        return !unstated.contains(one.name) || one.words.empty();
      });
      guess_relations(columns_, guesses_);
    }
    return guesses_.draft();
  }

 private:
  void state(StatedRule& rule) {
    const Draft before = guesses_.draft();
    rule.is_kept = std::ranges::any_of(
        rule.spellings, [&](const std::string& one) { return try_stating(rule, one); });
    for (const std::string& part : rule.is_kept ? Words{} : rule.parts) {
      try_stating({.origin = rule.origin}, part);
    }
    if (!rule.is_kept || !(rule.is_hint || rule.keeps_limits)) {
      return;
    }
    const std::vector<Variable> old = parse_unfinished_format(before.print()).variables;
    const std::vector<Variable> now = parse_unfinished_format(guesses_.draft().print()).variables;
    const auto keeps_limit = [](const Variable& wide, const Variable& narrow) {
      return !wide.is_written() || wide.bounds.high > std::numeric_limits<std::int64_t>::max() ||
             wide.bounds.high - narrow.bounds.high <= magnitude(wide.bounds.high) / 2;
    };
    if (rule.is_hint ? std::ranges::equal(old, now, {}, &Variable::bounds, &Variable::bounds)
                     : old.size() <= now.size() &&
                           !std::equal(old.begin(), old.end(), now.begin(), keeps_limit)) {
      guesses_.try_draft(before);
    }
  }

  bool try_stating(const StatedRule& rule, const std::string& spelling) {
    Draft changed = guesses_.draft();
    for (const std::string_view line : split_lines(spelling)) {
      if (std::ranges::count(banned_, line) > 0) {
        return false;
      }
      const DraftRule stated{.subject = std::string(line), .origin = rule.origin};
      const auto replaced = std::ranges::find_if(changed.rules, [&](const DraftRule& old) {
        return old.text() == line ||
               (!old.relation.empty() &&
                (old.subject == rule.replaces || line.starts_with(old.subject + " ")) &&
                (old.relation == "~") == !rule.replaces.empty());
      });
      if (replaced == changed.rules.end() && !line.empty()) {
        changed.rules.push_back(stated);
      } else if (replaced != changed.rules.end() && replaced->origin == Origin::samples) {
        *replaced = stated;
      }
    }
    return guesses_.try_draft(std::move(changed));
  }

  // Guesses what no rule has settled. True if that is everything about the column.
  bool close_bounds(const Format& format, const Column& column) {
    const int index = variable_of(format, column);
    const Range bounds = format.variables[index].bounds;
    const bool lacks_top = bounds.high > std::numeric_limits<std::int64_t>::max();
    if (column.words.empty()) {
      return lacks_top && guesses_.try_adding({column.name, "<=", "9", "1"});
    }
    if (column.type == Column::Type::text) {
      // A length of n*m is often bounded by a rule that the ranges cannot follow.
      if (!lacks_top && bounds.high > power(10, 7)) {
        guesses_.try_adding({fmt::format("len({})", column.name), "<=", "10^7"});
      }
      return close_text(column, lacks_top);
    }
    const DraftRule likely = own_rules(column)[0];
    const bool lacks_bottom =
        bounds.low == -infinity || !has_stated_bound(format, index, Side::lower);
    if (lacks_top && lacks_bottom) {
      return guesses_.try_adding(likely);
    }
    if (lacks_top || lacks_bottom) {
      const bool is_positive = column.is_integer() && column.values.low > 0;
      guesses_.try_adding(lacks_top ? DraftRule{column.name, "<=", likely.object}
                                    : DraftRule{.subject = column.name,
                                                .lowest = is_positive ? "1" : likely.lowest});
    }
    return false;
  }

  bool close_text(const Column& column, bool lacks_length) {
    for (const Column& earlier : std::span(columns_.data(), &column - columns_.data())) {
      lacks_length =
          lacks_length &&
          !(earlier.is_integer() && earlier.is_scalar() && earlier.values.high > 1 &&
            guesses_.try_adding({fmt::format("len({})", column.name), "==", earlier.name}));
    }
    const std::string placeholder = any_text(column, has_spaces(column)).text();
    const bool lacks_pattern =
        std::ranges::count(guesses_.draft().rules, placeholder, &DraftRule::text) > 0;
    if (lacks_pattern) {
      DraftRule pattern = own_rules(column)[0];
      if (!lacks_length && !has_spaces(column)) {
        pattern = sized_text_rule(column, "");
        pattern.object.replace(pattern.object.size() - 2, 2, "+");
      }
      guesses_.try_replacing(pattern);
    }
    if (lacks_length && (!lacks_pattern || has_spaces(column))) {
      guesses_.try_adding(
          {fmt::format("len({})", column.name), "<=", fmt::to_string(column.values.high)});
    }
    return lacks_pattern && lacks_length;
  }

  const SampledLayout& layout_;
  Columns columns_;
  const Words& banned_;
  Guesses guesses_;
};

}  // namespace

std::optional<SampledLayout> sample_layout(const std::string& source, Columns columns,
                                           std::span<const Sample> samples) {
  Draft draft{source};
  for (const Column& column : columns) {
    const bool is_alone =
        std::ranges::count(columns, column.line, &Column::line) == 1 && !column.is_element;
    if (!column.is_size) {
      draft.rules.push_back(
          any_text(column, is_alone && column.type == Column::Type::text && column.limit.empty()));
    }
  }
  std::optional<SampledLayout> sampled(SampledLayout{source, std::move(columns)});
  try {
    const Format format = parse_unfinished_format(draft.print());
    for (const Sample& sample : samples) {
      const Instance instance = read_instance(format, sample.input);
      for (Column& column : sampled->columns) {
        const int variable = variable_of(format, column);
        for (int row = 0; row < instance.row_count(format.variables[variable].scope); ++row) {
          if (instance.number(variable, row) != absent) {
            column.words.push_back(sampled->words.emplace_back(instance.spelling(variable, row)));
          }
        }
      }
    }
  } catch (const UsageError&) {
    return std::nullopt;
  }
  for (Column& column : sampled->columns) {
    column.type = column.type == Column::Type::text ? column.type : type_of(column.words);
  }
  return sampled;
}

std::optional<Draft> complete_draft(const SampledLayout& layout, std::vector<StatedRule>& rules,
                                    std::span<const Sample> samples) {
  constexpr std::size_t max_banned = 4;
  Words banned;
  while (banned.size() <= max_banned) {
    std::optional<Draft> draft = Completion(layout, samples, banned).run(rules);
    std::optional<std::string> obstacle;
    try {
      obstacle = draft ? obstacle_in(parse_format(draft->print())) : std::nullopt;
    } catch (const UsageError&) {
      break;
    }
    if (!obstacle) {
      return draft;
    }
    banned.push_back(*obstacle);
  }
  // The obstacles may be rules that were only guessed.
  bool has_guesses = false;
  for (StatedRule& rule : rules) {
    has_guesses |= rule.keeps_limits && !std::exchange(rule.spellings, {}).empty();
  }
  return has_guesses ? complete_draft(layout, rules, samples) : std::nullopt;
}

}  // namespace refute::format
