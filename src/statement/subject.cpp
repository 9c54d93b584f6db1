#include "statement/subject.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "statement/relations.h"

namespace refute::statement {

void keep_if_any(Tuple& values, const std::function<bool(const Value*)>& wanted) {
  if (std::ranges::any_of(values, wanted)) {
    std::erase_if(values, std::not_fn(wanted));
  }
}

bool Place::describes(const Value& value) const {
  const int offset = value.field.match - sentence->first_match;
  return line != 0 && offset >= 0 && offset < std::ssize(sentence->matches);
}

bool Place::describes_any(const Names& names) const {
  return std::ranges::any_of(names.values(), [&](const Value& value) { return describes(value); });
}

void Subject::add_names(const Formula& list, bool starts_anew) {
  const Formula whole = without_dots(list);
  const std::vector<Formula> members = split(unbracketed(whole), ",");
  if (std::ranges::all_of(members, [&](const Formula& one) { return names_.is_free_index(one); })) {
    return;
  }
  if (starts_anew || state_.are_members_used || !state_.is_named) {
    start_measure();
    state_ = {.is_length = state_.is_length, .sums = state_.sums};
  }
  state_.is_named = true;
  state_.is_tuple = members.size() > 1 && whole[0].is("(");
  state_.has_dots |= spelled(whole) != spelled(list);
  for (const Formula& group : state_.is_tuple && !state_.has_dots ? split(whole, ",") : members) {
    Tuple values;
    for (const Formula& part : split(unbracketed(group), ",")) {
      values.push_back(names_.picks_element(part) ? nullptr : names_.value_of(part));
    }
    if (std::ranges::count(state_.groups, values) == 0) {
      state_.groups.push_back(std::move(values));
    }
  }
  for (const Formula& member : members) {
    const Formula family = member.size() == 1 ? names_.family_of(member[0]) : Formula{};
    for (const Symbol& symbol : family) {
      add_member({symbol});
    }
    if (family.empty()) {
      add_member(member);
    }
  }
}

void Subject::add_member(const Formula& member) {
  const auto is_same = [&](const Formula& other) {
    return !names_.picks_element(member) && !names_.picks_element(other) &&
           names_.text_of(other, Names::Subscripts::dropped) ==
               names_.text_of(member, Names::Subscripts::dropped);
  };
  if (std::ranges::none_of(state_.members, is_same)) {
    state_.members.push_back(member);
  }
}

void Subject::start_measure() {
  if (std::exchange(state_.is_measure_used, false)) {
    state_.is_length = false;
    state_.sums = 0;
  }
}

void Subject::add_length() {
  start_measure();
  state_.is_length = true;
}

void Subject::add_sum() {
  start_measure();
  ++state_.sums;
}

Subject::Members Subject::use_values(const Place& place) {
  state_.are_members_used = state_.is_measure_used = true;
  if (state_.is_named) {
    return {state_.members};
  }
  std::vector<const Value*> fitting;
  for (const Value& value : names_.values()) {
    if (value.is_many() || value.line == place.line) {
      fitting.push_back(&value);
    }
  }
  keep_if_any(fitting, [&](const Value* one) { return one->is_many() || place.describes(*one); });
  const bool has_several_lines = !fitting.empty() && fitting.front()->line != fitting.back()->line;
  keep_if_any(fitting, [&](const Value* one) { return one->line == place.line; });
  keep_if_any(fitting, [&](const Value* one) { return one->line == fitting.front()->line; });
  keep_if_any(fitting, [&](const Value* one) { return one->field.is_array(); });
  return {use_unnamed(fitting, place),
          has_several_lines && fitting[0]->field.paragraph != place.sentence->paragraph};
}

Subject::Members Subject::use_texts(const Place& place, bool is_strict) {
  state_.are_members_used = state_.is_measure_used = true;
  std::vector<Formula> named;
  std::ranges::copy_if(state_.members, std::back_inserter(named), [&](const Formula& member) {
    const Value* const value = names_.value_of(member);
    return value != nullptr &&
           (found_.is_text(*value) || (is_strict && !value->is_size &&
                                       (found_.lacks_limit(value) || found_.has_length(*value))));
  });
  if (!named.empty()) {
    return {named};
  }
  std::vector<const Value*> fitting;
  for (const Value& value : names_.values()) {
    if (found_.is_text(value)) {
      fitting.push_back(&value);
    }
  }
  // "The length of each string" may be about earlier lines too.
  const bool looks_back = state_.is_length && !place.describes_any(names_);
  keep_if_any(fitting, [&](const Value* one) {
    return one->line == place.line ||
           (looks_back && one->line < place.line && (is_sum() || !found_.has_length(*one)));
  });
  return {use_unnamed(fitting, place)};
}

std::vector<Formula> Subject::use_unnamed(const std::vector<const Value*>& values,
                                          const Place& place) {
  state_.is_tuple = values.size() > 1 && !place.describes(*values[0]);
  std::vector<Formula> symbols;
  std::ranges::transform(values, std::back_inserter(symbols), &Value::symbol);
  return symbols;
}

void Subject::add_up_scalars(std::vector<Formula>& members, bool is_across_tests) {
  const auto is_scalar = [&](const Formula& member) {
    const Value* const value = names_.value_of(member);
    return value != nullptr && !value->is_many();
  };
  if (state_.sums != 1 || members.size() < 2 || !std::ranges::all_of(members, is_scalar)) {
    return;
  }
  state_.sums = is_across_tests && names_.value_of(members[0])->depth > 0 ? 1 : 0;
  if (std::exchange(state_.is_length, false)) {
    for (Formula& member : members) {
      member = call("len(", member);
    }
  }
  members = {joined(members, "+")};
}

Formula Subject::measured(const Formula& member, bool is_across_tests) const {
  const Value* const whole = names_.value_of(member);
  const bool adds_words =
      is_sum() && whole != nullptr && found_.sampled_texts.contains(whole->name);
  const Formula measure = is_length() || adds_words ? call("len(", member) : member;
  if (!is_sum()) {
    const bool has_terms = split(measure, "+").size() > 1 || split(measure, "-").size() > 1;
    return has_terms ? call("(", measure) : measure;
  }
  const Value* const value = is_across_tests ? names_.value_of(member) : nullptr;
  std::string start = "sum(";
  for (int depth = value == nullptr ? 0 : std::min(value->depth, 3); depth > 1; --depth) {
    start += "all ";
  }
  return call(start, measure);
}

std::vector<Tuple> Subject::separate_groups() const {
  const std::vector<Tuple>& groups = state_.groups;
  const auto is_known = [&](const Tuple& group) {
    return group.size() == groups[0].size() && std::ranges::count(group, nullptr) == 0;
  };
  const auto is_apart = [&](const Tuple& group) {
    return state_.has_dots || group.size() > 1 || group[0]->line != groups[0][0]->line;
  };
  return groups.size() > 1 && std::ranges::all_of(groups, is_known) &&
                 std::ranges::any_of(groups, is_apart)
             ? groups
             : std::vector<Tuple>{};
}

Formula Subject::distinct_arguments(const std::vector<Formula>& members) const {
  const Value* const first = members.empty() ? nullptr : names_.value_of(members[0]);
  if (first == nullptr || (!first->is_many() && members.size() == 1)) {
    return read_formula("\\unknown");
  }
  if (members.size() > 1 && !state_.is_tuple && first->depth > 0) {
    return read_formula("each") + joined(members, ",");
  }
  const bool is_matrix =
      first->field.is_array() && first->is_repeated && members[0][0].subscripts.size() > 1;
  return read_formula(is_matrix ? "all" : "") + joined(members, ",");
}

}  // namespace refute::statement
