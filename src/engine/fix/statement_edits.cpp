// A statement more or less, or in another place.

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text.h"
#include "engine/fix/edit_writer.h"

namespace refute::fix {
namespace {

// The statement beside it in its block, or null.
const Node* neighbour_of(const Node& node, int step) {
  const std::vector<const Node*>& all = node.parent->children;
  const auto index = std::ranges::find(all, &node) - all.begin() + step;
  return node.parent->kind == Kind::block && index >= 0 && index < std::ssize(all) ? all[index]
                                                                                   : nullptr;
}

// With its line, if it has that to itself.
Edit removal_of(const Node& node, const EditWriter& writer) {
  const std::string& source = writer.outline.source();
  const std::size_t line_end = std::min(source.find('\n', node.end), source.size());
  const bool is_needed =
      writer.is_python ? node.parent->children.size() == 1 : node.parent->kind != Kind::block;
  if (!is_needed && writer.starts_line(node) &&
      trim(writer.outline.text(node.end, line_end)).empty()) {
    return {0, writer.outline.line_start(node.begin), std::min(line_end + 1, source.size()), ""};
  }
  return {0, node.begin, node.end, writer.is_python ? "pass" : is_needed ? "{}" : ""};
}

void add_removals(const Node& node, EditWriter& writer) {
  const bool prints = writer.prints(node);
  if (node.kind == Kind::jump && writer.is_java && writer.text(node).starts_with("return ")) {
    return;
  }
  writer.add_together(prints                    ? 1.2
                      : node.kind == Kind::loop ? 3.6
                                                : 2.8,
                      {removal_of(node, writer)});
  // Debug output seldom comes alone.
  std::vector<Edit> earlier_prints;
  for (const Node* const other :
       prints ? writer.all(Kind::statement) : std::vector<const Node*>{}) {
    if (other->end <= node.begin && writer.prints(*other)) {
      earlier_prints.push_back(removal_of(*other, writer));
      writer.add_together(3, {earlier_prints.back(), removal_of(node, writer)});
    }
  }
  writer.add_together(2.6, earlier_prints);
}

void insert_after(double cost, const Node& node, const std::string& statement, EditWriter& writer) {
  const bool needs_braces = !writer.is_python && node.parent->kind != Kind::block;
  writer.add(cost, node.begin, node.end,
             needs_braces ? fmt::format("{{ {} {} }}", writer.text(node), statement)
                          : writer.text(node) + writer.separator_at(node) + statement);
}

std::string exit_statement(const EditWriter& writer) {
  return writer.is_python ? "exit()" : writer.is_java ? "return;" : "return 0;";
}

Words jumps_at(const Node& node, const EditWriter& writer) {
  Words jumps{exit_statement(writer)};
  if (node.enclosing(Kind::loop) != nullptr) {
    jumps = Words{writer.statement("break"), writer.statement("continue")} + jumps;
  }
  if (writer.is_python && node.enclosing(Kind::function) != nullptr) {
    jumps.emplace_back("return");
  }
  return jumps;
}

bool lacks_else(const Node& branch) {
  return branch.kind == Kind::branch &&
         (branch.children.size() == 2 ||
          (branch.children.size() == 3 && lacks_else(*branch.children[2])));
}

void add_keyword_edits(const Node& node, EditWriter& writer) {
  const std::string written = writer.text(node);
  const auto swap_start = [&](double cost, std::string_view from, std::string_view to) {
    if (written.starts_with(from)) {
      writer.add(cost, node.begin, node.begin + from.size(), std::string(to));
    }
  };
  if (node.children.size() == 2) {
    swap_start(3.2, "if", "while");
    swap_start(3.4, "while", "if");
  }
  swap_start(2.8, "elif", "if");
  const Node* const previous = neighbour_of(node, -1);
  if (previous != nullptr &&
      (writer.is_python ? previous->kind == Kind::branch : lacks_else(*previous)) &&
      node.kind != Kind::declaration) {
    if (writer.is_python) {
      swap_start(2.7, "if", "elif");
    } else {
      writer.add(2.7, previous->end - 1, node.begin,
                 writer.outline.text(previous->end - 1, node.begin) + "else ");
    }
  }
  if (writer.is_python && written.starts_with("elif") && node.children.size() == 2) {
    writer.add(3, node.begin, node.children[0]->end, "else");
  }
}

std::string reindented(const Node& node, const Node& model, const EditWriter& writer) {
  return writer.indent_of(model) +
         replaced(writer.text(node), "\n" + writer.indent_of(node), "\n" + writer.indent_of(model));
}

// The last statement of a body leaves it, or the one after that body joins it.
void add_moves(const Node& owner, EditWriter& writer) {
  const Node* const body = owner.children.empty() ? nullptr : owner.children.back();
  if (body == nullptr || body->kind != Kind::block || body->children.empty() ||
      !writer.starts_line(*body->children.back())) {
    return;
  }
  const Node& last = *body->children.back();
  const auto moved_after = [&](const Node& node, const Node& place) {
    return Edit{0, place.end, place.end, writer.newline() + reindented(node, place, writer)};
  };
  if (body->children.size() > 1 && last.kind != Kind::jump && owner.parent->kind != Kind::branch) {
    writer.add_together(
        3.1, {{0, body->children.end()[-2]->end, last.end, ""}, moved_after(last, owner)});
  }
  if (const Node* const next = neighbour_of(owner, 1);
      next != nullptr && next->kind != Kind::declaration) {
    writer.add_together(3.5, {moved_after(*next, last), {0, owner.end, next->end, ""}});
  }
}

Words resets_of(const Node& variable, const EditWriter& writer) {
  const std::string name = writer.text(variable);
  Words resets{name + ".clear()"};
  if (variable.is_number() || variable.type == "bool") {
    const char* const no = writer.is_python                       ? "False"
                           : writer.outline.syntax() == Syntax::c ? "0"
                                                                  : "false";
    resets = {fmt::format("{} = {}", name, variable.type == "bool" ? no : "0")};
  } else if (variable.type.ends_with(']')) {
    resets = {fmt::format(
        fmt::runtime(writer.is_java                     ? "java.util.Arrays.fill({0}, 0)"
                     : contains(variable.type, "std::") ? "for (auto& each : {0}) each.clear()"
                                                        : "memset({0}, 0, sizeof {0})"),
        name)};
  }
  // As it was first set.
  const Node& start = *variable.parent;
  if (start.children.size() == 2 && start.children[0] == &variable && !writer.reads_input(start) &&
      writer.outline.source()[start.children[1]->end] != ']') {
    resets.insert(resets.begin(), name + " = " + writer.text(*start.children[1]));
  }
  return resets;
}

// What a loop's body changes may have to start anew in each round, as for each test.
void add_resets(const Node& loop, EditWriter& writer) {
  const Node& body = *loop.children.back();
  if (body.kind != Kind::block || body.children.empty()) {
    return;
  }
  const Node& first = *body.children.front();
  std::set<std::string> used;
  for (const Node* const node : body.descendants()) {
    used.insert(node->kind == Kind::name ? writer.text(*node) : "");
  }
  for (const Node* const variable : writer.variables_at(loop)) {
    for (const std::string& reset :
         used.contains(writer.text(*variable)) ? resets_of(*variable, writer) : Words{}) {
      writer.add(2.9, first.begin, first.begin,
                 writer.statement(reset) + writer.separator_at(first));
    }
  }
}

std::string guarded(const Term& condition, const Words& statements, const Node& place,
                    const EditWriter& writer) {
  const std::string indent = writer.newline() + writer.indent_of(place);
  std::string body;
  for (const std::string& statement : statements) {
    body += fmt::format("{}{}{}", indent, contains(indent, "\t") ? "\t" : "    ", statement);
  }
  return writer.is_python ? fmt::format("if {}:{}", condition.text, body)
                          : fmt::format("if ({}) {{{}{}}}", condition.text, body, indent);
}

// If all failures have one answer, they may be an edge case of the input that was just read.
void add_edge_cases(const Node& node, EditWriter& writer) {
  static const RE2 plain_answer(R"([-\w ]{1,12})");
  const std::vector<Run>& failures = writer.clues.failures;
  const std::string answer(failures.empty() ? "" : trim(failures[0].expected));
  if (!RE2::FullMatch(answer, plain_answer) ||
      std::ranges::any_of(failures, [&](const Run& one) { return trim(one.expected) != answer; })) {
    return;
  }
  const std::string literal =
      writer.is_python && parse_number<int>(answer) ? answer : '"' + answer + '"';
  const std::string print = writer.statement(fmt::format("{}({})",
                                                         writer.is_python ? "print"
                                                         : writer.is_java ? "System.out.println"
                                                                          : "puts",
                                                         literal));
  for (const Node* const name : node.descendants()) {
    for (const char* const edge : {"0", "1", "2"}) {
      if ((name->kind == Kind::name || name->kind == Kind::variable) && name->is_integer()) {
        const Term condition = writer.binary(writer.term(*name), "==", {edge});
        const std::string leave = node.enclosing(Kind::loop) != nullptr
                                      ? writer.statement("continue")
                                      : exit_statement(writer);
        writer.add(4.8, node.end, node.end,
                   writer.separator_at(node) + guarded(condition, {print, leave}, node, writer));
      }
    }
  }
}

void add_guards(const Node& node, EditWriter& writer) {
  constexpr int most_variables = 6;
  int count = 0;
  for (const Node* const variable : writer.variables_at(node)) {
    if (variable->is_integer() && count++ < most_variables) {
      for (const auto& [sign, value] :
           {std::pair{">", "0"}, {"!=", "0"}, {">", "1"}, {"==", "0"}}) {
        const std::string condition = writer.binary(writer.term(*variable), sign, {value}).text;
        writer.add(5.6, node.begin, node.begin,
                   fmt::format(fmt::runtime(writer.is_python ? "if {}: " : "if ({}) "), condition));
      }
    }
  }
}

void add_sortings(const Node& node, EditWriter& writer) {
  for (const Node* const list : writer.variables_at(node)) {
    const char* const sorting =
        list->type == "container"               ? "{0}.sort()"
        : list->type.starts_with("std::vector") ? "sort({0}.begin(), {0}.end())"
        : writer.is_java && list->type.ends_with("[]") && !list->type.ends_with("][]")
            ? "java.util.Arrays.sort({0})"
            : nullptr;
    if (sorting != nullptr && contains(writer.text(node), writer.text(*list))) {
      writer.add(3.8, node.end, node.end,
                 writer.separator_at(node) +
                     writer.statement(fmt::format(fmt::runtime(sorting), writer.text(*list))));
    }
  }
}

void add_simple_statement_edits(const Node& node, EditWriter& writer) {
  const bool ends_branch =
      neighbour_of(node, 1) == nullptr &&
      (node.parent->kind == Kind::branch || node.parent->parent == node.enclosing(Kind::branch));
  for (const std::string& jump :
       node.parent == &writer.outline.root() ? Words{} : jumps_at(node, writer)) {
    if (node.kind == Kind::jump && node.children.size() < 2) {
      writer.add(node.children.empty() ? 2.3 : 4, node.begin, node.end, jump);
    } else if (ends_branch) {
      insert_after(2.9, node, jump, writer);
    }
  }
  if (node.kind == Kind::statement && writer.is_python && node.children.size() == 1 &&
      node.children[0]->kind != Kind::assign) {
    writer.add(3, node.begin, node.end, "print(" + writer.text(node) + ")");
  }
  if (writer.tries_rare_edits() && writer.starts_line(node) &&
      (node.kind == Kind::statement || node.children.empty())) {
    add_guards(node, writer);
  }
}

}  // namespace

void add_statement_edits(const Node& node, EditWriter& writer) {
  if (node.kind < Kind::statement || node.kind > Kind::jump || node.children.size() > 50 ||
      (!writer.is_python && node.enclosing(Kind::block) == nullptr)) {
    return;
  }
  const bool is_in_block = node.parent->kind == Kind::block && writer.starts_line(node);
  if (writer.reads_input(node) && is_in_block) {
    add_sortings(node, writer);
    if (node.kind <= Kind::declaration) {
      add_edge_cases(node, writer);
    }
  }
  if (node.kind == Kind::declaration) {
    return;
  }
  if (!writer.reads_input(node)) {
    add_removals(node, writer);
  }
  if (const Node* const next = neighbour_of(node, 1);
      next != nullptr && next->kind != Kind::declaration && next->kind != Kind::jump) {
    writer.swap(3.5, node, *next);
  }
  add_keyword_edits(node, writer);
  if (node.kind == Kind::statement || node.kind == Kind::jump) {
    add_simple_statement_edits(node, writer);
  } else {
    add_moves(node, writer);
  }
  if (node.kind == Kind::loop && !node.children.empty()) {
    add_resets(node, writer);
  }
}

}  // namespace refute::fix
