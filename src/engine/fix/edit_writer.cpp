#include "engine/fix/edit_writer.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "base/text.h"

namespace refute::fix {
namespace {

constexpr int not_precedence = 3;  // Python's.
constexpr int unary_precedence = 13;

// 0 for what is no binary operator.
int precedence_of(std::string_view sign, bool is_python) {
  static const std::map<std::string_view, int> table{
      {"||", 1}, {"or", 1}, {"&&", 2},  {"and", 2},    {"|", 4},   {"^", 5},      {"&", 6},
      {"==", 7}, {"!=", 7}, {"in", 7},  {"not in", 7}, {"is", 7},  {"is not", 7}, {"<", 7},
      {"<=", 7}, {">", 7},  {">=", 7},  {"<<", 10},    {">>", 10}, {"+", 11},     {"-", 11},
      {"*", 12}, {"/", 12}, {"//", 12}, {"%", 12},     {"**", 14}};
  const auto found = table.find(sign);
  const int precedence = found == table.end() ? 0 : found->second;
  // In Python, the bitwise operators bind more tightly than comparisons.
  return is_python && precedence >= 4 && precedence <= 6 ? 9 : precedence;
}

std::string enclosed(const Term& term, int needed) {
  return term.precedence < needed ? "(" + term.text + ")" : term.text;
}

// Whether `use` declares a variable that the node can see, and that exists when `place` starts.
bool is_declared_for(const Node& use, const Node& node, const Node& place, bool is_python) {
  if (!use.has(Flag::declares)) {
    return false;
  }
  const Node* scope = use.parent;
  while (!scope->has(Flag::scope)) {
    scope = scope->parent;
  }
  // In Python, a comprehension declares its variables last, and a function sees later globals.
  const bool may_be_later =
      is_python &&
      (scope->is_expression() || place.enclosing(Kind::function) != use.enclosing(Kind::function));
  return scope->holds(node) && (use.end <= place.begin || may_be_later);
}

std::size_t distance(const Node& one, const Node& other) {
  return one.begin < other.begin ? other.begin - one.begin : 2 * (one.begin - other.begin);
}

}  // namespace

EditWriter::EditWriter(const Outline& of, const Clues& given)
    : outline(of),
      clues(given),
      newline_(contains(of.source(), "\r\n") ? "\r\n" : "\n"),
      by_kind_(static_cast<std::size_t>(Kind::other) + 1) {
  int spaced = 0;
  for (const Node& node : outline.nodes()) {
    by_kind_[static_cast<std::size_t>(node.kind)].push_back(&node);
    if (node.kind == Kind::name || node.kind == Kind::variable) {
      uses_[text(node)].push_back(&node);
    }
    if (const Sign sign = sign_of(node); precedence_of(sign.text, is_python) > 10) {
      spaced += outline.source()[sign.begin - 1] == ' ' ? 1 : -1;
    }
  }
  has_spaced_signs_ = spaced > 0 || (spaced == 0 && contains(outline.source(), " = "));
  find_moduli();
}

void EditWriter::find_moduli() {
  static const RE2 modulus(R"((?i)[a-z_]*mod\w*|998244353L*|1000000007L*|[mp])");
  for (const Node* const node : all(Kind::binary)) {
    const std::string right = node->children.empty() ? "" : text(*node->children.back());
    if (sign_of(*node).text == "%" && RE2::FullMatch(right, modulus)) {
      moduli_.push_back({right});
    }
  }
  for (const Node& node : outline.nodes()) {
    if (node.has(Flag::declares) && contains(lower_case(text(node)), "mod")) {
      moduli_.push_back({text(node)});
    }
  }
  moduli_.resize(std::min<std::size_t>(moduli_.size(), 1));
  if (moduli_.empty()) {
    moduli_ = {{"998244353"}, {"1000000007"}};
  }
}

bool EditWriter::tries_rare_edits() const {
  constexpr std::size_t max_edits = 60'000;
  return place_cost_ < 2 && edits_.size() < max_edits;
}

Edit* EditWriter::add(double cost, std::size_t begin, std::size_t end, std::string text) {
  return &edits_.emplace_back(
      Edit{cost + place_cost_, begin, std::max(begin, end), std::move(text)});
}

void EditWriter::replace(double cost, const Node& node, const Term& term) {
  std::string written = enclosed(term, precedence_needed_at(node));
  // a-b must not become a--1.
  if (written.starts_with('-') && node.begin > 0 && outline.source()[node.begin - 1] == '-') {
    written = "(" + written + ")";
  }
  if (!term.text.empty()) {
    add(cost, node.begin, node.end, std::move(written));
  }
}

Edit* EditWriter::add_together(double cost, std::vector<Edit> parts) {
  std::ranges::stable_sort(parts, {}, &Edit::begin);
  const std::size_t begin = parts.empty() ? 0 : parts.front().begin;
  std::size_t end = begin;
  std::string whole;
  for (const Edit& part : parts) {
    if (part.begin >= end) {
      whole += outline.text(end, part.begin) + part.text;
      end = part.end;
    }
  }
  return add(cost, begin, end, std::move(whole));
}

void EditWriter::swap(double cost, const Node& one, const Node& other) {
  const auto moved = [&](const Node& from, const Node& to) {
    return Edit{0, to.begin, to.end,
                from.is_expression() ? enclosed(term(from), precedence_needed_at(to)) : text(from)};
  };
  if (one.end <= other.begin) {
    add_together(cost, {moved(other, one), moved(one, other)});
  }
}

std::vector<Edit> EditWriter::finish() {
  std::ranges::stable_sort(edits_, {}, &Edit::cost);
  std::unordered_set<std::string> seen;
  std::erase_if(edits_, [&](const Edit& edit) {
    return edit.text == outline.text(edit.begin, edit.end) ||
           !seen.insert(fmt::format("{} {} {}", edit.begin, edit.end, edit.text)).second;
  });
  return std::move(edits_);
}

Term EditWriter::term(const Node& node) const {
  const std::string written = text(node);
  switch (node.kind) {
    case Kind::binary:
      return {written, precedence_of(sign_of(node).text, is_python)};
    case Kind::unary:
      return {written, written.starts_with("not") ? not_precedence : unary_precedence};
    case Kind::assign:
    case Kind::expression:
      return {written, written.starts_with('[') && written.ends_with(']') ? Term::atom : 0};
    default:
      return {written};
  }
}

int EditWriter::precedence_needed_at(const Node& node) const {
  const Node& parent = *node.parent;
  const bool is_first = parent.children.front() == &node;
  switch (parent.kind) {
    case Kind::binary:
      return term(parent).precedence + (is_first ? 0 : 1);
    case Kind::unary:
      return term(parent).precedence;
    case Kind::member:
    case Kind::index:
      return is_first ? Term::atom : 0;
    default:
      return 0;
  }
}

Sign EditWriter::sign_of(const Node& node, std::size_t child) const {
  if ((node.kind != Kind::binary && node.kind != Kind::assign) ||
      child + 1 >= node.children.size()) {
    return {};
  }
  const std::size_t begin = node.children[child]->end;
  const std::string gap = outline.text(begin, node.children[child + 1]->begin);
  const std::size_t first = gap.find_first_not_of(" \t\r\n)\\");
  const std::size_t last = gap.find_last_not_of(" \t\r\n(\\");
  return first > last || first == std::string::npos
             ? Sign{}
             : Sign{begin + first, gap.substr(first, last + 1 - first)};
}

std::string EditWriter::spelled(std::string_view sign) const {
  static const std::map<std::string_view, std::string_view> in_python{
      {"&&", "and"}, {"||", "or"}, {"/", "//"}};
  return std::string(is_python && in_python.contains(sign) ? in_python.at(sign) : sign);
}

Term EditWriter::binary(const Term& left, std::string_view sign, const Term& right) const {
  const int precedence = precedence_of(sign, is_python);
  const bool is_logical = precedence <= 2;
  const bool is_spaced = has_spaced_signs_ || right.text.starts_with('-') || is_logical;
  return {fmt::format("{0}{1}{2}{1}{3}", enclosed(left, precedence), is_spaced ? " " : "",
                      spelled(sign), enclosed(right, precedence + (is_logical ? 0 : 1))),
          precedence};
}

Term EditWriter::negation(const Term& condition) const {
  return is_python ? Term{"not " + enclosed(condition, not_precedence), not_precedence}
                   : prefixed("!", condition);
}

Term EditWriter::prefixed(std::string_view prefix, const Term& operand) {
  return {std::string(prefix) + enclosed(operand, unary_precedence + 1), unary_precedence};
}

Term EditWriter::call(std::string_view function, const Node& node, const Term& other) const {
  const std::string first = text(node);
  if (function == "abs") {
    const bool is_c = outline.syntax() == Syntax::c;
    const char* const prefix = is_java                       ? "Math."
                               : is_c && node.type == "long" ? "ll"
                               : is_c && node.type == "real" ? "f"
                                                             : "";
    return {fmt::format("{}abs({})", prefix, first)};
  }
  if (outline.syntax() == Syntax::c) {
    const Term comparison = binary(term(node), function == "max" ? ">" : "<", other);
    return {fmt::format("{} ? {} : {}", comparison.text, first, other.text), 0};
  }
  // The arguments of C++'s max need one type.
  const bool names_type = outline.syntax() == Syntax::cpp && node.type != "int";
  return {fmt::format("{}{}{}({},{}{})", is_java ? "Math." : std_prefix(), function,
                      !names_type           ? ""
                      : node.type == "real" ? "<double>"
                                            : "<long long>",
                      first, has_spaced_signs_ ? " " : "", other.text)};
}

std::string EditWriter::std_prefix() const {
  return outline.syntax() == Syntax::cpp && !contains(outline.source(), "namespace std") ? "std::"
                                                                                         : "";
}

bool EditWriter::starts_line(const Node& node) const {
  return trim(outline.text(outline.line_start(node.begin), node.begin)).empty();
}

std::string EditWriter::indent_of(const Node& node) const {
  const std::string before = outline.text(outline.line_start(node.begin), node.begin);
  return before.substr(0, before.find_first_not_of(" \t"));
}

std::string EditWriter::separator_at(const Node& statement) const {
  return starts_line(statement) ? newline_ + indent_of(statement) : is_python ? "; " : " ";
}

const std::vector<const Node*>& EditWriter::variables_at(const Node& node) {
  // A comprehension has variables of its own.
  const Node* place = &node;
  while (place->is_expression() && !place->has(Flag::scope)) {
    place = place->parent;
  }
  const bool is_header = place->kind == Kind::loop && place != &node;
  const auto [known, is_new] = variables_.try_emplace(is_header ? &node : place);
  if (!is_new) {
    return known->second;
  }
  std::vector<std::pair<std::size_t, const Node*>> found;
  for (const auto& [name, uses] : uses_) {
    const Node* declared = nullptr;
    std::size_t nearest = outline.source().size() * 2;
    for (const Node* const use : uses) {
      declared = is_declared_for(*use, node, is_header ? node : *place, is_python) ? use : declared;
      nearest = std::min(nearest, distance(*use, *place));
    }
    if (declared != nullptr) {
      found.emplace_back(nearest, declared);
    }
  }
  std::ranges::sort(found, {},
                    [](const auto& one) { return std::pair(one.first, one.second->begin); });
  for (const auto& [nearest, declared] : found) {
    known->second.push_back(declared);
  }
  return known->second;
}

const std::vector<const Node*>& EditWriter::all(Kind kind) const {
  return by_kind_[static_cast<std::size_t>(kind)];
}

std::vector<const Node*> EditWriter::alike(const Node& node) const {
  std::vector<const Node*> same = all(node.kind);
  std::erase_if(same, [&](const Node* other) { return text(*other) != text(node); });
  return same;
}

bool EditWriter::prints(const Node& node) const {
  static const RE2 output(R"(^(std::)?cout\b|^[\w.]*(print\w*|write|puts|putchar)\s*\()");
  return RE2::PartialMatch(text(node), output);
}

bool EditWriter::reads_input(const Node& node) const {
  static const RE2 input(R"(\b(cin\b|scanf|getline|input\(|read\w*\(|next[A-Z]\w*\(|next\(\)))");
  return RE2::PartialMatch(text(node), input);
}

std::vector<Edit> possible_edits(const Outline& outline, const Clues& clues) {
  EditWriter writer(outline, clues);
  for (const Node& node : outline.nodes()) {
    if (const std::optional<double> cost = clues.place_cost(node.statement())) {
      writer.set_place_cost(*cost);
      add_literal_edits(node, writer);
      add_expression_edits(node, writer);
      add_statement_edits(node, writer);
      add_declaration_edits(node, writer);
    }
  }
  return writer.finish();
}

}  // namespace refute::fix
