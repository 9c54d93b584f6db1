// The checks that run the program on other inputs: an input's tests on their own, or its twins.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "engine/checks/check.h"

namespace refute::checks {
namespace {

constexpr std::size_t max_parts = 8;

// For each test, or else for a few runs of tests. Nothing if the program fails on one.
std::optional<std::vector<SharedText>> outputs_apart(const TestList& list, const Rerun& rerun) {
  const std::size_t parts = std::min(list.tests.size(), max_parts);
  std::vector<SharedText> outputs;
  for (std::size_t part = 0; part < parts; ++part) {
    const std::size_t first = list.tests.size() * part / parts;
    const std::size_t end = list.tests.size() * (part + 1) / parts;
    const std::optional<SharedText> output = rerun(list.part(first, end - first));
    if (!output) {
      return std::nullopt;
    }
    outputs.push_back(*output);
  }
  return outputs;
}

std::string one_after_another(const std::vector<SharedText>& outputs) {
  std::string text;
  for (const SharedText& output : outputs) {
    text.append(trim_end(output)).append("\n");
  }
  return text;
}

// Where lines end between tests is not known, so it goes by the tokens.
bool adds_up(const Problem& problem, const Outputs& known, std::string_view whole,
             std::string_view apart) {
  const auto tokens = [&](std::string_view output) {
    const std::string text = known.unnumbered(output);
    return fmt::to_string(fmt::join(split_tokens(text), " "));
  };
  return whole == apart || !problem.oracle.tells_apart("", tokens(whole), tokens(apart));
}

std::optional<std::string> label_in(const Problem& problem, const std::vector<TestCase>& samples) {
  static const RE2 numbered(R"(^\s*([^\d\n]*[A-Za-z#][^\d\n]*)1\b|^\s*1[.:)]\s)");
  std::string label;
  if (samples.empty() || !RE2::PartialMatch(samples[0].answer.value().str(), numbered, &label)) {
    return std::nullopt;
  }
  const auto is_numbered = [&](const TestCase& sample) {
    const std::optional<TestList> list = problem.inputs.editor->tests_of(sample.input);
    return list && contains(sample.answer.value(), label + std::to_string(list->tests.size()));
  };
  return std::ranges::all_of(samples, is_numbered) ? std::optional(label) : std::nullopt;
}

// Queries that build on each other have the layout of tests too. So it takes the statement's word,
// or else several varied answers; and no sample may contradict it.
bool are_tests_independent(const Problem& problem, const Outputs& known, const Rerun& rerun) {
  constexpr std::size_t enough_tests = 3;
  std::size_t tests = 0;
  std::set<std::string> answers;
  for (const TestCase& sample : known.samples) {
    const std::optional<TestList> list = problem.inputs.editor->tests_of(sample.input);
    if (!list) {
      return false;
    }
    if (list->tests.size() < 2) {
      continue;
    }
    const auto apart = outputs_apart(*list, rerun);
    if (!apart || !adds_up(problem, known, sample.answer.value(), one_after_another(*apart))) {
      return false;
    }
    tests += list->tests.size();
    for (const SharedText& output : *apart) {
      answers.insert(known.unnumbered(output));
    }
  }
  const bool is_stated = known.stated && known.stated->has_independent_tests;
  return !known.samples.empty() && (is_stated || (tests >= enough_tests && answers.size() > 1));
}

class LeakCheck : public Check {
 public:
  LeakCheck(const Problem& problem, const Outputs& known) : problem_(problem), known_(known) {}

  void examine(Run& run, RunMode /*mode*/, const Rerun& rerun) override {
    const std::optional<TestList> list = problem_.inputs.editor->tests_of(run.input);
    const auto outputs =
        list && list->tests.size() > 1 ? outputs_apart(*list, rerun) : std::nullopt;
    const std::string apart = outputs ? one_after_another(*outputs) : "";
    if (outputs && !adds_up(problem_, known_, run.actual, apart)) {
      const bool are_alone = list->tests.size() <= max_parts;
      fail(run,
           "a test's answer depends on the tests before it; look for something that is not reset, "
           "or not read to its end",
           {Breach::Kind::leak,
            {{"Together", run.actual}, {are_alone ? "Each test alone" : "In parts", apart}}});
    }
  }

  Words claims() const override { return {"each test gets the same answer alone"}; }

 private:
  const Problem& problem_;
  const Outputs& known_;
};

class SymmetryCheck : public Check {
 public:
  explicit SymmetryCheck(const Problem& problem) : problem_(problem) {}

  void examine(Run& run, RunMode /*mode*/, const Rerun& rerun) override {
    for (const Twin& twin : problem_.inputs.editor->twins_of(run.input)) {
      const std::optional<SharedText> output = rerun(twin.input);
      if (output && problem_.oracle.tells_apart(run.input, run.actual, *output)) {
        fail(run,
             fmt::format("by the format's {}, these inputs have the same answer, so one output is "
                         "wrong",
                         twin.reason),
             {Breach::Kind::symmetry,
              {{"Output", run.actual},
               {twin.is_relabelled ? "Relabelled" : "Reordered", twin.input},
               {"Its output", *output}}});
        return;
      }
    }
  }

  Words claims() const override {
    return {fmt::format("the output keeps to {}",
                        fmt::join(problem_.inputs.editor->symmetries(), " and "))};
  }

 private:
  const Problem& problem_;
};

}  // namespace

Outputs::Outputs(const Problem& problem, const Rerun& rerun)
    : samples(problem.samples()),
      stated(problem.stated_answers()),
      test_label(label_in(problem, samples)) {
  has_independent_tests =
      !(stated && stated->may_be_many) && are_tests_independent(problem, *this, rerun);
}

std::string Outputs::unnumbered(std::string_view output) const {
  if (!test_label) {
    return std::string(output);
  }
  std::string text;
  for (std::string_view line : split_lines(output)) {
    line = trim(line);
    if (line.starts_with(*test_label)) {
      const std::size_t end = line.find_first_not_of("0123456789", test_label->size());
      const bool has_mark = end < line.size() && contains(".:)", line.substr(end, 1));
      // Without a word before it, only the mark tells a test's number from an answer.
      if (has_mark || !test_label->empty()) {
        line.remove_prefix(std::min(line.size(), has_mark ? end + 1 : end));
      }
    }
    text.append(line).append("\n");
  }
  return text;
}

bool covers_each_test(const Problem& problem, std::string_view input) {
  return problem.inputs.editor->tests_of(input).value_or(TestList{}).tests.size() <= max_parts;
}

std::unique_ptr<Check> leak_check(const Problem& problem, const Outputs& outputs) {
  return outputs.has_independent_tests ? std::make_unique<LeakCheck>(problem, outputs) : nullptr;
}

std::unique_ptr<Check> symmetry_check(const Problem& problem) {
  return problem.inputs.editor->symmetries().empty() ? nullptr
                                                     : std::make_unique<SymmetryCheck>(problem);
}

}  // namespace refute::checks
