#include "engine/fix/switchboard.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "engine/fix/edit_writer.h"
#include "runtime/switchboard/protocol.h"

namespace refute::fix {
namespace {

using Variant = Switchboard::Variant;

bool has_block(const Node& node) {
  return std::ranges::count(node.descendants(), Kind::block, &Node::kind) > 0;
}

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

// Writes the source of a switchboard in C, C++ or Java, and knows what is on each line.
class SwitchWriter {
 public:
  // What a leaf does first, as an expression.
  using Opening = std::function<std::string(const Node&)>;

  SwitchWriter(const Outline& outline, const Slots& slots, const std::vector<Variant>& variants,
               const std::set<std::size_t>& banned_slots, Opening opening = {})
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

  const std::string& text() const { return text_; }
  // The variant is 0 for the slot's own code, and the slot too for the user's.
  Choice choice_on(std::size_t line) const {
    return line - 1 < lines_.size() ? lines_[line - 1] : Choice{};
  }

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
    for (const Variant* const variant : by_slot_[number]) {
      write_line(fmt::format(fmt::runtime(is_java_ ? "case {0} -> {2};"
                                                   : "refute_variant == {0} ? {1}({2}) :"),
                             variant->choice.variant, as_truth, edited(node, variant->edit)),
                 variant->choice);
    }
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

std::unique_ptr<Runner> runner_of(BuildRequest request, const std::string& source) {
  request.kind = BuildKind::switchboard;
  request.bytes = source;
  request.is_under_test = false;
  if (choose_language(request.path, request.options).hosting == Hosting::java) {
    request.options.flags =
        request.options.flags + Words{"-Xmaxerrs", "9999", "-nowarn", "-J-Xss64m"};
  }
  auto runner = std::make_unique<Runner>(build(request));
  runner->stop_fresh_checks();
  return runner;
}

// Drops the variants and the slots that the compiler's message names. False if there are none.
bool drop_refused(const std::string& message, const SwitchWriter& written, const fs::path& path,
                  std::vector<Variant>& variants, std::set<std::size_t>& banned_slots) {
  const RE2 place("(?m)^" + RE2::QuoteMeta(shown_path(path)) + R"(:(\d+):)");
  std::set<std::pair<std::size_t, std::size_t>> refused;
  re2::StringPiece rest = message;
  for (std::size_t line = 0; RE2::FindAndConsume(&rest, place, &line);) {
    if (const auto [slot, variant] = written.choice_on(line); slot != 0) {
      refused.emplace(slot, variant);
    }
  }
  for (const auto& [slot, variant] : refused) {
    // An error in a variant often shows in its slot's last line too.
    if (variant == 0 && refused.upper_bound({slot, 0}) == refused.upper_bound({slot, SIZE_MAX})) {
      banned_slots.insert(slot);
    }
  }
  std::erase_if(variants, [&](const Variant& one) {
    return banned_slots.contains(one.choice.slot) ||
           refused.contains({one.choice.slot, one.choice.variant});
  });
  return !refused.empty();
}

Words argument_for(Choice choice, double seconds) {
  return {fmt::format("{},{},{:.0f}", choice.slot, choice.variant, seconds * 1e6)};
}

// Each starts with the number of a line or of a slot.
std::vector<std::string_view> reports_in(std::string_view output) {
  std::vector<std::string_view> reports = split_at(output, switchboard::report_mark);
  reports.erase(reports.begin());
  return reports;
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

Switchboard::Switchboard(const Outline& outline, const Slots& slots, BuildRequest request,
                         std::vector<Edit> edits)
    : outline_(outline), slots_(slots) {
  for (Edit& edit : edits) {
    const Choice choice{slots.number_for(edit), variants_.size() + 1};
    variants_.push_back({std::move(edit), choice});
  }
  if (outline.syntax() == Syntax::python) {
    runner_ = runner_of(std::move(request), python_switchboard(outline.source(), variants_));
    return;
  }
  // Java reports some kinds of error only once the others are gone.
  constexpr int max_builds = 5;
  std::set<std::size_t> banned_slots;
  for (int builds = 1; !runner_; ++builds) {
    const SwitchWriter written(outline, slots, variants_, banned_slots);
    try {
      runner_ = runner_of(request, written.text());
    } catch (const UsageError& error) {
      // An error in the user's own code, such as a missing return, comes from a change of flow.
      const auto changes_flow = [&](const Variant& one) {
        const Slot& slot = slots.all()[one.choice.slot - 1];
        return !slot.is_leaf || (one.edit.begin <= slot.node->begin && !slot.node->is_expression());
      };
      if (builds == max_builds ||
          (!drop_refused(error.what(), written, request.path, variants_, banned_slots) &&
           std::erase_if(variants_, changes_flow) == 0)) {
        throw;
      }
    }
  }
}

std::vector<ProcessResult> Switchboard::run(std::span<const Choice> choices, std::string_view input,
                                            double seconds) {
  // For a loop that never passes a slot. A JVM may still be loading its libraries.
  const double backstop = 2 * seconds + (outline_.syntax() == Syntax::java ? 0.5 : 0.04);
  std::vector<Request> requests;
  requests.reserve(choices.size());
  for (const Choice choice : choices) {
    requests.push_back(
        {.input = input, .arguments = argument_for(choice, seconds), .seconds = backstop});
  }
  std::vector<ProcessResult> results;
  runner_->run_batch(requests, RunMode::fast, [&](ProcessResult& result) {
    results.push_back(std::move(result));
    return true;
  });
  return results;
}

std::set<int> Switchboard::lines_run(std::string_view input, double seconds) {
  const Choice choice{switchboard::no_slot, switchboard::reports_slots};
  ProcessResult result = run({&choice, 1}, input, seconds).front();
  if (result.ending != Ending::exited) {  // A host that crashes loses the output.
    result =
        runner_->run({.input = input, .arguments = argument_for(choice, seconds)}, RunMode::fresh);
  }
  std::set<int> lines;
  for (std::string_view report : reports_in(result.output)) {
    const auto number = parse_number<std::size_t>(take_token(report)).value_or(0);
    if (outline_.syntax() == Syntax::python) {
      lines.insert(static_cast<int>(number));
    } else if (number - 1 < slots_.all().size()) {
      lines.insert(outline_.line_of(slots_.all()[number - 1].node->begin));
    }
  }
  return lines;
}

std::vector<Step> steps_of(const Outline& outline, BuildRequest request, std::string_view input) {
  constexpr std::size_t max_variables = 16;
  const Clues none;
  EditWriter scopes(outline, none);
  const auto show_variables = [&](const Node& node) {
    std::string calls = fmt::format("(refute_step({})", outline.line_of(node.begin));
    const std::vector<const Node*>& variables = scopes.variables_at(node);
    for (const Node* const one :
         std::span(variables).first(std::min(variables.size(), max_variables))) {
      // A lambda may not have captured it.
      const bool is_at_hand = node.enclosing(Kind::expression) == one->enclosing(Kind::expression);
      if (is_at_hand && (one->is_number() || outline.syntax() == Syntax::cpp) &&
          !contains(one->type, "lambda")) {
        calls +=
            fmt::format(R"(, refute_show_text("\2{0} "), REFUTE_SHOW({0}), refute_show_text("\n"))",
                        outline.text(*one));
      }
    }
    return calls + ", 0)";
  };
  const Slots slots(outline);
  std::string output;
  try {
    const std::string source = outline.syntax() == Syntax::python
                                   ? python_switchboard(outline.source(), {})
                                   : SwitchWriter(outline, slots, {}, {}, show_variables).text();
    output = runner_of(std::move(request), source)
                 ->run({.input = input,
                        .arguments =
                            argument_for({switchboard::no_slot, switchboard::reports_steps}, 1)},
                       RunMode::fresh)
                 .output;
  } catch (const UsageError&) {
    return {};
  }
  std::vector<Step> steps;
  for (std::string_view report : reports_in(output)) {
    Step& step = steps.emplace_back(Step{parse_number<int>(take_line(report)).value_or(0)});
    while (report.starts_with('\2')) {
      std::string_view line = take_line(report).substr(1);
      const std::string name(take_token(line));
      step.variables.emplace_back(name, trim(line));
    }
  }
  return steps;
}

}  // namespace refute::fix
