// Reads the text of a formula.

#include <re2/re2.h>
#include <functional>

#include <algorithm>
#include <cctype>
#include <map>

#include "base/text.h"
#include "statement/formula.h"

namespace refute::statement {
namespace {

using Kind = Symbol::Kind;

constexpr int max_tex_depth = 12;

// Each sign, and how statements spell it. Those of the empty sign only change the looks.
const std::map<std::string_view, std::string_view>& signs_by_spelling() {
  static const auto signs = [] {
    std::map<std::string_view, std::string_view> all;
    for (const auto& [sign, spellings] :
         std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"<=", R"(<= ≤ ≦ ⩽ \le \leq \leqq \leqslant)"},
             {">=", R"(>= ≥ ≧ ⩾ \ge \geq \geqq \geqslant)"},
             {"<", R"(\lt &lt;)"},
             {">", R"(\gt &gt;)"},
             {"==", "= =="},
             {"!=", R"(!= ≠ \ne \neq \not=)"},
             {"in", R"(∈ \in)"},
             {"=>", R"(=> ⇒ ⟹ \implies \Rightarrow \Longrightarrow \rightarrow \to)"},
             {"or", R"(or ∨ \lor \vee)"},
             {"and", R"(and ∧ \land \wedge)"},
             {"*", R"(× · ⋅ ∙ • \times \cdot \ast)"},
             {"-", "− – ‒"},
             {"%", R"(\mod \bmod \pmod)"},
             {"≡", R"(\equiv)"},
             {"[", R"(\lbrack)"},
             {"]", R"(\rbrack)"},
             {"|", R"(∣ \vert \lvert \rvert \mid \|)"},
             {"{", R"(\{ \lbrace)"},
             {"}", R"(\} \rbrace)"},
             {",", "、"},
             {"floor", R"(⌊ \lfloor)"},
             {")", R"(⌋ \rfloor)"},
             {"min", R"(\min)"},
             {"max", R"(\max)"},
             {"gcd", R"(\gcd)"},
             {"sum", R"(∑ Σ \sum \Sigma)"},
             {"...",
              R"(... .. … ⋯ ⋮ ⋱ ・・・ \dots \ldots \cdots \vdots \ddots \dotsc \dotsb
                \cdot\cdot\cdot)"},
             {"", R"(~ \, \; \: \! \\ \quad \qquad \space \enspace \thinspace \left \right
                    \big \Big \bigl \bigr \Bigl \Bigr \displaystyle \textstyle \limits \rm \it
                    \bf \mathrm \mathit \mathbf \text \textrm \textit \textbf \operatorname
                    \boldsymbol \small)"}}) {
      for (const std::string_view spelling : split_tokens(spellings)) {
        all[spelling] = sign;
      }
    }
    return all;
  }();
  return signs;
}

bool is_letter(char byte) {
  return std::isalpha(static_cast<unsigned char>(byte)) != 0;
}

// Authors leave a comma before a relation, and are loose about the signs around dots.
Formula tidied(const Formula& formula) {
  const auto is_link = [](const Symbol& one) {
    return one.is_relation() || one.is("+") || one.is(",");
  };
  Formula tidy;
  for (const Symbol& symbol : formula) {
    if (tidy.size() > 1 && tidy.back().is(",") &&
        (symbol.is_relation() || is_link(tidy.end()[-2]))) {
      tidy.pop_back();
    }
    if (tidy.size() > 1 && is_dots({tidy.back()}) && is_link(tidy.end()[-2]) && symbol.is_name()) {
      tidy.push_back(tidy.end()[-2]);
    }
    tidy.push_back(symbol);
  }
  return tidy;
}

class TexReader {
 public:
  TexReader(std::string_view text, int depth, bool is_list)
      : rest_(text), depth_(depth), is_list_(is_list) {}

  Formula run() {
    if (depth_ > max_tex_depth) {
      return {{.text = "\\nested"}};
    }
    while (skip_spaces(), !rest_.empty()) {
      read_next();
    }
    return std::move(formula_);
  }

 private:
  void skip_spaces() {
    while (take_if("\\ ") || !take_while(is_whitespace).empty()) {
    }
  }

  bool take_if(std::string_view start) {
    const bool fits = rest_.starts_with(start);
    rest_.remove_prefix(fits ? start.size() : 0);
    return fits;
  }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_while(bool (*fits)(char)) {
    return take(std::ranges::find_if_not(rest_, fits) - rest_.begin());
  }

  std::string_view take_group(char open, char close) {
    int depth = 0;
    const auto* const end = std::ranges::find_if(rest_, [&](char byte) {
      return (depth += (byte == open ? 1 : 0) - (byte == close ? 1 : 0)) == 0;
    });
    const std::string_view group = take(end - rest_.begin()).substr(1);
    take(1);
    return group;
  }

  // Of a command or a script. Outside TeX, 10^18 and a_ij need no braces.
  std::string_view take_argument() {
    skip_spaces();
    const std::string_view start = rest_;
    if (rest_.starts_with('{')) {
      return take_group('{', '}');
    }
    if (take_if("\\")) {
      take_while(is_letter);
      if (rest_.starts_with('{')) {
        take_group('{', '}');
      }
    } else if (take_if("-"); take_while(is_digit).empty()) {
      // In c_ic_j, the second c starts a new name.
      if (take_while(is_letter).size() > 1 && rest_.starts_with('_')) {
        rest_ = start.substr(1);
      }
    }
    return start.substr(0, start.size() - rest_.size());
  }

  Formula nested(std::string_view text, bool is_list = false) const {
    return TexReader(text, depth_ + 1, is_list).run();
  }

  void add(const Formula& symbols) {
    formula_.insert(formula_.end(), symbols.begin(), symbols.end());
  }

  bool follows(std::string_view sign) const {
    return !formula_.empty() && formula_.back().is(sign);
  }

  bool follows_name() const { return !formula_.empty() && formula_.back().is_name(); }

  void read_next() {
    if (is_digit(rest_[0])) {
      read_number();
    } else if (take_if("_") || take_if("\\_")) {
      add_subscripts(take_argument());
    } else if (rest_[0] == '[' && follows_name()) {
      add_subscripts(take_group('[', ']'));
    } else if (is_subscript_in_parentheses()) {
      add_subscripts(take_group('(', ')'));
    } else if (follows_name() && take_if("'")) {
      formula_.back().text += 'p';
    } else if (take_if("^")) {
      read_exponent();
    } else if (rest_[0] == '{') {
      read_braces();
    } else if (take_if("\"")) {
      formula_.push_back({Kind::literal, std::string(take(rest_.find('"', 1)))});
      take(1);
    } else if (take_if("\\texttt") || take_if("\\mathtt") || take_if("\\tt")) {
      formula_.push_back({Kind::literal, replaced(take_argument(), "\\", "")});
    } else if (take_if("\\frac") || take_if("\\dfrac") || take_if("\\tfrac")) {
      read_fraction();
    } else if (take_if("\\hspace") || take_if("\\color") || take_if("\\textcolor")) {
      take_argument();
    } else if (!read_known_sign()) {
      read_word();
    }
  }

  // As in f(i), or the end of f(1), ..., f(n). But n(n+1) is a product.
  bool is_subscript_in_parentheses() const {
    static const RE2 index(R"(\((\d|[ij])\))");
    const auto is_namesake = [&](const Symbol& one) {
      return one.text == formula_.back().text && !one.subscripts.empty();
    };
    re2::StringPiece rest(rest_.data(), rest_.size());
    return rest_[0] == '(' && follows_name() && formula_.back().subscripts.empty() &&
           (RE2::Consume(&rest, index) || std::ranges::any_of(formula_, is_namesake));
  }

  void read_number() {
    std::string digits(take_while(is_digit));
    static const RE2 thousands(R"((?:, ?|\{,\}|(?:[ ~']|\\[, ]|\{\})+)(\d{3})\b)");
    re2::StringPiece rest(rest_.data(), rest_.size());
    const auto is_next_member = [&] {
      return rest.starts_with(",") &&
             (is_list_ || (rest.starts_with(", ") && !rest.starts_with(", 0")));
    };
    for (std::string group; !is_next_member() && RE2::Consume(&rest, thousands, &group);) {
      digits += group;
      take(rest_.size() - rest.size());
    }
    for (const std::string_view mark : {".", "e", "e-"}) {
      if (rest_.size() > mark.size() && is_digit(rest_[mark.size()]) && take_if(mark)) {
        digits.append(mark).append(take_while(is_digit));
      }
    }
    formula_.push_back({Kind::number, digits});
  }

  // The range of a sum is taken to be everything.
  bool follows_total() const { return follows("sum") || follows("max") || follows("min"); }

  void add_subscripts(std::string_view text) {
    if (follows_total()) {
      return;
    }
    if (!follows_name()) {
      formula_.push_back({.text = "_"});
      return;
    }
    // As in a_{ij}, a_{i1} and a_{ji}.
    const bool is_pair =
        text.size() == 2 && (text[0] == 'i' || text == "ji") && text != "id" && text != "i'";
    const Formula list =
        nested(is_pair ? std::string{text[0], ',', text[1]} : std::string(text), true);
    std::ranges::copy(split(list, ","), std::back_inserter(formula_.back().subscripts));
  }

  void read_exponent() {
    if (rest_.starts_with('(')) {
      formula_.push_back({.text = "^"});
    } else if (const Formula exponent = nested(take_argument()); !follows_total()) {
      formula_.push_back({.text = "^"});
      add(in_parentheses(exponent));
    }
  }

  // TeX does not show them, but in plain text they make a set.
  void read_braces() {
    const bool is_set = follows("in") || follows("min") || follows("max");
    const Formula inner = nested(take_group('{', '}'), is_set);
    add(is_set ? Formula{{.text = "{"}} + unbracketed(inner) + Formula{{.text = "}"}} : inner);
  }

  void read_fraction() {
    const auto part = [&] {
      skip_spaces();
      return nested(rest_.starts_with('{') ? take_argument() : take(1));
    };
    const Formula numerator = part();
    const bool is_sum = split(numerator, "+").size() + split(numerator, "-").size() > 2;
    add((is_sum ? in_parentheses(numerator) : numerator) + Formula{{.text = "/"}} +
        in_parentheses(part()));
  }

  bool read_known_sign() {
    constexpr std::size_t longest_spelling = 16;
    for (std::size_t size = std::min(longest_spelling, rest_.size()); size > 0; --size) {
      const bool cuts_word =
          size < rest_.size() && is_letter(rest_[size - 1]) && is_letter(rest_[size]);
      const auto known = signs_by_spelling().find(rest_.substr(0, size));
      if (known == signs_by_spelling().end() || cuts_word) {
        continue;
      }
      take(size);
      const std::string sign(known->second);
      is_list_ = is_list_ || sign == "{";
      if (!sign.empty() && !(sign == "..." && !formula_.empty() && is_dots({formula_.back()}))) {
        formula_.push_back({sign == "..." ? Kind::dots : Kind::sign, sign});
      }
      add(sign == "floor" ? Formula{{.text = "("}} : Formula{});
      return true;
    }
    return false;
  }

  void read_word() {
    constexpr std::string_view greek = " alpha beta gamma delta theta lambda mu sigma phi ell ";
    static const RE2 arguments(R"(^(\{\}| |\\left)*(\(|\\?\{[^}]))");
    const std::string mark(take_if("\\") ? "\\" : take_if("$") ? "$" : "");
    const std::string letters(take_while(is_letter));
    if (mark == "$") {
      formula_.push_back({.text = mark + letters + std::string(take_while(is_digit))});
    } else if (letters.empty()) {
      formula_.push_back({.text = std::string(take(std::max(1, utf8_length(rest_))))});
    } else if (!mark.empty() && !contains(greek, " " + letters + " ")) {
      formula_.push_back({.text = mark + letters});
    } else if (letters == "mod" && !formula_.empty() &&
               (formula_.back().kind != Kind::sign || follows(")"))) {
      formula_.push_back({.text = "%"});
    } else if ((letters == "min" || letters == "max") &&
               RE2::PartialMatch({rest_.data(), std::min<std::size_t>(rest_.size(), 12)},
                                 arguments)) {
      formula_.push_back({.text = letters});
    } else {
      add_name(letters);
    }
  }

  // Copied text has lost its subscripts, as in a1, a2, ..., an.
  void add_name(const std::string& letters) {
    const auto listed =
        std::find_if(formula_.rbegin(), formula_.rend(), std::mem_fn(&Symbol::is_name));
    const bool ends_list =
        listed != formula_.rend() && !listed->subscripts.empty() && letters != listed->text &&
        letters.starts_with(listed->text) &&
        std::any_of(formula_.rbegin(), listed, [](const Symbol& one) { return is_dots({one}); });
    const std::string base = ends_list ? listed->text : letters;
    formula_.push_back({Kind::name, base});
    const std::string subscript = letters.substr(base.size()).append(take_while(is_digit));
    if (!subscript.empty()) {
      add_subscripts(subscript);
    }
  }

  std::string_view rest_;
  int depth_;
  bool is_list_;  // A comma never separates thousands.
  Formula formula_;
};

}  // namespace

Formula read_formula(std::string_view text) {
  return tidied(TexReader(text, 0, false).run());
}

}  // namespace refute::statement
