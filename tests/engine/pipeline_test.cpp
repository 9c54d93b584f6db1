// The engine on a kind of input that it has never heard of: one 64-bit number.

#include "engine/pipeline.h"

#include <gmock/gmock.h>

#include "base/text.h"
#include "engine/saved.h"
#include "tests/support/workspace.h"

namespace refute {
namespace {

constexpr Bounds number_bounds{"X", 0, 1'000'000'000'000'000'000};
constexpr std::int64_t smallest_failing = 987'654'321'987;

std::int64_t number_in(std::string_view input) {
  return parse_number<std::int64_t>(input).value();
}

// 1, 10, 100 and so on, up to the bound.
class PowersOfTen : public CaseSource {
 public:
  std::optional<TestCase> case_at(std::uint64_t index) override {
    return index <= 18 ? std::optional(TestCase{"1" + std::string(index, '0')}) : std::nullopt;
  }

  void on_result(std::uint64_t /*index*/, const Run& run) override {
    verdicts.push_back(run.verdict);
  }

  std::vector<Verdict> verdicts;
};

class NumberInputs : public InputGenerator, public InputValidator, public InputEditor {
 public:
  std::unique_ptr<CaseSource> campaign(std::uint64_t /*seed*/,
                                       std::string_view /*profile*/) override {
    return std::make_unique<PowersOfTen>();
  }
  SeededInput generate_one(std::uint64_t /*number*/, std::string_view /*profile*/) override {
    return {"1"};
  }
  TestSet test_set() override { return {campaign(0, "")}; }
  std::unique_ptr<CaseSource> cases_at_limits(std::uint64_t seed,
                                              std::int64_t /*max_size*/) override {
    return campaign(seed, "");
  }

  std::optional<std::string> flaw_in(std::string_view input, RunMode /*mode*/) override {
    return number_bounds.admits(number_in(input)) ? std::nullopt : std::optional("out of bounds");
  }
  Reading read(std::string_view bytes) override { return {std::string(bytes)}; }

  bool is_simpler(std::string_view one, std::string_view other) const override {
    return number_in(one) < number_in(other);
  }
  void offer_simpler(Shrinker& shrinker) override {
    for (std::int64_t step = std::int64_t{1} << 62; step > 0; step /= 2) {
      shrinker.attempt(
          std::to_string(std::max(number_bounds.min, number_in(shrinker.best()) - step)));
    }
  }

  std::optional<std::string> mutate(std::string_view input, Random& random,
                                    const Mutation& mutation) override {
    return std::to_string(mutated_value(number_in(input), number_bounds, random, mutation.hints));
  }

  std::vector<Quantity> quantities(std::string_view input) const override {
    return {{number_bounds, number_in(input)}};
  }
  std::optional<std::string> with_quantity(std::string_view /*input*/, std::size_t /*which*/,
                                           std::int64_t value) override {
    return std::to_string(value);
  }
};

Inputs number_inputs() {
  const auto numbers = std::make_shared<NumberInputs>();
  return {numbers, numbers, numbers};
}

class StepLog : public Observer {
 public:
  void on_step(std::string_view words) override { events.emplace_back(words); }
  void on_failure(const Problem& /*problem*/, const Failure& failure) override {
    events.push_back("failure " + failure.shrunk.input.str());
  }

  std::vector<std::string> events;
};

class NewKindOfInput : public WorkspaceTest {
 protected:
  // The program should repeat the number.
  Pipeline pipeline() {
    auto program =
        std::make_unique<FunctionProgram>([](std::string_view input, std::string& output) {
          output = number_in(input) < smallest_failing ? input : "overflow";
        });
    return {problem_, {.path = "echo"}, std::move(program), {.out = folder()}, log_};
  }

  const std::vector<std::string>& events() const { return log_.events; }

 private:
  Problem problem_{.id = "number",
                   .title = "Echo",
                   .short_name = "number",
                   .inputs = number_inputs(),
                   .oracle = {[](std::string_view input, RunMode) { return std::string(input); }},
                   .judge = &judge_named(no_judge)};
  StepLog log_;
};

TEST_F(NewKindOfInput, GoesThroughEveryStep) {
  Pipeline steps = pipeline();
  PowersOfTen cases;
  steps.run(cases, {});
  const Summary summary = steps.finish();
  EXPECT_EQ(summary.cases, 13U);
  EXPECT_THAT(events(),
              testing::ElementsAre("compiling echo", "Echo, echo: wrong answer; shrinking",
                                   "Echo, echo: wrong answer; looking for the cause",
                                   "failure 987654321987"));
  const SavedFailure saved = load_failure(summary.failures.at(0).path);
  EXPECT_EQ(saved.original.input, "1000000000000");
  EXPECT_EQ(saved.shrunk.input, "987654321987");
  EXPECT_EQ(list_folder(folder()).size(), 1U);
}

TEST_F(NewKindOfInput, HearsHowEachCaseWentExactlyOnce) {
  PowersOfTen cases;
  const Pipeline steps = pipeline();
  Search search(cases, steps.tester(), {});
  while (search.next_failure()) {
  }
  std::vector expected(12, Verdict::accepted);
  expected.resize(19, Verdict::wrong_answer);
  EXPECT_EQ(cases.verdicts, expected);
}

TEST_F(NewKindOfInput, FailsAgainOnItsSavedInput) {
  PowersOfTen cases;
  pipeline().run(cases, {});
  Pipeline later = pipeline();
  OneCase passing({"1"});
  later.run_campaign(passing, {});
  const Summary summary = later.finish();
  EXPECT_EQ(summary.cases, 1U);
  EXPECT_EQ(summary.failures.size(), 1U);
}

}  // namespace
}  // namespace refute
