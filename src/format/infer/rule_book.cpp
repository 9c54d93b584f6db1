#include "format/infer/rule_book.h"

#include <fmt/format.h>

#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "format/parse.h"
#include "format/read.h"

namespace refute::format {
namespace {

// Each trial reads the samples anew, so huge samples get only the first few guesses.
constexpr std::size_t max_bytes_tried = 24 * max_sample_bytes;
// A longer rule does not push the other rules' marks to the right.
constexpr std::size_t max_aligned_width = 40;

}  // namespace

RuleBook::RuleBook(std::span<const Sample> samples, std::string layout,
                   std::vector<std::string> rules)
    : samples_(samples), layout_(std::move(layout)), rules_(std::move(rules)) {}

bool RuleBook::reads_samples() const {
  try {
    const Format format = parse_format(source());
    for (const Sample& sample : samples_) {
      read_instance(format, sample.input);
    }
    return !format.ambiguity;
  } catch (const UsageError&) {
    return false;
  }
}

bool RuleBook::passes_trial() {
  for (const Sample& sample : samples_) {
    bytes_tried_ += sample.input.size();
  }
  return bytes_tried_ <= max_bytes_tried && reads_samples();
}

bool RuleBook::try_replacing(std::size_t column, std::string rule) {
  std::swap(rules_[column], rule);
  if (passes_trial()) {
    return true;
  }
  rules_[column] = std::move(rule);
  return false;
}

bool RuleBook::try_adding(std::string rule) {
  rules_.push_back(std::move(rule));
  if (passes_trial()) {
    return true;
  }
  rules_.pop_back();
  return false;
}

bool RuleBook::try_adding(std::string rule, std::string_view old_words,
                          std::string_view new_words) {
  std::string before = std::exchange(layout_, replaced(layout_, old_words, new_words));
  if (layout_ != before && try_adding(std::move(rule))) {
    return true;
  }
  layout_ = std::move(before);
  return false;
}

bool RuleBook::try_adding_one_of(const std::vector<std::string>& rules) {
  return std::ranges::find_if(rules, [&](const std::string& rule) { return try_adding(rule); }) !=
         rules.end();
}

std::string RuleBook::source() const {
  std::size_t width = 0;
  for (const std::string& rule : rules_) {
    width = std::max(width, std::min(rule.size(), max_aligned_width));
  }
  std::string text = layout_;
  for (const std::string& rule : rules_) {
    text += fmt::format("{:{}}  {}\n", rule, width, guess_mark);
  }
  return text;
}

}  // namespace refute::format
