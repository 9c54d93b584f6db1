#include "format/make/legal_values.h"

#include "format/graph.h"

namespace refute::format {
namespace {

// Primes below 2^63 are less far apart than twice this.
constexpr int max_steps = 1000;
constexpr std::size_t repeats_before_scan = 2;

bool needs_distinct_rows(const Property& property) {
  return property.kind == Property::Kind::distinct || property.kind == Property::Kind::increasing ||
         property.kind == Property::Kind::tree || property.kind == Property::Kind::simple;
}

}  // namespace

void LegalValues::start_span(int scope, int rows, const Choices& choices) {
  for (const Property& property : format_.properties) {
    if (property.home == format_.scopes[scope].parent && format_.encloses(scope, property.scope)) {
      taken_[property.scope].erase(&property);
      if (property.kind == Property::Kind::recalled) {
        recallable_[property.columns[0]].clear();
      }
      if (needs_distinct_rows(property) && !choices.has_planned(property)) {
        taken_[property.scope].emplace(&property, KeySet(rows));
      }
    }
  }
}

void LegalValues::keep_row(int scope, int row) {
  ++kept_rows_;
  for (auto& [property, keys] : taken_[scope]) {
    if (const auto key = key_of(*property, row)) {
      keys.insert(*key);
    }
  }
  for (const Property& property : format_.properties) {
    if (property.kind == Property::Kind::recalled && property.scope == scope) {
      if (const Wide value = instance_.number(property.columns[1], row); value != absent) {
        recallable_[property.columns[0]].insert(value);
      }
    }
  }
}

void LegalValues::set(int variable, int row, Wide value) {
  instance_.set_number(variable, row, value);
  solver_.set(variable, Range::only(value));
}

bool LegalValues::set_if_legal(int variable, int row, Wide value) {
  const Range range = solver_.domain(variable);
  if (range.contains(value) && try_value(variable, row, value)) {
    return true;
  }
  instance_.set_number(variable, row, absent);
  solver_.set(variable, range);
  return false;
}

bool LegalValues::set_near(int variable, int row, Wide wanted) {
  if (recallable_.contains(variable)) {
    return set_recalled(variable, row, wanted);
  }
  const Range range = solver_.domain(variable);
  wanted = range.nearest(wanted);
  if (try_value(variable, row, wanted)) {
    return true;
  }
  wanted = suggested_value(variable, wanted, range);
  const std::size_t earlier_repeats = repeats_;
  for (Wide step = 0; step <= std::min<Wide>(max_steps, range.width()); ++step) {
    if (format_.version > 1 && repeats_ > earlier_repeats + repeats_before_scan) {
      return set_next_free(variable, row, range);
    }
    for (const Wide value : {wanted + step, wanted - step - 1}) {
      if (range.contains(value) && try_value(variable, row, value)) {
        return true;
      }
    }
  }
  return false;
}

// The scan goes on from row to row, so filling a whole range takes one pass over it.
bool LegalValues::set_next_free(int variable, int row, Range range) {
  Wide& scanned = scanned_[variable];
  for (Wide tries = 0; tries <= range.width() && !is_out_of_effort(); ++tries) {
    if (try_value(variable, row, range.high - scanned++ % (range.width() + 1))) {
      return true;
    }
  }
  return false;
}

bool LegalValues::set_recalled(int variable, int row, Wide wanted) {
  std::set<Wide>& values = recallable_.at(variable);
  auto next = values.lower_bound(wanted);
  for (auto left = std::min<std::size_t>(max_steps, values.size()); left > 0; --left) {
    next = next == values.end() ? values.begin() : next;
    repeated_ = nullptr;
    if (set_if_legal(variable, row, *next)) {
      return true;
    }
    // One that may not come twice is used up.
    const bool is_used_up = repeated_ != nullptr && repeated_->columns.size() == 1;
    next = is_used_up ? values.erase(next) : std::next(next);
  }
  return false;
}

// From left to right, so each character only has to fit those before it.
void LegalValues::mend_text(int variable, int row) {
  const Variable& about = format_.variables[variable];
  std::vector<const Expr*> conditions;
  for (const int index : about.row_rules) {
    const Expr& rule = format_.scopes[about.scope].rules[index].condition;
    if (rule.op == Op::every_place && rule.operands[0].variable == variable) {
      conditions.push_back(&rule.operands[1]);
    }
  }
  if (conditions.empty()) {
    return;
  }
  const std::string symbols = symbols_of(about.pattern.value());
  const std::string drawn = instance_.text(variable, row);
  for (std::size_t place = 1; place <= drawn.size(); ++place) {
    const auto is_broken = [&](const Expr* condition) {
      return instance_.breaks(*condition, about.scope, row, place);
    };
    for (std::size_t step = 0; step < symbols.size(); ++step) {
      const char symbol = symbols[(symbols.find(drawn[place - 1]) + step) % symbols.size()];
      instance_.end_text_with(variable, row, place, symbol);
      if (std::ranges::none_of(conditions, is_broken)) {
        break;
      }
    }
  }
  instance_.set_text(variable, row, instance_.text(variable, row));
}

bool LegalValues::set_text(int variable, int row, std::string text, bool may_mend) {
  instance_.set_text(variable, row, std::move(text));
  if (may_mend) {
    mend_text(variable, row);
  }
  const int scope = format_.variables[variable].scope;
  for (const int part : format_.scopes[scope].variables) {
    if (part == variable || format_.variables[part].source == variable) {
      const Wide value = instance_.number(part, row);
      if (!solver_.domain(part).contains(value) || !try_value(part, row, value)) {
        return false;
      }
    }
  }
  // The solver knows nothing of a text but its length and its counts.
  return std::ranges::none_of(format_.variables[variable].row_rules, [&](int index) {
    const Expr& condition = format_.scopes[scope].rules[index].condition;
    return !solver_.range_of(condition).is_point() && instance_.breaks(condition, scope, row);
  });
}

std::size_t LegalValues::obstacle() const {
  return repeated_ != nullptr ? repeated_->position : solver_.culprit().position;
}

bool LegalValues::try_value(int variable, int row, Wide value) {
  set(variable, row, value);
  ++tries_;
  repeated_ = nullptr;
  const auto recallable = recallable_.find(variable);
  return (recallable == recallable_.end() || recallable->second.contains(value)) &&
         solver_.admits(variable) && is_new_row(format_.variables[variable].scope, row);
}

bool LegalValues::is_new_row(int scope, int row) {
  for (const auto& [property, keys] : taken_[scope]) {
    if (const auto key = key_of(*property, row); key && keys.contains(*key)) {
      repeated_ = property;
      ++repeats_;
      break;
    }
  }
  return repeated_ == nullptr;
}

// For a rule like `a % b == c`.
std::vector<Wide> LegalValues::values_with_remainder(const Expr& rule, int variable,
                                                     Wide value) const {
  std::vector<Wide> candidates;
  const Expr& dividend = rule.operands[0].operands[0];
  const Wide divisor = solver_.range_of(rule.operands[0].operands[1]).low;
  const Wide excess = (solver_.range_of(dividend) - solver_.range_of(rule.operands[1])).low;
  if (dividend.has(variable) && divisor > 0) {
    candidates.push_back(value - floor_remainder(excess, divisor));
    candidates.push_back(value - floor_remainder(excess, divisor) + divisor);
  } else {
    for (Wide factor = 1; factor <= max_steps && factor <= magnitude(excess); ++factor) {
      if (excess % factor == 0) {
        candidates.push_back(factor);
        candidates.push_back(magnitude(excess) / factor);
      }
    }
  }
  return candidates;
}

Wide LegalValues::suggested_value(int variable, Wide value, Range range) const {
  const Expr& rule = solver_.culprit().condition;
  if (repeated_ != nullptr) {
    return value;
  }
  std::vector<Wide> candidates;
  if (rule.op == Op::member && rule.operands[0].variable == variable) {
    for (std::size_t index = 1; index < rule.operands.size(); ++index) {
      candidates.push_back(solver_.range_of(rule.operands[index]).low);
    }
  } else if (rule.op == Op::either && format_.version > 1) {
    for (const Expr& side : rule.operands) {
      if (const Range allowed = solver_.range_if(side, variable, range); !allowed.empty()) {
        candidates.push_back(allowed.nearest(value));
      }
    }
  } else if (rule.op == Op::equal && rule.operands[0].op == Op::modulo) {
    candidates = values_with_remainder(rule, variable, value);
  }
  std::erase_if(candidates, [&](Wide candidate) { return !range.contains(candidate); });
  const auto distance = [&](Wide candidate) { return magnitude(candidate - value); };
  return candidates.empty() ? value : std::ranges::min(candidates, {}, distance);
}

// Nothing while the row lacks one of the columns.
std::optional<std::uint64_t> LegalValues::key_of(const Property& property, int row) const {
  const auto value = [&](int column) { return instance_.number(column, row); };
  if (std::ranges::any_of(property.columns, [&](int column) { return value(column) == absent; })) {
    return std::nullopt;
  }
  return property.is_graph() ? Edge{static_cast<std::int64_t>(value(property.columns[0])),
                                    static_cast<std::int64_t>(value(property.columns[1]))}
                                   .key()
                             : instance_.key_of(property.columns, row);
}

}  // namespace refute::format
