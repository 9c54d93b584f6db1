#include "engine/fix/switchboard.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "engine/fix/edit_writer.h"
#include "engine/fix/switch_source.h"
#include "runtime/switchboard/protocol.h"

namespace refute::fix {
namespace {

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
bool drop_refused(const std::string& message, const SwitchSource& written, const fs::path& path,
                  std::vector<Variant>& variants, std::set<std::size_t>& banned_slots) {
  const RE2 place("(?m)^" + RE2::QuoteMeta(shown_path(path)) + R"(:(\d+):)");
  std::set<std::pair<std::size_t, std::size_t>> refused;
  re2::StringPiece rest = message;
  for (std::size_t line = 0; RE2::FindAndConsume(&rest, place, &line);) {
    if (line - 1 < written.lines.size() && written.lines[line - 1].slot != 0) {
      refused.emplace(written.lines[line - 1].slot, written.lines[line - 1].variant);
    }
  }
  for (const auto& [slot, variant] : refused) {
    // An error in a variant often shows in its slot's last line too.
    if (variant == 0 && refused.upper_bound({slot, 0}) == refused.upper_bound({slot, SIZE_MAX})) {
      banned_slots.insert(slot);
    }
  }
  // GCC reports a missing function only once, however many variants call it.
  static const RE2 missing(R"(error: \W+(\w+)\W+(?:was not declared|is not a member))");
  rest = message;
  for (std::string name; RE2::FindAndConsume(&rest, missing, &name);) {
    std::erase_if(variants, [&](const Variant& one) {
      return contains(one.edit.text, name + "(") || contains(one.edit.text, name + "<long") ||
             contains(one.edit.text, name + "<double");
    });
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

Switchboard::Switchboard(const Outline& outline, const Slots& slots, const BuildRequest& request,
                         std::vector<Edit> edits)
    : outline_(outline), slots_(slots) {
  for (Edit& edit : edits) {
    const Choice choice{slots.number_for(edit), variants_.size() + 1};
    variants_.push_back({std::move(edit), choice});
  }
  // Java reports some kinds of error only once the others are gone.
  constexpr int max_builds = 5;
  std::set<std::size_t> banned_slots;
  for (int builds = 1; !runner_; ++builds) {
    const SwitchSource written = switch_source(outline, slots, variants_, banned_slots);
    try {
      runner_ = runner_of(request, written.text);
    } catch (const UsageError& error) {
      // An error in the user's own code, such as a missing return, comes from a change of flow.
      const auto changes_flow = [&](const Variant& one) {
        const Slot& slot = slots.all()[one.choice.slot - 1];
        return !slot.is_leaf || (one.edit.begin <= slot.node->begin && !slot.node->is_expression());
      };
      if (builds == max_builds || slots.all().empty() ||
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
    const std::string source = switch_source(outline, slots, {}, {}, show_variables).text;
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
