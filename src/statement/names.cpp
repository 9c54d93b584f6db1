#include "statement/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <functional>

#include "base/text.h"
#include "base/words.h"

namespace refute::statement {
namespace {

constexpr std::string_view format_operators = " + - * / % ^ ( ) { } | , < <= > >= == != in or and ";
constexpr std::string_view format_functions =
    " min max gcd sum len count distinct sorted increasing decreasing nonincreasing permutation "
    "tree simple connected dag prime "
    "decimals ";
constexpr std::string_view format_keywords = " all each kind ";

bool is_in(std::string_view list, const Symbol& symbol) {
  return symbol.kind != Symbol::Kind::literal && symbol.subscripts.empty() &&
         contains(list, " " + symbol.text + " ");
}

std::string subscript_text(const std::vector<Formula>& subscripts) {
  std::string text = spelled(joined(subscripts, ","));
  std::erase_if(text, [](unsigned char byte) { return std::isalnum(byte) == 0; });
  return text;
}

bool uses_row_index(const Line& line) {
  return std::ranges::any_of(line.forms, [](const Form& form) {
    return std::ranges::any_of(form, [](const Field& field) {
      return std::ranges::count(field.size, "i", &Symbol::text) > 0;
    });
  });
}

// Of a symbol that names no value. Nothing if the format language lacks it.
std::optional<std::string> plain_text_of(const Symbol& symbol, bool is_word) {
  if (!is_word && !is_in(format_operators, symbol) && symbol.kind != Symbol::Kind::number &&
      symbol.kind != Symbol::Kind::literal) {
    return std::nullopt;
  }
  if (symbol.is("%") || symbol.is_relation() || symbol.is("or") || symbol.is("and")) {
    return " " + symbol.text + " ";
  }
  return spelled(Formula{symbol}) + (is_in(" all each ", symbol) ? " " : "");
}

// min{a, b} is a call, and floor says what a division does anyway.
Formula with_calls(Formula formula) {
  std::erase_if(formula, [](const Symbol& symbol) { return symbol.is("floor"); });
  std::vector<bool> is_call;
  for (std::size_t index = 0; index < formula.size(); ++index) {
    Symbol& symbol = formula[index];
    if (symbol.is("{")) {
      is_call.push_back(index == 0 || !formula[index - 1].is("in"));
      symbol.text = is_call.back() ? "(" : "{";
    } else if (symbol.is("}") && !is_call.empty()) {
      symbol.text = is_call.back() ? ")" : "}";
      is_call.pop_back();
    }
  }
  return formula;
}

}  // namespace

Formula Value::symbol() const {
  Symbol written = field.written;
  if (field.is_indexed && written.subscripts.empty()) {
    written.subscripts = {read_formula("i")};
  }
  return {written};
}

Names::Names(Layout layout) : layout_(std::move(layout)) {
  declare(layout_, {});
}

// Afterwards each field of the layout is written as its name in the format.
void Names::declare(Layout& lines, const Value& around) {
  for (Line& line : lines) {
    has_tests_ |= line.repeats_tests;
    declare(line.body, {.depth = around.depth + 1,
                        .is_repeated = around.is_repeated || !line.repeats_tests,
                        .rows = line.count});
    ++line_count_;
    for (Form& form : line.forms) {
      if (line.forms.size() > 1) {
        kinds_.push_back(form_text({form[0]}).value_or(""));
      }
      for (Field& field : form) {
        if (field.written.is_name()) {
          field.written = {Symbol::Kind::name, add_value(field, around, line.forms.size() > 1)};
        }
      }
    }
  }
}

std::string Names::add_value(const Field& field, Value value, bool is_alternative) {
  // The forms of a line share their names.
  const auto shared = std::ranges::find_if(values_, [&](const Value& other) {
    return is_alternative && other.line == line_count_ && !other.field.is_array() &&
           spelled(Formula{other.field.written}) == spelled(Formula{field.written});
  });
  if (shared != values_.end()) {
    return shared->name;
  }
  const std::string subscript = subscript_text(field.written.subscripts);
  const bool is_reserved =
      contains(" in or and all eof until repeat ", " " + field.written.text + " ");
  const std::string wanted =
      field.written.text + (is_reserved ? "1" : "") + (subscript.empty() ? "" : "_" + subscript);
  value.name = wanted;
  for (int copy = 2; std::ranges::count(values_, value.name, &Value::name) > 0; ++copy) {
    value.name = wanted + std::to_string(copy);
  }
  value.field = field;
  value.line = line_count_;
  value.depth += field.is_array() ? 1 : 0;
  return values_.emplace_back(std::move(value)).name;
}

void Names::add_length(const Symbol& symbol, const Value& text) {
  lengths_.emplace(symbol.text, fmt::format("len({})", text.name));
}

// The latest that has been brought in comes first.
std::vector<const Value*> Names::with_base(std::string_view base) const {
  std::vector<const Value*> found;
  for (const bool ignores_case : {false, true}) {
    for (const Value& value : values_) {
      const std::string& written = value.field.written.text;
      if (ignores_case ? lower_case(written) == lower_case(base) || value.name == base
                       : written == base) {
        const bool is_known = value.field.match > 0 && value.field.match <= position_;
        found.insert(is_known ? found.begin() : found.end(), &value);
      }
    }
    if (!found.empty()) {
      break;
    }
  }
  return found;
}

bool Names::is_index(const Formula& formula) const {
  return is_lone_letter(formula) && !lengths_.contains(formula[0].text) &&
         std::ranges::count(values_, formula[0].text, &Value::name) == 0;
}

bool Names::is_free_index(const Formula& formula) {
  return is_index(formula) && !text_of(formula, Subscripts::dropped);
}

const Value* Names::value_of(const Formula& formula) const {
  return formula.size() == 1 ? find(formula[0]).value : nullptr;
}

bool Names::picks_element(const Formula& formula) const {
  const std::vector<Formula> subscripts =
      formula.size() == 1 ? find(formula[0]).subscripts : std::vector<Formula>{};
  return (subscripts.size() == 2 && spelled(subscripts[0]) == spelled(subscripts[1])) ||
         !std::ranges::all_of(subscripts, [&](const Formula& one) {
           return is_index(one) || spelled(one) == "i" || spelled(one) == "j";
         });
}

Names::Reference Names::find(const Symbol& symbol) const {
  if (!symbol.is_name()) {
    return {};
  }
  std::vector<Formula> fixed = symbol.subscripts;
  std::vector<Formula> running = symbol.subscripts;
  std::erase_if(fixed, is_lone_letter);
  std::erase_if(running, std::not_fn(is_lone_letter));
  Reference plain{.subscripts = symbol.subscripts};
  for (const Value* const value : with_base(symbol.text)) {
    const std::string own = subscript_text(value->field.written.subscripts);
    if (own.empty()) {
      const bool is_better =
          plain.value == nullptr || (plain.value->field.is_indexed == symbol.subscripts.empty() &&
                                     value->field.is_indexed != symbol.subscripts.empty());
      plain.value = is_better ? value : plain.value;
    } else if (own == subscript_text(symbol.subscripts)) {
      return {value};
    } else if (own == subscript_text(fixed)) {
      return {value, running};
    }
  }
  // Copied text has ai for a_i.
  if (plain.value == nullptr && symbol.text.size() > 1 &&
      contains("ij", symbol.text.substr(symbol.text.size() - 1))) {
    const std::string base = symbol.text.substr(0, symbol.text.size() - 1);
    std::vector<Formula> subscripts = symbol.subscripts;
    subscripts.insert(subscripts.begin(), read_formula(symbol.text.substr(base.size())));
    return find({Symbol::Kind::name, base, subscripts});
  }
  return plain;
}

std::vector<Symbol> Names::family_of(const Symbol& symbol) const {
  const Value* const whole = find(symbol).value;
  const bool is_any_member =
      symbol.is_name() && std::ranges::all_of(symbol.subscripts, is_lone_letter) &&
      (whole == nullptr || (!symbol.subscripts.empty() && !whole->field.is_indexed &&
                            !whole->is_many() && whole->field.written.subscripts.empty()));
  std::vector<Symbol> family;
  std::vector<Symbol> namesakes;
  for (const Value& value : values_) {
    if (is_any_member && value.field.written.text == symbol.text &&
        !value.field.written.subscripts.empty()) {
      family.push_back(value.field.written);
    } else if (position_ == 0 && whole != nullptr &&
               spelled(Formula{value.field.written}) == spelled(Formula{whole->field.written}) &&
               value.field.is_indexed == whole->field.is_indexed &&
               value.field.written.subscripts.empty()) {
      namesakes.push_back({Symbol::Kind::name, value.name, symbol.subscripts});
    }
  }
  return family.empty() && namesakes.size() > 1 ? namesakes : family;
}

std::optional<std::string> Names::name_text(const Symbol& symbol, Subscripts subscripts) {
  if (const auto length = lengths_.find(symbol.text); length != lengths_.end()) {
    return length->second;
  }
  const auto [value, indices] = find(symbol);
  const bool is_exact = value != nullptr && value->field.written.text == symbol.text;
  if (!is_exact && is_index({symbol}) && contains("ijk", symbol.text)) {
    return subscripts == Subscripts::kept || open_counters_ > 0 ? std::optional(symbol.text)
                                                                : std::nullopt;
  }
  if (value == nullptr) {
    return product_text(symbol, subscripts);
  }
  std::string text = value->name;
  for (const Formula& index : subscripts == Subscripts::kept ? indices : std::vector<Formula>{}) {
    const std::optional<std::string> inner =
        is_index(index) ? index[0].text : text_of(index, subscripts);
    if (!inner) {
      return std::nullopt;
    }
    text += "[" + *inner + "]";
    picked_from_.insert(value->name);
  }
  return text;
}

// As HW is.
std::optional<std::string> Names::product_text(const Symbol& symbol, Subscripts subscripts) {
  if (symbol.text.size() < 2 || symbol.text.size() > 3) {
    return std::nullopt;
  }
  return text_of({{Symbol::Kind::name, symbol.text.substr(0, 1)},
                  {Symbol::Kind::name, symbol.text.substr(1), symbol.subscripts}},
                 subscripts);
}

std::optional<std::string> Names::text_of(const Formula& formula, Subscripts subscripts) {
  std::string text;
  bool follows_factor = false;
  bool is_in_bars = false;
  for (const Symbol& symbol : with_calls(formula)) {
    const bool is_word = find(symbol).value == nullptr &&
                         (is_in(format_functions, symbol) || is_in(format_keywords, symbol));
    is_in_bars = is_in_bars != symbol.is("|");
    const bool starts_factor = symbol.kind != Symbol::Kind::sign || is_word || symbol.is("(") ||
                               (symbol.is("|") && is_in_bars);
    const bool is_product = follows_factor && starts_factor;
    const std::optional<std::string> piece = symbol.is_name() && !is_word
                                                 ? name_text(symbol, subscripts)
                                                 : plain_text_of(symbol, is_word);
    if (!piece || (is_product && symbol.kind == Symbol::Kind::number)) {
      return std::nullopt;
    }
    text += (is_product ? "*" : "") + *piece;
    follows_factor = (symbol.kind != Symbol::Kind::sign && !is_word) || symbol.is(")") ||
                     (symbol.is("|") && !is_in_bars);
  }
  return text.empty() ? std::nullopt : std::optional(text);
}

// `n`, or with a counter `i = 2..n`.
std::optional<std::string> Names::size_text(const Formula& size, const Formula& first,
                                            bool is_counted) {
  const int start = small_number(first).value_or(1);
  std::optional<std::string> last =
      text_of(is_counted ? plus(size, start - 1) : size, Subscripts::dropped);
  for (const Symbol& symbol : size) {
    const std::string used =
        symbol.is_name() ? text_of({symbol}, Subscripts::dropped).value_or("") : "";
    for (Value& value : values_) {
      value.is_size |= std::ranges::count(split_at(used, '*'), value.name) > 0;
    }
  }
  if (!last || !is_counted) {
    return last;
  }
  std::string counters = "ijkqpw";
  std::erase_if(counters, [&](char letter) { return !is_index(read_formula({&letter, 1})); });
  return fmt::format("{} = {}..{}",
                     counters.substr(std::min<std::size_t>(open_counters_, counters.size()), 1),
                     start, *last);
}

std::optional<std::string> Names::form_text(const Form& form) {
  Words items;
  for (const Field& field : form) {
    const std::string& name = field.written.text;
    if (!field.written.is_name()) {
      items.push_back(parse_number<int>(name) ? name : '"' + name + '"');
    } else if (!field.is_array()) {
      items.push_back(name);
    } else if (const auto size = size_text(field.size, field.first_index,
                                           needs_counter(field.first_index, {field}))) {
      items.push_back(fmt::format("{}[{}]", name, *size));
    } else {
      return std::nullopt;
    }
  }
  return fmt::to_string(fmt::join(items, " "));
}

// A list of parents starts at 2, and a rule may pick from a list that starts at 0.
bool Names::needs_counter(const Formula& first_index, const Form& form) const {
  const int start = small_number(first_index).value_or(1);
  return start > 1 || (start == 0 && std::ranges::any_of(form, [&](const Field& field) {
                         return picked_from_.contains(field.written.text);
                       }));
}

bool Names::print(const Layout& lines, const std::string& indent, std::string& out) {
  for (const Line& line : lines) {
    Words forms;
    for (const Form& form : line.forms) {
      const std::optional<std::string> text = form_text(form);
      if (!text) {
        return false;
      }
      forms.push_back(*text);
    }
    if (line.body.empty()) {
      out += fmt::format("{}{}\n", out.ends_with(':') ? " " : indent, fmt::join(forms, " | "));
      continue;
    }
    const Line& first = line.body[0];
    const bool is_counted =
        std::ranges::any_of(line.body, uses_row_index) ||
        (!first.forms.empty() && needs_counter(line.first_index, first.forms[0]));
    const std::optional<std::string> count = size_text(line.count, line.first_index, is_counted);
    const bool is_one_line = line.body.size() == 1 && first.body.empty();
    out += fmt::format("{}repeat {}:{}", indent, count.value_or(""), is_one_line ? "" : "\n");
    open_counters_ += is_counted ? 1 : 0;
    if (!count || !print(line.body, indent + "  ", out)) {
      return false;
    }
    open_counters_ -= is_counted ? 1 : 0;
  }
  return true;
}

std::optional<std::string> Names::source() {
  std::string text;
  position_ = 0;
  open_counters_ = 0;
  return print(layout_, "", text) && !values_.empty() ? std::optional(text) : std::nullopt;
}

}  // namespace refute::statement
