#include "format/draft/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/errors.h"
#include "base/text.h"
#include "format/make/recipe.h"
#include "format/parse.h"

namespace refute::format {
namespace {

DraftRule read_guess(std::string_view text) {
  DraftRule rule;
  if (std::string_view rest = text;
      parse_number<double>(take_token(rest)) && rest.starts_with(" <= ")) {
    rule.lowest = text.substr(0, text.size() - rest.size());
    text = rest.substr(4);
  }
  // The rule may hold for one type of query only, as in "x != 2 or l < r".
  const std::size_t last_or = text.rfind(" or ");
  std::string_view rest = text.substr(last_or == std::string_view::npos ? 0 : last_or);
  for (constexpr std::array relations{"<", "<=", "==", "!=", "~", "in"}; !rest.empty();) {
    const std::string_view before = text.substr(0, text.size() - rest.size());
    if (const std::string_view word = take_token(rest);
        std::ranges::count(relations, word) > 0 && !rest.empty()) {
      return {std::string(before), std::string(word), std::string(rest.substr(1)), rule.lowest};
    }
  }
  rule.subject = text;
  return rule;
}

// Gives a wider rule, or one with no subject if the rule is to go. Nothing for another kind of
// rule.
using Loosening = std::optional<DraftRule> (*)(const DraftRule& rule);

std::optional<DraftRule> dropped_if(bool applies) {
  return applies ? std::optional(DraftRule{}) : std::nullopt;
}

std::optional<DraftRule> with_lowest(DraftRule rule, int lowest) {
  const bool applies =
      parse_number<std::int64_t>(rule.lowest) > lowest && parse_number<std::int64_t>(rule.object);
  rule.lowest = std::to_string(lowest);
  return applies ? std::optional(rule) : std::nullopt;
}

// The weakest guess first. Trees, permutations and the like do not hold by chance.
constexpr auto loosenings = std::to_array<Loosening>({
    [](const DraftRule& rule) {
      return dropped_if(rule.subject.starts_with("increasing(") ||
                        rule.subject.starts_with("sorted("));
    },
    [](const DraftRule& rule) {
      return dropped_if(rule.subject.starts_with("distinct(") && !contains(rule.subject, ","));
    },
    [](const DraftRule& rule) { return with_lowest(rule, 1); },
    [](const DraftRule& rule) {
      const bool is_strict_order = rule.lowest.empty() && rule.relation == "<";
      return is_strict_order ? std::optional(DraftRule{rule.subject, "<=", rule.object})
                             : std::nullopt;
    },
    [](const DraftRule& rule) {
      const bool is_order =
          rule.lowest.empty() && rule.relation.starts_with('<') && !contains(rule.subject, " ");
      return dropped_if(is_order || rule.subject.ends_with(" % 2") ||
                        (rule.relation == "!=" && rule.object == "0"));
    },
    [](const DraftRule& rule) { return with_lowest(rule, 0); },
});

bool is_format(const Draft& draft) {
  try {
    parse_format(draft.print());
    return true;
  } catch (const UsageError&) {
    return false;
  }
}

bool gives_inputs(const Draft& draft) {
  constexpr int max_size = 8;
  try {
    const Format format = parse_format(draft.print());
    for (int size = 1; size <= max_size; ++size) {
      make_input(format, {.size = size});
    }
    return true;
  } catch (const UsageError&) {
    return false;
  }
}

}  // namespace

std::string DraftRule::text() const {
  return (lowest.empty() ? "" : lowest + " <= ") + subject +
         (relation.empty() ? "" : fmt::format(" {} {}", relation, object));
}

std::string Draft::print() const {
  // A longer rule does not push the other rules' marks to the right.
  constexpr std::size_t max_aligned_width = 40;
  // These keep the format within its size.
  constexpr std::size_t max_quoted = 20;
  constexpr std::size_t max_quoted_bytes = 400;
  std::size_t width = 0;
  for (const DraftRule& rule : rules) {
    width = std::max(width, std::min(rule.text().size(), max_aligned_width));
  }
  std::string text = layout;
  for (const DraftRule& rule : rules) {
    text += rule.origin == Origin::samples
                ? fmt::format("{:{}}  {}\n", rule.text(), width, guess_mark)
                : rule.text() + "\n";
  }
  for (const std::string& sentence : std::span(unread).first(std::min(unread.size(), max_quoted))) {
    text += fmt::format("{} {}\n", unread_mark, excerpt(sentence, max_quoted_bytes));
  }
  return text;
}

bool is_sure(std::string_view source) {
  return !contains(source, guess_mark) && !contains(source, unread_mark);
}

Draft read_draft(std::string_view source) {
  Draft draft;
  for (const std::string_view line : split_lines(source)) {
    if (line.starts_with(unread_mark)) {
      draft.unread.push_back(printable(line.substr(std::min(unread_mark.size() + 1, line.size()))));
    } else if (const std::size_t mark = line.find(guess_mark); mark != std::string_view::npos) {
      draft.rules.push_back(read_guess(trim_end(line.substr(0, mark))));
    } else if (draft.rules.empty()) {
      draft.layout.append(line).append("\n");
    } else {
      draft.rules.push_back({.subject = std::string(line), .origin = Origin::user});
    }
  }
  return draft;
}

Draft made_generable(Draft draft) {
  for (Draft shorter = draft; !shorter.rules.empty() && is_format(shorter);
       shorter.rules.pop_back()) {
    if (gives_inputs(shorter)) {
      return shorter;
    }
  }
  return draft;
}

std::vector<LoosenedDraft> loosened_drafts(const Draft& draft) {
  std::vector<LoosenedDraft> drafts;
  for (const Loosening loosen : loosenings) {
    for (std::size_t index = 0; index < draft.rules.size(); ++index) {
      const DraftRule& rule = draft.rules[index];
      if (const auto wider = rule.origin == Origin::samples ? loosen(rule) : std::nullopt) {
        Draft loosened = draft;
        loosened.rules[index] = *wider;
        if (is_format(loosened)) {
          drafts.push_back({rule.text(), std::move(loosened)});
        }
      }
    }
  }
  return drafts;
}

}  // namespace refute::format
