// A sentence that is not understood still has telling words. Each suggests a few rules, and those
// that the samples obey are kept as guesses. That errs towards too few inputs, not illegal ones.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "statement/subject.h"

namespace refute::statement {
namespace {

std::string tuple_text(const Tuple& tuple) {
  Words names;
  std::ranges::transform(tuple, std::back_inserter(names), &Value::name);
  return fmt::to_string(fmt::join(names, ", "));
}

// As x_1 and y_1 are.
bool is_point(const Value& one, const Value& next) {
  return one.name != next.name && one.line == next.line &&
         (replaced(replaced(one.name, "x", "y"), "X", "Y") == next.name ||
          (one.name.starts_with('r') && "c" + one.name.substr(1) == next.name));
}

class Guesser {
 public:
  Guesser(const Place& place, Names& names, Findings& found)
      : place_(place), names_(names), found_(found) {
    for (const Piece& piece : place.sentence->sentence.pieces) {
      for (const Symbol& symbol : piece.formula) {
        named_.insert(names.find(symbol).value);
        note_symbol(symbol.is_name() ? "" : symbol.text, symbol.kind == Symbol::Kind::literal);
      }
      note_symbol(piece.kind == Piece::Kind::literal ? piece.text : "", true);
    }
  }

  void take(const Match& match) {
    std::string rule(match.argument);
    for (std::size_t slot = 0; slot < match.slots.size(); ++slot) {
      rule = replaced(rule, fmt::format("${}", slot + 1),
                      names_.text_of(match.slots[slot], Names::Subscripts::dropped).value_or("?"));
    }
    if (match.action == "differ") {
      guess_differences(match.argument == "points");
    } else if (contains(rule, "$from")) {
      found_.graphs.push_back({match.argument, {.is_doubtful = true}, place_.line});
    } else if (!rule.empty()) {
      expand(rule);
    }
  }

 private:
  void note_symbol(const std::string& text, bool is_literal) {
    if (text.size() == 1 && (is_literal || is_digit(text[0]))) {
      mentioned_symbols_ += text;
    }
  }

  void add(const Words& spellings) {
    found_.claims.push_back({.spellings = spellings, .is_doubtful = true});
  }

  // Those that the sentence names, or else all of them.
  Tuple meant(const std::function<bool(const Value&)>& fits) const {
    Tuple values;
    for (const Value& value : names_.values()) {
      if (fits(value)) {
        values.push_back(&value);
      }
    }
    keep_if_any(values, [&](const Value* one) { return named_.contains(one); });
    return values;
  }

  bool fits_placeholder(std::string_view kind, const Value& value) const {
    const bool is_text = found_.is_text(value);
    if (kind == "$text") {
      return is_text;
    }
    if (kind == "$word") {
      return is_text && !value.is_repeated;
    }
    if (kind == "$table") {
      return value.is_repeated && (is_text || value.field.is_array());
    }
    if (kind == "$size") {
      return value.depth > 0 && (value.is_size || is_text);
    }
    if (kind == "$column") {
      return value.is_many() && !is_text && !value.is_size;
    }
    return found_.lacks_limit(&value) && !found_.has_length(value) &&
           (!value.is_size || named_.contains(&value));
  }

  std::string spelled_for(std::string_view kind, const Value& value) const {
    if ((kind == "$size" || kind == "$unbounded") && found_.is_text(value)) {
      return "len(" + value.name + ")";
    }
    return kind == "$text" && value.is_repeated ? value.name + "[j]" : value.name;
  }

  Tuple values_for(std::string_view kind) const {
    Tuple values = meant([&](const Value& value) { return fits_placeholder(kind, value); });
    if (kind == "$word" && !values_for("$table").empty()) {
      std::erase_if(values, [&](const Value* one) { return !named_.contains(one); });
    }
    if (kind == "$column" || kind == "$unbounded") {
      keep_if_any(values, [&](const Value* one) { return one->line == place_.line; });
    }
    return values;
  }

  // Puts in each value that the rule may be about, and then each of its symbols.
  void expand(const std::string& rule) {
    for (const std::string_view kind :
         {"$text", "$word", "$table", "$size", "$column", "$unbounded"}) {
      for (const Value* const value : contains(rule, kind) ? values_for(kind) : Tuple{}) {
        const std::string name = spelled_for(kind, *value);
        const auto rows = names_.text_of(value->rows, Names::Subscripts::dropped);
        const std::string named = replaced(replaced(rule, kind, name), "$rows", rows.value_or("?"));
        for (const std::string& symbol :
             contains(rule, "$symbol") ? symbols_of(*value, rule.ends_with("== 1")) : Words{""}) {
          add_ways(replaced(named, "$symbol", symbol));
        }
      }
    }
    for (const std::string& kind : contains(rule, "$kind") ? names_.kinds() : Words{}) {
      add({replaced(replaced(rule, "$kind", kind), "$first", names_.kinds()[0])});
    }
  }

  void add_ways(const std::string& rule) {
    Words spellings;
    for (const std::string_view way : split_at(rule, '/')) {
      spellings.push_back(replaced(trim(way), " and ", "\n"));
    }
    add(spellings);
  }

  // Of many, only those that the sentence names, unless each may come exactly once.
  Words symbols_of(const Value& value, bool is_each_once) const {
    constexpr std::size_t most_unnamed = 4;
    const bool is_text = found_.is_text(value);
    std::string all = found_.sampled_symbols.at(value.name);
    all = is_text || all == "01" ? all : "";
    is_each_once = is_each_once && (!value.is_repeated || all.size() <= 3 * most_unnamed);
    if (all.find_first_of(mentioned_symbols_) != std::string::npos
            ? !is_each_once || value.is_repeated
            : all.size() > most_unnamed && !is_each_once) {
      std::erase_if(all, [&](char one) { return !contains(mentioned_symbols_, {&one, 1}); });
    }
    Words symbols;
    for (const char symbol : all) {
      symbols.push_back(is_text ? fmt::format("\"{}\"", symbol) : std::string{symbol});
    }
    return is_text ? symbols : symbols + Words{"-1"};
  }

  // Of points if there are any, and else of the first values on each repeated line.
  void guess_differences(bool is_about_points) {
    std::vector<Tuple> groups;
    for (const Value& value : std::span(names_.values()).subspan(1)) {
      if (is_point(*std::prev(&value), value)) {
        groups.push_back({std::prev(&value), &value});
      }
    }
    if (groups.empty() && !is_about_points) {
      for (const Value* const value :
           meant([](const Value& one) { return one.is_many() && !one.is_size; })) {
        if (groups.empty() || groups.back()[0]->line != value->line || value->field.is_array()) {
          groups.push_back({value});
        } else if (groups.back().size() == 1) {
          groups.back().push_back(value);
        }
      }
    }
    std::map<std::string, std::vector<Tuple>> by_limit;  // Only like values are compared.
    for (const Tuple& group : groups) {
      by_limit[spelled(found_.limit_of(*group.back()))].push_back(group);
      if (group.size() == 2 && group[0]->is_many() && !is_point(*group[0], *group[1])) {
        add({fmt::format("distinct({})", group[0]->name)});
      }
    }
    for (const auto& [limit, alike] : by_limit) {
      for (const std::string& rule : all_different(alike)) {
        add({rule});
      }
    }
  }

  const Place& place_;
  Names& names_;
  Findings& found_;
  std::set<const Value*> named_;
  std::string mentioned_symbols_;
};

}  // namespace

Words all_different(const std::vector<Tuple>& groups) {
  Words rules;
  for (auto group = groups.begin(); group != groups.end(); ++group) {
    if (group->front()->is_many()) {
      rules.push_back(fmt::format("distinct({})", tuple_text(*group)));
    }
    for (const Tuple& earlier : std::span(groups.begin(), group)) {
      const std::string one = tuple_text(earlier);
      const std::string other = tuple_text(*group);
      if (earlier[0]->is_many() && group->front()->is_many()) {
        rules.emplace_back("?");  // The format cannot keep two lists apart.
      } else if (earlier.size() == group->size()) {
        rules.push_back(earlier.size() == 1 ? fmt::format("{} != {}", one, other)
                                            : fmt::format("({}) != ({})", one, other));
      }
    }
  }
  return rules;
}

void guess_from_cues(const Place& place, Names& names, Findings& found) {
  const Sentence& sentence = place.sentence->sentence;
  const bool is_unread = std::ranges::count(found.unread, sentence.text) > 0 ||
                         std::ranges::any_of(found.claims, [&](const Claim& one) {
                           return one.sentence == sentence.text && one.spellings.empty();
                         });
  Guesser guesser(place, names, found);
  for (const Topic topic : {Topic::bounds, Topic::cues}) {
    for (const Match& match : is_unread || topic == Topic::bounds ? find_phrases(sentence, topic)
                                                                  : std::vector<Match>{}) {
      guesser.take(match);
    }
  }
}

}  // namespace refute::statement
