#include "problems/cases.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/notice.h"
#include "base/stopwatch.h"
#include "format/draft/drafted_editor.h"

namespace refute {
namespace {

// For a problem whose limits only its generators know: the source's fixed cases, and then the
// longest of every few that it generates.
class LongestGenerated : public CaseSource {
 public:
  explicit LongestGenerated(std::unique_ptr<CaseSource> source) : source_(std::move(source)) {}

  std::optional<TestCase> case_at(std::uint64_t index) override {
    constexpr std::uint64_t drawn_for_each = 8;
    const std::uint64_t fixed = source_->fixed_count();
    if (index < fixed) {
      return source_->case_at(chosen_ = index);
    }
    const std::uint64_t first = fixed + (index - fixed) * drawn_for_each;
    std::optional<TestCase> longest;
    for (std::uint64_t next = first; next < first + drawn_for_each; ++next) {
      std::optional<TestCase> test = source_->case_at(next);
      if (test && (!longest || test->input.size() > longest->input.size())) {
        longest = std::move(test);
        chosen_ = next;
      }
    }
    return longest;
  }

  // For the latest case.
  std::optional<std::string> seed_at(std::uint64_t /*index*/, std::string_view input) override {
    return source_->seed_at(chosen_, input);
  }

  bool is_sequential() const override { return true; }

 private:
  std::unique_ptr<CaseSource> source_;
  std::uint64_t chosen_ = 0;
};

}  // namespace

// Each generator program gets consecutive seeds from `first_seed` on: `rounds` of them, or without
// end.
class OwnProblemGenerator::ProgramSource : public CaseSource {
 public:
  ProgramSource(OwnProblemGenerator& owner, std::uint64_t first_seed,
                std::optional<std::uint64_t> rounds)
      : owner_(owner), first_seed_(first_seed % Generator::seed_bound), rounds_(rounds) {}

  std::optional<TestCase> case_at(std::uint64_t index) override {
    const std::optional<Draw> draw = draw_at(index);
    return draw ? std::optional(TestCase{owner_.checked_output(*draw->generator, draw->number)})
                : std::nullopt;
  }

  std::optional<std::string> seed_at(std::uint64_t index, std::string_view input) override {
    const auto [generator, number] = draw_at(index).value();
    // A seed that does not bring the input back would mislead, so it is tried first.
    const SharedText written = generator->make(number, RunMode::fresh);
    return written == input || tidied(written, owner_.files_.tidies_text) == input
               ? generator->seed_of(number, input)
               : std::nullopt;
  }

  std::string name_at(std::uint64_t index) override {
    const auto [generator, number] = draw_at(index).value();
    return fmt::format("{} {}", generator->runner().executable().name, number);
  }

 private:
  struct Draw {
    Generator* generator;
    std::uint64_t number;
  };

  std::optional<Draw> draw_at(std::uint64_t index) const {
    // A generator that always prints the same comes first, and only once.
    std::vector<Generator*> varying;
    for (Generator& generator : owner_.generators_) {
      if (!generator.is_constant()) {
        varying.push_back(&generator);
      } else if (index-- == 0) {
        return Draw{&generator, first_seed_};
      }
    }
    if (varying.empty() || (rounds_ && index / varying.size() >= *rounds_)) {
      return std::nullopt;
    }
    return Draw{varying[index % varying.size()],
                (first_seed_ + index / varying.size()) % Generator::seed_bound};
  }

  OwnProblemGenerator& owner_;
  std::uint64_t first_seed_;
  std::optional<std::uint64_t> rounds_;
};

class OwnProblemGenerator::FixedCasesFirst : public CaseSource {
 public:
  // `later` may be null.
  FixedCasesFirst(OwnProblemGenerator& owner, std::unique_ptr<CaseSource> later)
      : owner_(owner), fixed_(owner.files_.fixed_cases), later_(std::move(later)) {}

  std::optional<TestCase> case_at(std::uint64_t index) override {
    if (index < fixed_.size()) {
      return owner_.fixed_case(index);
    }
    return later_ ? later_->case_at(index - fixed_.size()) : std::nullopt;
  }

  std::optional<std::string> seed_at(std::uint64_t index, std::string_view input) override {
    return index < fixed_.size() ? std::nullopt : later_->seed_at(index - fixed_.size(), input);
  }

  std::string name_at(std::uint64_t index) override {
    if (index < fixed_.size()) {
      return fixed_[index].input.empty() ? "no input" : fixed_[index].name();
    }
    return later_->name_at(index - fixed_.size());
  }

  std::string sample_at(std::uint64_t index) override {
    return index < fixed_.size() && fixed_[index].answer ? name_at(index) : "";
  }

  void on_result(std::uint64_t index, const Run& run) override {
    if (index >= fixed_.size()) {
      later_->on_result(index - fixed_.size(), run);
    }
  }

  std::uint64_t fixed_count() const override { return fixed_.size(); }
  bool lists_every_input() override { return later_ && later_->lists_every_input(); }

 private:
  OwnProblemGenerator& owner_;
  const std::vector<FixedCase>& fixed_;
  std::unique_ptr<CaseSource> later_;
};

OwnProblemGenerator::OwnProblemGenerator(ProblemFiles files, Oracle oracle,
                                         std::shared_ptr<OwnProblemValidator> validator)
    : files_(std::move(files)), oracle_(std::move(oracle)), validator_(std::move(validator)) {
  if (validator_->format() && (files_.generators.empty() || validator_->program())) {
    from_format_ = std::make_shared<format::FormatGenerator>(
        validator_->format(), format::FormatGenerator::Options{
                                  validator_->filter(), seed_suffix(files_.setup),
                                  validator_->knowledge() == InputValidator::Knowledge::guessed,
                                  validator_->legalizer() != nullptr});
  }
  for (const fs::path& path : files_.generators) {
    generators_.emplace_back(path, files_);
  }
  for (const FixedCase& fixed : files_.fixed_cases) {
    if (fixed.is_program) {
      printers_.try_emplace(fixed.input, JuryRole::generator, fixed.input, files_);
    }
  }
}

std::unique_ptr<CaseSource> OwnProblemGenerator::campaign(std::uint64_t campaign_seed,
                                                          std::string_view profile) {
  if (generators_.empty() && from_format_) {
    return std::make_unique<FixedCasesFirst>(*this, from_format_->campaign(campaign_seed, profile));
  }
  const std::string& directory = files_.setup.directory;
  if (!profile.empty()) {
    throw UsageError(
        "--profile is for built-in problems and formats; to use one generator of a directory, give "
        "--gen");
  }
  if (generators_.empty() && directory.empty()) {
    throw UsageError("a problem of your own needs one of --format, --samples and --gen");
  }
  if (generators_.empty() && !oracle_.can_judge()) {
    throw UsageError(directory +
                     " has no reference (correct.*); give one with --ref, or use "
                     "`refute judge` on its fixed cases");
  }
  return std::make_unique<FixedCasesFirst>(
      *this, std::make_unique<ProgramSource>(*this, Random(campaign_seed).next(), std::nullopt));
}

SeededInput OwnProblemGenerator::generate_one(std::uint64_t number, std::string_view profile) {
  if (generators_.empty() && from_format_) {
    return from_format_->generate_one(number, profile);
  }
  if (generators_.empty()) {
    throw UsageError(files_.setup.directory + " has no generator");
  }
  return generators_[number % generators_.size()].seeded_input(number % Generator::seed_bound,
                                                               RunMode::fresh);
}

TestSet OwnProblemGenerator::test_set() {
  constexpr std::uint64_t seeds_per_generator = 20;
  if (files_.has_own_test_set) {
    return {std::make_unique<FixedCasesFirst>(*this, nullptr)};
  }
  if (generators_.empty() && from_format_ &&
      (oracle_.reference || (oracle_.can_judge() && files_.fixed_cases.empty()))) {
    return {std::make_unique<FixedCasesFirst>(*this, from_format_->test_set().cases)};
  }
  return {std::make_unique<FixedCasesFirst>(
      *this, std::make_unique<ProgramSource>(*this, 1, seeds_per_generator))};
}

std::unique_ptr<CaseSource> OwnProblemGenerator::cases_at_limits(std::uint64_t campaign_seed,
                                                                 std::int64_t max_size) {
  if (from_format_) {
    return from_format_->cases_at_limits(campaign_seed, max_size);
  }
  return std::make_unique<LongestGenerated>(campaign(campaign_seed, ""));
}

std::span<const SeededInput> OwnProblemGenerator::examples() {
  constexpr std::size_t max_bytes = 4 << 20;
  constexpr double max_seconds = 1.5;
  if (examples_) {
    return *examples_;
  }
  examples_.emplace();
  int count = validator_->program() ? 300 : 2000;
  for (const Generator& generator : generators_) {
    count = std::min(count, std::max(40, generator.runner().cases_per_second() / 2));
  }
  const Stopwatch clock;
  std::size_t bytes = 0;
  for (int index = 0;
       !generators_.empty() && index < count && bytes < max_bytes && clock.seconds() < max_seconds;
       ++index) {
    Generator& generator = generators_[index % generators_.size()];
    const std::uint64_t number = scramble(index + 1) % Generator::seed_bound;
    try {
      SeededInput example = generator.seeded_input(number, RunMode::fast);
      bytes += example.input.size();
      if (example.input.size() <= format::max_drafted_bytes) {
        examples_->push_back(std::move(example));
      }
    } catch (const JuryError& error) {
      notice(error.what());  // The failure that is being shrunk is valid all the same.
      break;
    }
  }
  return *examples_;
}

bool OwnProblemGenerator::is_current(std::string_view seed) {
  const std::optional<GeneratorSeed> parsed = parse_generator_seed(seed);
  return !parsed || std::ranges::any_of(generators_, [&](Generator& generator) {
    return generator.remake(*parsed).has_value();
  });
}

std::vector<std::function<void()>> OwnProblemGenerator::preparations() {
  std::vector<std::function<void()>> tasks;
  tasks.reserve(generators_.size() + printers_.size());
  for (Generator& generator : generators_) {
    tasks.emplace_back([&generator] { generator.find_seed_use(); });
  }
  for (const auto& printer : printers_) {
    tasks.emplace_back([&printer] { printer.second.prepare(); });
  }
  return tasks;
}

TestCase OwnProblemGenerator::fixed_case(std::size_t index) {
  const FixedCase& fixed = files_.fixed_cases[index];
  if (fixed.input.empty()) {
    return {};
  }
  const SharedText written = as_written(
      fixed.is_program
          ? printers_.at(fixed.input).output({.arguments = fixed.arguments}, RunMode::fresh)
          : read_file(fixed.input));
  TestCase test{files_.has_own_test_set
                    ? written
                    : validator_->legal_input(written, shown_path(fixed.input))};
  if (fixed.answer) {
    test.answer = unix_text(read_file(*fixed.answer));
  } else if (!oracle_.reference && !oracle_.interactor) {
    test.compared = false;
    notice_once(fixed.name() + " has no .out file, so it is run, but its output is not compared");
  }
  return test;
}

std::optional<std::string> OwnProblemGenerator::random_input(Random& random) {
  if (generators_.empty()) {
    return std::nullopt;
  }
  Generator& generator = generators_[random.next() % generators_.size()];
  return checked_output(generator, random.next() % Generator::seed_bound).str();
}

SharedText OwnProblemGenerator::checked_output(Generator& generator, std::uint64_t number) {
  const SharedText written = generator.make(number, RunMode::fast);
  auto [input, flaw] = validator_->check(written, RunMode::fast);
  if (flaw) {
    input = validator_->legal_input(
        written, fmt::format("the output of {} with seed {}", generator.name(), number));
    validator_->program()->runner().drop_fast_runner();
  } else if (validator_->knowledge() == InputValidator::Knowledge::none &&
             written.str().ends_with("\n\n") && input.size() < written.size()) {
    notice_once(
        fmt::format("blank lines at the end of the output of {} are dropped; if the input needs "
                    "them, add a validator that requires them",
                    generator.name()));
  }
  return input;
}

}  // namespace refute
