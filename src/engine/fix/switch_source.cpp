#include "engine/fix/switch_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "base/text.h"

namespace refute::fix {
namespace {

std::string python_bytes(std::string_view bytes) {
  std::string literal = "b'";
  for (const char byte : bytes) {
    const bool is_plain = byte >= ' ' && byte <= '~' && byte != '\'' && byte != '\\';
    literal += is_plain ? std::string(1, byte)
                        : fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  }
  return literal + "'";
}

// The source follows, though it is never reached, so that the host sees what it imports.
std::string python_switchboard(const std::string& source, const std::vector<Variant>& variants) {
  std::string edits;
  for (const auto& [edit, choice] : variants) {
    edits += fmt::format("({}, {}, {}),\n", edit.begin, edit.end, python_bytes(edit.text));
  }
  return fmt::format("{}\nrun({}, ({}))\n{}", read_file(helper_path("python_switch.py")),
                     python_bytes(source), edits, replaced(source, "__future__", "typing"));
}

class SwitchWriter {
 public:
  SwitchWriter(const Outline& outline, const Slots& slots, const std::vector<Variant>& variants,
               const std::set<std::size_t>& banned_slots, Opening opening)
      : outline_(outline),
        slots_(slots.all()),
        banned_(banned_slots),
        opening_(std::move(opening)) {
    for (const Variant& variant : variants) {
      by_slot_[variant.choice.slot].push_back(&variant);
    }
    for (const Slot& slot : slots_) {
      if (slot.node->has(Flag::condition) && slot.node->statement().kind == Kind::loop) {
        loop_conditions_.push_back(slot.node);
      }
    }
    if (is_java_) {
      find_unset_locals();
    }
    std::size_t start = 0;
    if (!is_java_ && !slots_.empty()) {
      // After the first headers, which are precompiled.
      const Node* first = slots_.front().node;
      while (first->parent != &outline.root()) {
        first = first->parent;
      }
      start = outline.line_start(first->begin);
      write(outline.text(0, start) + "#pragma GCC optimize(\"O0\")\n" +
            read_file(helper_path("switch_prelude.txt")));
    }
    write_range(start, outline.source().size());
    write(is_java_ ? "\n" + read_file(helper_path("RefuteSwitch.java")) : "");
  }

  SwitchSource result() && { return {std::move(text_), std::move(lines_)}; }

 private:
  // The rest of a line belongs to whatever has started it.
  void write(std::string_view text) {
    text_ += text;
    for (auto left = std::ranges::count(text, '\n'); left > 0; --left) {
      lines_.push_back(std::exchange(open_line_, {}));
    }
  }

  void write_line(const std::string& text, Choice choice) {
    for (const std::string_view line : split_lines(text)) {
      write("\n");
      open_line_ = choice;
      write(line);
    }
  }

  void write_range(std::size_t begin, std::size_t end) {
    while (next_ < slots_.size() && slots_[next_].node->begin < end) {
      const Slot& slot = slots_[next_++];
      if (slot.node->begin >= begin && slot.node->end <= end && !banned_.contains(next_) &&
          (slot.is_leaf || by_slot_.contains(next_))) {
        write(copied(begin, slot.node->begin));
        (this->*(slot.node->is_expression() ? &SwitchWriter::write_value
                                            : &SwitchWriter::write_statement))(*slot.node, next_);
        begin = slot.node->end;
      }
    }
    write(copied(begin, end));
  }

  // Java refuses the whole source if any variant may leave a local variable without a value.
  void find_unset_locals() {
    for (const Node& node : outline_.nodes()) {
      if (node.kind == Kind::variable && node.parent->children.back() == &node &&
          node.parent->parent->kind == Kind::block &&
          !outline_.text(*node.parent).starts_with("final")) {
        initial_values_[node.parent->end - 1] = node.is_number()      ? "=0"
                                                : node.type == "bool" ? "=false"
                                                                      : "=null";
      }
    }
  }

  std::string copied(std::size_t begin, std::size_t end) const {
    std::string text;
    for (auto value = initial_values_.upper_bound(begin);
         value != initial_values_.end() && value->first < end; ++value) {
      text += outline_.text(begin, value->first) + value->second;
      begin = value->first;
    }
    return text + outline_.text(begin, end);
  }

  // Its loops still look at the clock, since the edit may make them endless.
  std::string edited(const Node& node, const Edit& edit) const {
    std::string text;
    std::size_t at = node.begin;
    const auto copy_until = [&](std::size_t end) {
      for (const Node* const one : loop_conditions_) {
        if (at <= one->begin && one->end <= end) {
          text += fmt::format("{}{}(0) + 1 > 0 && ({})", copied(at, one->begin), at_name(),
                              outline_.text(*one));
          at = one->end;
        }
      }
      text += copied(at, end);
    };
    copy_until(edit.begin);
    text += edit.text;
    at = edit.end;
    copy_until(node.end);
    return text;
  }

  std::string_view at_name() const { return is_java_ ? "RefuteSwitch.at" : "refute_at"; }

  std::string test_of(const Node& node, std::size_t number) const {
    return opening_ ? opening_(node) : fmt::format("{}({})", at_name(), number);
  }

  void write_statement(const Node& node, std::size_t number) {
    const std::vector<const Variant*>& variants = by_slot_[number];
    write_line(fmt::format(fmt::runtime(variants.empty() ? "{{ {}; {{" : "{{ if ({} == 0) {{"),
                           test_of(node, number)),
               {number});
    write_range(node.begin, node.end);
    write("}");
    for (const Variant* const variant : variants) {
      const std::string test =
          variant == variants.back()
              ? ""
              : fmt::format("if ({} == {}) ", is_java_ ? "RefuteSwitch.VARIANT" : "refute_variant",
                            variant->choice.variant);
      write_line(fmt::format("else {}{{ {}\n}}", test, edited(node, variant->edit)),
                 variant->choice);
    }
    write("}");
  }

  void write_value(const Node& node, std::size_t number) {
    const char* const as_truth = node.has(Flag::condition) && !is_java_ ? "!!" : "";
    write_line(
        fmt::format(fmt::runtime(is_java_ ? "(switch ({}) {{" : "({} ? ("), test_of(node, number)),
        {number});
    std::span<const Variant* const> variants = by_slot_[number];
    const auto write_variants = [&](std::size_t count) {
      for (const Variant* const variant : variants.first(count)) {
        write_line(fmt::format(fmt::runtime(is_java_ ? "case {0} -> {2};"
                                                     : "refute_variant == {0} ? {1}({2}) :"),
                               variant->choice.variant, as_truth, edited(node, variant->edit)),
                   variant->choice);
      }
      variants = variants.subspan(count);
    };
    // GCC's time and memory grow far faster than a chain's length.
    constexpr std::size_t longest_chain = 12;
    while (!is_java_ && variants.size() > longest_chain) {
      write_line(
          fmt::format("refute_variant <= {} ? (", variants[longest_chain - 1]->choice.variant),
          {number});
      write_variants(longest_chain);
      write_line(fmt::format("{}({})) :", as_truth, outline_.text(node)), {number});
    }
    write_variants(variants.size());
    write_line(fmt::format(fmt::runtime(is_java_ ? "default -> {1}; }})" : "{0}({1})) : {0}({1}))"),
                           as_truth, outline_.text(node)),
               {number});
  }

  const Outline& outline_;
  const std::vector<Slot>& slots_;
  const std::set<std::size_t>& banned_;
  Opening opening_;
  bool is_java_ = outline_.syntax() == Syntax::java;
  std::map<std::size_t, std::vector<const Variant*>> by_slot_;
  std::vector<const Node*> loop_conditions_;
  std::map<std::size_t, std::string> initial_values_;  // By where they go.
  std::size_t next_ = 0;
  std::string text_;
  std::vector<Choice> lines_;
  Choice open_line_;
};

}  // namespace

SwitchSource switch_source(const Outline& outline, const Slots& slots,
                           const std::vector<Variant>& variants,
                           const std::set<std::size_t>& banned_slots, Opening opening) {
  return outline.syntax() == Syntax::python
             ? SwitchSource{python_switchboard(outline.source(), variants)}
             : SwitchWriter(outline, slots, variants, banned_slots, std::move(opening)).result();
}

}  // namespace refute::fix
