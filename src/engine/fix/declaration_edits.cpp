// Wider types, and values for variables that have none.

#include <re2/re2.h>

#include <algorithm>

#include "base/text.h"
#include "engine/fix/edit_writer.h"

namespace refute::fix {
namespace {

using Parts = std::vector<Edit>;

// One for each match of the pattern's group.
Parts replacements_in(std::size_t begin, std::size_t end, const RE2& pattern,
                      const std::string& text, const EditWriter& writer) {
  const char* const source = writer.outline.source().data();
  re2::StringPiece rest(source + begin, end - begin);
  Parts parts;
  for (re2::StringPiece found; RE2::FindAndConsume(&rest, pattern, &found);) {
    if (!found.empty()) {
      const std::size_t at = found.data() - source;
      parts.push_back({0, at, at + found.size(), text});
    }
  }
  return parts;
}

// A subscript does not make a value wider.
bool takes_type_from(const Node& node, const std::set<std::string>& names,
                     const EditWriter& writer) {
  if (node.kind == Kind::index && !node.children.empty()) {
    return takes_type_from(*node.children.front(), names, writer);
  }
  return names.contains(writer.text(node)) ||
         (node.type != "bool" && std::ranges::any_of(node.children, [&](const Node* child) {
            return takes_type_from(*child, names, writer);
          }));
}

// The conversions of scanf and printf, and Java's ways to read, have to follow the type.
Parts with_readers_and_writers(Parts parts, const std::set<std::string>& names,
                               EditWriter& writer) {
  static const RE2 conversion(R"(%%|(%[-\d.]*[a-zA-Z]+))");
  static const RE2 java_reader(R"(\bnext(Int)\b)");
  static const RE2 java_parser(R"(\b(Integer\.parseInt)\b)");
  for (const Node* const call : writer.all(Kind::call)) {
    const std::vector<const Node*>& operands = call->children;
    const Node& user = *call->parent;
    if (writer.is_java && user.children.size() == 2 &&
        takes_type_from(*user.children[0], names, writer)) {
      std::ranges::copy(replacements_in(call->begin, call->end, java_reader, "Long", writer),
                        std::back_inserter(parts));
      std::ranges::copy(
          replacements_in(call->begin, call->end, java_parser, "Long.parseLong", writer),
          std::back_inserter(parts));
    } else if (!writer.is_java && operands.size() > 2 && operands[1]->kind == Kind::text) {
      std::size_t argument = 2;
      for (const Edit& one :
           replacements_in(operands[1]->begin, operands[1]->end, conversion, "%lld", writer)) {
        if (argument < operands.size() && takes_type_from(*operands[argument], names, writer) &&
            writer.outline.text(one.begin, one.end) == "%d") {
          parts.push_back(one);
        }
        ++argument;
      }
    }
  }
  return parts;
}

// All the variables and results that are declared in these.
void add_widening(double cost, const std::vector<const Node*>& declarations, EditWriter& writer) {
  static const RE2 narrow(
      R"(\blong\s+(?:long|double)\b(?:\s+int\b)?|\b(long\s+int|short\s+int|int|short)\b)");
  static const RE2 narrow_in_java(R"(\b(int)\b)");
  static const RE2 boxed(R"(\b(Integer)\s*[>,])");
  Parts parts;
  std::set<std::string> names;
  for (const Node* const node : declarations) {
    // Only the result of a function, whose parameters come on their own.
    const std::size_t end =
        node->kind == Kind::function ? writer.outline.source().find('(', node->begin) : node->end;
    const std::string written = writer.outline.text(node->begin, std::min(end, node->end));
    if (written.ends_with("main") || contains(written, "argc") || end > node->end) {
      continue;
    }
    std::ranges::copy(replacements_in(node->begin, end, writer.is_java ? narrow_in_java : narrow,
                                      writer.wide_type(), writer),
                      std::back_inserter(parts));
    std::ranges::copy(replacements_in(node->begin, end, boxed, "Long", writer),
                      std::back_inserter(parts));
    for (const Node* const one :
         node->kind == Kind::function ? std::vector<const Node*>{} : node->descendants()) {
      names.insert(one->kind == Kind::variable ? writer.text(*one) : "");
    }
  }
  if (!parts.empty()) {
    writer.add_together(cost, with_readers_and_writers(std::move(parts), names, writer))
        ->adds_capacity = true;
  }
}

// `int a, b;` may be a declaration for each, all with the same start.
std::vector<const Node*> declared_with(const Node& node) {
  std::vector<const Node*> all = node.parent->children;
  std::erase_if(all, [&](const Node* other) { return other->begin != node.begin; });
  return all;
}

}  // namespace

void add_declaration_edits(const Node& node, EditWriter& writer) {
  if (writer.is_python) {
    return;
  }
  if (node.parent == nullptr) {
    std::vector<const Node*> all = writer.all(Kind::declaration);
    std::ranges::copy(writer.all(Kind::function), std::back_inserter(all));
    add_widening(2.5, all, writer);
  } else if (node.kind == Kind::function ||
             (node.kind == Kind::declaration && node.parent->kind != Kind::declaration)) {
    const bool is_counter = node.parent->kind == Kind::loop || node.kind == Kind::function;
    add_widening(is_counter ? 3 : 1.9, declared_with(node), writer);
    static const RE2 single_precision(R"(\b(float)\b)");
    if (node.kind == Kind::declaration) {
      writer.add_together(
          2, replacements_in(node.begin, node.end, single_precision, "double", writer));
    }
  } else if (node.kind == Kind::variable && !writer.is_java &&
             node.enclosing(Kind::block) != nullptr) {
    const Node& declaration = *node.parent;
    if (node.is_number() && declaration.children.size() == 1 && declaration.end == node.end) {
      writer.add(2.2, node.end, node.end, " = 0")->adds_capacity = true;
    } else if (node.type.ends_with(']') && writer.text(declaration).ends_with(']')) {
      writer.add(2.4, declaration.end, declaration.end, " = {0}")->adds_capacity = true;
    }
  }
}

}  // namespace refute::fix
