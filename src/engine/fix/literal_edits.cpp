// Other numbers, other texts, and other names.

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "base/compare.h"
#include "base/text.h"
#include "engine/fix/edit_writer.h"

namespace refute::fix {
namespace {

// Within a line, any may have been meant for any other.
constexpr auto confusable_words =
    std::to_array<std::string_view>({"min max",
                                     "min_element max_element",
                                     "floor ceil round",
                                     "true false",
                                     "True False",
                                     "any all",
                                     "first second",
                                     "front back",
                                     "begin rbegin",
                                     "end rend",
                                     "lower_bound upper_bound",
                                     "bisect_left bisect_right bisect",
                                     "append appendleft add extend",
                                     "pop popleft",
                                     "push_back push_front",
                                     "pop_back pop_front",
                                     "addFirst addLast",
                                     "pollFirst pollLast",
                                     "peekFirst peekLast",
                                     "lower higher floor ceiling",
                                     "lowerKey higherKey floorKey ceilingKey",
                                     "lower upper capitalize swapcase",
                                     "tolower toupper",
                                     "islower isupper",
                                     "toLowerCase toUpperCase",
                                     "find rfind",
                                     "indexOf lastIndexOf",
                                     "print println",
                                     "next nextLine",
                                     "int float str",
                                     "list set sorted",
                                     "gcd lcm",
                                     "len sum",
                                     "abs llabs fabs",
                                     "remove discard",
                                     "combinations permutations",
                                     "startswith endswith",
                                     "sqrt isqrt sqrtl",
                                     "pow powl",
                                     "INT_MAX LLONG_MAX",
                                     "INT_MIN LLONG_MIN",
                                     "MAX_VALUE MIN_VALUE",
                                     "Integer Long",
                                     "less greater",
                                     "keys values",
                                     "copy deepcopy"});

// The first of equal literals also stands for all of them.
void replace_literal(double cost, const Node& node, const std::string& text, EditWriter& writer,
                     bool adds_capacity = false) {
  writer.replace(cost, node, {text, text.starts_with('-') ? 13 : Term::atom});
  if (adds_capacity) {
    writer.add(cost - 0.01, node.begin, node.end, text)->adds_capacity = true;
  }
  const std::vector<const Node*> same =
      cost < 2.6 && node.end - node.begin > 1 ? writer.alike(node) : std::vector<const Node*>{};
  if (same.size() > 1) {
    std::vector<Edit> parts;
    parts.reserve(same.size());
    for (const Node* const one : same) {
      parts.push_back({0, one->begin, one->end, text});
    }
    writer.add_together(cost - 0.02, parts)->adds_capacity = adds_capacity;
  }
}

class NumberEdits {
 public:
  NumberEdits(const Node& node, EditWriter& writer) : node_(node), writer_(writer) {}

  void run() {
    static const RE2 literal(R"(([\d_']+|[\d.]*[.eE][-+eE\d]*)([lLuUfFdD]*))");
    std::string digits;
    if (!RE2::FullMatch(writer_.text(node_), literal, &digits, &suffix_)) {
      add_large_numbers();
      return;
    }
    std::erase_if(digits, [](char symbol) { return symbol == '_' || symbol == '\''; });
    if (const auto value = parse_number<std::int64_t>(digits); value && *value < large) {
      add_near_integers(*value);
      add_other_integers(*value);
    } else {
      add_near_reals(digits);
    }
    if (parse_number<double>(digits).value_or(0) >= 99 && !node_.has(Flag::dimension)) {
      add_large_numbers();
    }
  }

 private:
  static constexpr std::int64_t large = 1'000'000'000'000'000'000;

  void add(double cost, std::int64_t value, bool adds_capacity = false) {
    const bool needs_suffix = writer_.is_java && suffix_.empty() && std::abs(value) > INT32_MAX;
    if (value <= 0 && writer_.text(*node_.parent) == "-" + writer_.text(node_)) {
      writer_.replace(cost, *node_.parent, {fmt::format("{}{}", -value, suffix_)});
    } else {
      replace_literal(cost, node_, fmt::format("{}{}", value, needs_suffix ? "L" : suffix_),
                      writer_, adds_capacity);
    }
  }

  void add_near_integers(std::int64_t value) {
    const std::string sign = writer_.sign_of(*node_.parent).text;
    if ((sign == "**" || sign == "<<") && node_.parent->children.back() == &node_ && value > 3) {
      add(1.2,
          sign == "**"                                        ? 18
          : writer_.is_python || node_.parent->type == "long" ? 60
                                                              : 30,
          true);
      add(1.6, sign == "**" ? 9 : 31, true);
    }
    // Nothing is gained by making an array smaller.
    if (node_.has(Flag::dimension) || (node_.has(Flag::constant) && value > 9)) {
      add_larger_sizes(value, 1.4);
    } else if (value > 9) {
      add_larger_sizes(value, 2.6);
    }
    if (node_.has(Flag::dimension)) {
      return;
    }
    add(1.4, value + 1);
    add(1.4, value - 1);
    for (const int other : {0, 1, -1}) {
      add(2.1, other);
    }
    add(2.8, value + 2);
    add(2.8, value - 2);
    add(3, -value);
    add(3, value * 2);
    add(3.2, value / 2);
    add(value > 9 ? 2.4 : 4, value / 10);
  }

  void add_larger_sizes(std::int64_t value, double cost) {
    std::set<std::int64_t> sizes{value + 5, value * 2, std::min(value, large / 10) * 10};
    for (const std::int64_t limit : writer_.clues.limits) {
      if (limit + 5 > value && limit < large) {
        sizes.insert(limit + 5);
      }
    }
    for (const std::int64_t size : sizes) {
      add(cost += 0.1, size, true);
    }
  }

  void add_other_integers(std::int64_t value) {
    if (node_.has(Flag::constant) || !writer_.tries_rare_edits()) {
      return;
    }
    for (const Node* const other : writer_.all(Kind::number)) {
      writer_.replace(3.4, node_, writer_.term(*other));
    }
    for (int digit = 2; digit <= 10; ++digit) {
      add(value < 20 ? 3.7 : 4.5, digit);
    }
    for (const std::int64_t limit : writer_.clues.limits) {
      add(3.6, limit);
    }
    for (const Run& failure : writer_.clues.failures) {
      if (const auto wanted = parse_number<std::int64_t>(
              first_difference(failure.expected, failure.actual).first)) {
        add(3.3, *wanted);
      }
    }
  }

  void add_near_reals(const std::string& digits) {
    const double value = parse_number<double>(digits).value_or(0);
    for (const double other : {value * 10, value / 10, value * 2, value / 2, 0.0, 0.5, 1.0, 1e-9}) {
      replace_literal(2.4, node_, fmt::format("{:#}", other), writer_, other > value);
    }
  }

  // For an infinity that is too small, or a misspelt modulus.
  void add_large_numbers() {
    const bool is_c = !writer_.is_python && !writer_.is_java;
    const bool is_real = node_.type == "real";
    replace_literal(1.8, node_,
                    is_real || is_c   ? "1e18"
                    : writer_.is_java ? "(long) 1e18"
                                      : "10**18",
                    writer_, true);
    replace_literal(2, node_, is_real ? "2e9" : "2000000000", writer_, true);
    replace_literal(2.2, node_,
                    is_real || is_c   ? "4e18"
                    : writer_.is_java ? "(long) 4e18"
                                      : "10**20",
                    writer_, true);
    const bool is_like_modulus = node_.end - node_.begin >= 8;
    for (const char* const modulus : {"998244353", "1000000007"}) {
      replace_literal(is_like_modulus ? 1.2 : 4, node_, modulus, writer_);
    }
  }

  const Node& node_;
  EditWriter& writer_;
  std::string suffix_;
};

// A conversion of printf's is replaced by another, or gets a precision.
void add_conversion_edits(const Node& node, EditWriter& writer) {
  static const RE2 conversion(R"((%[-\d.]*(?:ll|l|L|[Ii]64)?[a-z]))");
  const std::string written = writer.text(node);
  re2::StringPiece rest = written;
  for (re2::StringPiece found; RE2::FindAndConsume(&rest, conversion, &found);) {
    const std::size_t begin = node.begin + (found.data() - written.data());
    const bool is_real = contains("fge", std::string_view(&found[found.size() - 1], 1));
    for (const std::string& other : is_real ? Words{"%.10f", "%lf", "%.0f", "%.2f", "%d"}
                                            : Words{"%lld", "%d", "%02d", "%c", "%s"}) {
      writer.add(2, begin, begin + found.size(), other);
    }
    for (const char* const gap : {" ", "\\n"}) {
      writer.add(2.2, begin + found.size(), begin + found.size(), gap);
    }
  }
}

// The words that were expected, and the words and characters of the input.
void add_texts_from_failures(const std::string& inner, const EditWriter& writer,
                             const std::function<void(double cost, const std::string& text)>& add) {
  static const RE2 plain_word(R"([^'"\\%\s]{1,30})");
  for (const Run& failure : writer.clues.failures) {
    const auto [wanted, printed] = first_difference(failure.expected, failure.actual);
    const std::string right(trim(wanted));
    if (RE2::FullMatch(right, plain_word)) {
      add(1.1, printed.empty() ? inner : replaced(inner, trim(printed), right));
      add(2.3, right + (inner.ends_with("\\n") ? "\\n" : ""));
    }
  }
  if (inner.size() > 1 && !writer.clues.failures.empty()) {
    for (const std::string_view word :
         split_tokens(std::string_view(writer.clues.failures[0].input).substr(0, 60))) {
      add(2.8, RE2::FullMatch(word, plain_word) ? std::string(word) : inner);
    }
  }
  if (inner.size() == 1 && !writer.clues.failures.empty()) {
    const std::string_view input = std::string_view(writer.clues.failures[0].input).substr(0, 200);
    for (const char symbol : fmt::format("{:c}{:c}{}", inner[0] + 1, inner[0] - 1, input)) {
      add(3, RE2::FullMatch(std::string(1, symbol), plain_word) ? std::string(1, symbol) : inner);
    }
  }
}

void add_text_edits(const Node& node, EditWriter& writer) {
  const std::string written = writer.text(node);
  if (written.size() < 2 || written.front() != written.back()) {
    return;
  }
  const std::string inner = written.substr(1, written.size() - 2);
  const bool is_character = !writer.is_python && written.front() == '\'';
  const auto add = [&](double cost, const std::string& text) {
    if (text.size() == 1 || !is_character) {
      replace_literal(cost, node, written.front() + text + written.back(), writer);
    }
  };
  add_texts_from_failures(inner, writer, add);
  std::string upper = inner;
  std::ranges::transform(upper, upper.begin(), [](unsigned char one) { return std::toupper(one); });
  add(2, replaced(upper, "\\N", "\\n"));
  add(2, lower_case(inner));
  for (const std::string& spaced :
       {" " + inner, inner + " ", inner + "\\n", std::string(trim(inner)),
        replaced(inner, "\\n", ""), replaced(inner, "\\n", " "), std::string()}) {
    add(2.2, spaced);
  }
  for (const Node* const other : writer.all(Kind::text)) {
    const std::string text = writer.text(*other);
    if (text.size() < 30 && (writer.is_python || text.front() == written.front())) {
      writer.replace(2.5, node, {text});
      writer.swap(2.7, node, *other);
    }
  }
  add_conversion_edits(node, writer);
}

// YES and NO become Yes and No together.
void add_respelling(EditWriter& writer) {
  static const RE2 word("([A-Za-z]{2,})");
  const char* const source = writer.outline.source().data();
  std::vector<Edit> parts;
  for (const Node* const text : writer.all(Kind::text)) {
    re2::StringPiece rest(source + text->begin, text->end - text->begin);
    for (re2::StringPiece found; RE2::FindAndConsume(&rest, word, &found);) {
      const auto right = writer.clues.answer_words.find(lower_case({found.data(), found.size()}));
      if (const std::size_t at = found.data() - source;
          right != writer.clues.answer_words.end() && right->second != found) {
        parts.push_back({0, at, at + found.size(), right->second});
      }
    }
  }
  writer.add_together(1, parts);
}

void add_word_edits(const Node& node, EditWriter& writer) {
  const std::string written = writer.text(node);
  const std::size_t start = written.rfind(':') + 1;  // After std::
  for (const std::string_view line : confusable_words) {
    const std::vector<std::string_view> words = split_tokens(line);
    for (const std::string_view other :
         std::ranges::count(words, written.substr(start)) > 0 ? words : decltype(words){}) {
      writer.add(2, node.begin + start, node.end, std::string(other));
    }
  }
  // Another field, as y for x.
  for (const Node* const other : node.parent->kind == Kind::member && node.parent->is_number()
                                     ? writer.all(Kind::member)
                                     : std::vector<const Node*>{}) {
    if (other->type == node.parent->type && node.parent->children.back() == &node &&
        !other->children.empty()) {
      writer.add(2.9, node.begin, node.end, writer.text(*other->children.back()));
    }
  }
}

void add_name_edits(const Node& node, EditWriter& writer) {
  constexpr double cost_of_rank = 0.09;
  const std::string name = writer.text(node);
  std::vector<const Node*> neighbours = node.statement().descendants();
  std::erase_if(neighbours, [&](const Node* one) {
    return one->kind != Kind::name || &one->statement() != &node.statement();
  });
  double cost = node.kind == Kind::name ? 2.3 : 3.4;
  for (const Node* const variable : writer.variables_at(node)) {
    if (variable->type != node.type && !(variable->is_number() && node.is_number())) {
      continue;
    }
    const std::string other = writer.text(*variable);
    // Nobody means to compare a variable with itself.
    if (node.parent->type == "bool" &&
        std::ranges::any_of(node.parent->children,
                            [&](const Node* one) { return writer.text(*one) == other; })) {
      continue;
    }
    writer.add(lower_case(other) == lower_case(name) ? 1.8 : cost, node.begin, node.end, other);
    std::vector<Edit> everywhere;
    for (const Node* const one : neighbours) {
      if (writer.text(*one) == name) {
        everywhere.push_back({0, one->begin, one->end, other});
      }
    }
    writer.add_together(cost + 0.8, everywhere);
    cost += cost_of_rank;
  }
  for (const Node* const other : neighbours) {
    if (node.kind == Kind::name && other->type == node.type) {
      writer.swap(3.2, node, *other);
    }
  }
}

}  // namespace

void add_literal_edits(const Node& node, EditWriter& writer) {
  if (node.parent == nullptr) {
    add_respelling(writer);
  } else if (node.kind == Kind::number) {
    NumberEdits(node, writer).run();
  } else if (node.kind == Kind::text) {
    add_text_edits(node, writer);
  } else if (node.kind == Kind::word || node.kind == Kind::macro) {
    add_word_edits(node, writer);
  }
  if ((node.kind == Kind::name || node.kind == Kind::number || node.kind == Kind::macro) &&
      !node.has(Flag::constant)) {
    add_name_edits(node, writer);
  }
}

}  // namespace refute::fix
