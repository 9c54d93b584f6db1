#include "engine/fix/slots.h"

#include <algorithm>

#include "base/text.h"
#include "runtime/switchboard/protocol.h"

namespace refute::fix {
namespace {

bool has_block(const Node& node) {
  return std::ranges::count(node.descendants(), Kind::block, &Node::kind) > 0;
}

}  // namespace

Slots::Slots(const Outline& outline) : outline_(outline) {
  if (outline.syntax() != Syntax::python) {
    collect(outline.root());
  }
}

void Slots::collect(const Node& node) {
  if (node.has(Flag::constant) || slots_.size() + 1 >= switchboard::max_slots) {
    return;
  }
  const std::string text = node.kind == Kind::other ? "" : outline_.text(node);
  const bool is_statement = node.kind >= Kind::statement && node.kind <= Kind::block &&
                            node.kind != Kind::declaration &&
                            (text.ends_with(';') || text.ends_with('}')) &&
                            (node.kind != Kind::block || text.starts_with('{'));
  // Java knows that while (true) never ends, and takes no switch for the step of a loop.
  const bool is_value = node.is_expression() && !node.has(Flag::target) &&
                        node.kind != Kind::word &&
                        (node.has(Flag::condition) || node.is_number() || node.type == "bool") &&
                        node.parent->kind != Kind::other &&
                        !(node.kind == Kind::group && !node.parent->is_expression()) &&
                        node.parent->kind != Kind::statement && !has_block(node);
  const bool is_leaf =
      is_value || (is_statement && (node.kind == Kind::statement || node.kind == Kind::jump) &&
                   !has_block(node));
  if ((is_statement || is_value) && !contains(text, "\n#")) {
    slots_.push_back({&node, is_leaf});
  }
  for (const Node* const child : is_leaf ? std::vector<const Node*>{} : node.children) {
    collect(*child);
  }
}

std::size_t Slots::number_for(const Edit& edit) const {
  if (outline_.syntax() == Syntax::python) {
    return 1;
  }
  // The removal of a statement takes the space around it too.
  const std::string_view old =
      std::string_view(outline_.source()).substr(edit.begin, edit.end - edit.begin);
  const std::string_view kept = edit.text.empty() ? trim(old) : old;
  const std::size_t begin = kept.data() - outline_.source().data();
  std::size_t number = std::ranges::upper_bound(slots_, begin, {},
                                                [](const Slot& slot) { return slot.node->begin; }) -
                       slots_.begin();
  while (number > 0 && slots_[number - 1].node->end < begin + kept.size()) {
    --number;
  }
  return number;
}

std::size_t Slots::bytes_for(const Edit& edit) const {
  constexpr std::size_t for_the_test = 20;
  const Node* const node = slots_.empty() ? nullptr : slots_[number_for(edit) - 1].node;
  return for_the_test + edit.text.size() +
         (node == nullptr ? 0 : count_tokens(outline_.text(*node)) + (node->end - node->begin) / 2);
}

}  // namespace refute::fix
