#include "problems/user_inputs.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "format/edit/simpler.h"
#include "format/format_inputs.h"
#include "format/parse.h"
#include "input/text/mutate.h"
#include "input/text/simpler.h"
#include "problems/largest_generated.h"
#include "problems/reference.h"
#include "problems/user_source.h"

namespace refute {

UserInputs::UserInputs(ProblemFiles files, Oracle oracle)
    : files_(std::move(files)), oracle_(std::move(oracle)) {
  if (!files_.validator.empty()) {
    validator_.emplace(files_);
  }
  if (!files_.setup.format.empty()) {
    format::FormatInputs::Options options{.seed_suffix = seed_suffix(files_.setup),
                                          .is_draft = guesses_legality()};
    if (validator_) {
      options.validator = [this](std::string_view input) {
        return validator_->accepts_edit(input);
      };
    }
    const ProblemSetup& setup = files_.setup;
    format_ = std::make_unique<format::FormatInputs>(
        std::make_shared<format::Format>(
            setup.format_source.empty()
                ? format::parse_format(setup.format, "the format")
                : format::parse_format(setup.format_source, setup.format_name)),
        options);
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

std::vector<std::function<void()>> UserInputs::preparations() {
  std::vector<std::function<void()>> tasks;
  if (validator_) {
    tasks.emplace_back([this] { validator_->runner(); });
  }
  for (Generator& generator : generators_) {
    tasks.emplace_back([&generator] { generator.find_seed_use(); });
  }
  for (const auto& printer : printers_) {
    tasks.emplace_back([&printer] { printer.second.runner(); });
  }
  return tasks;
}

void UserInputs::check_reference() {
  constexpr std::size_t shown_bytes = 200;
  const bool is_packages_own = files_.has_own_test_set && files_.setup.reference.empty();
  if (std::exchange(is_reference_checked_, true) || !oracle_.users_reference || is_packages_own) {
    return;
  }
  UserSource fixed(*this, 1, 0);
  for (std::size_t index = 0; index < fixed.fixed_count(); ++index) {
    const std::optional<fs::path>& answer_file = files_.fixed_cases[index].answer;
    const TestCase test = answer_file ? fixed.case_at(index).value() : TestCase{};
    if (!test.answer) {
      continue;
    }
    const std::optional<std::string> output =
        oracle_.users_reference->try_answer(test.input, RunMode::fresh, Reference::Patience::brief)
            .text;
    const Run run{.input = test.input, .expected = *test.answer, .actual = output.value_or("")};
    if (!output || !oracle_.objection(run, RunMode::fresh) ||
        (oracle_.allows_rounding && is_off_by_rounding(run.expected, run.actual))) {
      continue;
    }
    std::string message = fmt::format(
        "the reference {} disagrees with {}\n  It prints  {}\n  Expected   {}",
        files_.reference.filename().string(), answer_file.value().filename().string(),
        excerpt(trim_end(run.actual), shown_bytes), excerpt(trim_end(run.expected), shown_bytes));
    if (!oracle_.checker) {
      message += "\n" + oracle_.comparison.near_miss(run.expected, run.actual)
                            .value_or("If both are right, " + checker_advice());
    }
    throw JuryError(message, run.input);
  }
}

std::unique_ptr<CaseSource> UserInputs::generate(std::uint64_t campaign_seed,
                                                 std::string_view profile) {
  const std::string& directory = files_.setup.directory;
  if (!profile.empty() && !generates_by_format()) {
    throw UsageError(
        "--profile is for built-in problems and formats; to use one generator of a directory, give "
        "--gen");
  }
  if (generators_.empty() && !format_ && directory.empty()) {
    throw UsageError("a problem of your own needs one of --format, --samples and --gen");
  }
  if (generators_.empty() && !format_ && !oracle_.can_judge()) {
    throw UsageError(directory +
                     " has no reference (correct.*); give one with --ref, or use "
                     "`refute judge` on its fixed cases");
  }
  if (generates_by_format()) {
    return std::make_unique<UserSource>(*this, format_->generate(campaign_seed, profile));
  }
  return std::make_unique<UserSource>(*this, Random(campaign_seed).next(), std::nullopt);
}

SeededInput UserInputs::generate_one(std::uint64_t number, std::string_view profile) {
  if (generates_by_format()) {
    return format_->generate_one(number, profile);
  }
  if (generators_.empty()) {
    throw UsageError(files_.setup.directory + " has no generator");
  }
  Generator& generator = generators_[number % generators_.size()];
  number %= Generator::seed_bound;
  const SharedText input = tidied(generator.make(number, RunMode::fresh), files_.tidies_text);
  return {input, generator.seed_of(number, input)};
}

TestSet UserInputs::test_set() {
  constexpr std::uint64_t seeds_per_generator = 20;
  if (files_.has_own_test_set) {
    return {std::make_unique<UserSource>(*this, 1, 0)};
  }
  if (generates_by_format() &&
      (oracle_.reference || (oracle_.can_judge() && files_.fixed_cases.empty()))) {
    return {std::make_unique<UserSource>(*this, format_->test_set().cases)};
  }
  return {std::make_unique<UserSource>(*this, 1, seeds_per_generator)};
}

std::unique_ptr<CaseSource> UserInputs::largest(std::uint64_t campaign_seed,
                                                std::int64_t max_size) {
  if (knows_limits()) {
    return format_->largest(campaign_seed, max_size);
  }
  return std::make_unique<LargestGenerated>(generate(campaign_seed, ""), files_.fixed_cases.size());
}

bool UserInputs::is_current(std::string_view seed) {
  const std::optional<GeneratorSeed> parsed = parse_generator_seed(seed);
  return !parsed || std::ranges::any_of(generators_, [&](Generator& generator) {
    return generator.remake(*parsed).has_value();
  });
}

std::optional<std::string> UserInputs::flaw_in(std::string_view input, RunMode mode) {
  std::optional<std::string> flaw = format_ ? format_->flaw_in(input, mode) : std::nullopt;
  // The user's own tests outrank a guess.
  if (flaw && guesses_legality() && is_fixed_case(input)) {
    flaw.reset();
  }
  return validator_ && !flaw ? validator_->flaw_in(input, mode) : flaw;
}

bool UserInputs::is_fixed_case(std::string_view input) const {
  return std::ranges::any_of(files_.fixed_cases, [&](const FixedCase& fixed) {
    return !fixed.input.empty() && !fixed.is_program && as_written(read_file(fixed.input)) == input;
  });
}

Reading UserInputs::read(std::string_view bytes) {
  if (format_) {
    return format_->read(bytes);
  }
  return {tidied(as_written(bytes), files_.tidies_text)};
}

Reading UserInputs::read_and_validate(std::string_view bytes) {
  const auto [input, flaw] =
      check(format_ ? read(bytes).input : SharedText(as_written(bytes)), RunMode::fresh);
  if (flaw) {
    throw InputError(*flaw);
  }
  return {input};
}

bool UserInputs::is_simpler(std::string_view one, std::string_view other) const {
  return format_ ? format_->is_simpler(one, other) : format::is_simpler_text(one, other);
}

void UserInputs::offer_simpler(Shrinker& shrinker) {
  if (format_) {
    format_->offer_simpler(shrinker);
    return;
  }
  if (!unformatted_) {
    unformatted_ = unformatted_shrinking();
  }
  unformatted_->offer_simpler(shrinker);
}

UnformattedShrinking UserInputs::unformatted_shrinking() {
  constexpr std::size_t max_examples = 300;
  std::vector<std::string> texts;
  for (const SeededInput& example : examples().first(std::min(examples().size(), max_examples))) {
    texts.push_back(example.input);
  }
  Shrinker::Predicate is_legal;
  if (validator_) {
    is_legal = [this](const SharedText& input) { return validator_->accepts_edit(input); };
  }
  const auto answer_to = [this](const std::string& input) -> std::optional<std::string> {
    try {
      return oracle_.reference ? std::optional(oracle_.answer(input, RunMode::fast)) : std::nullopt;
    } catch (const JuryError&) {
      return std::nullopt;
    }
  };
  return {std::move(texts), is_legal, answer_to};
}

std::span<const SeededInput> UserInputs::examples() {
  constexpr std::size_t max_bytes = 4 << 20;
  constexpr double max_seconds = 1.5;
  if (examples_) {
    return *examples_;
  }
  examples_.emplace();
  int count = validator_ ? 300 : 2000;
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
      const SharedText input = tidied(generator.make(number, RunMode::fast), files_.tidies_text);
      bytes += input.size();
      if (input.size() <= max_analysed_bytes) {
        examples_->push_back({input, generator.seed_of(number, input)});
      }
    } catch (const JuryError& error) {
      notice(error.what());  // The failure that is being shrunk is valid all the same.
      break;
    }
  }
  return *examples_;
}

std::optional<std::string> UserInputs::mutate(std::string_view input, Random& random,
                                              const Mutation& mutation) {
  if (format_) {
    return format_->mutate(input, random, mutation);
  }
  constexpr int max_tries = 4;
  // An edit keeps the number of tokens, so inputs of other sizes have to come from a generator.
  const bool generates = !generators_.empty() && !mutation.keeps_quantities;
  const int tries = generates && random.one_in(8) ? 0 : max_tries;
  for (int tried = 0; tried < tries; ++tried) {
    if (auto mutant = if_known_legal(with_mutated_token(input, random, mutation))) {
      return mutant;
    }
  }
  if (!generates) {
    return std::nullopt;
  }
  Generator& generator = generators_[random.next() % generators_.size()];
  return generated_input(generator, random.next() % Generator::seed_bound).str();
}

std::vector<Quantity> UserInputs::quantities(std::string_view input) const {
  return format_ ? format_->quantities(input) : leading_integers(input);
}

std::optional<std::string> UserInputs::with_quantity(std::string_view input, std::size_t which,
                                                     std::int64_t value) {
  return format_ ? format_->with_quantity(input, which, value)
                 : if_known_legal(with_leading_integer(input, which, value));
}

std::size_t UserInputs::test_count(std::string_view input) const {
  if (format_) {
    return format_->test_count(input);
  }
  const std::optional<TestList> list = unformatted_ ? unformatted_->tests_of(input) : std::nullopt;
  return list ? list->tests.size() : 1;
}

std::optional<std::string> UserInputs::with_tests(std::string_view input, std::size_t first,
                                                  std::size_t count) {
  if (format_) {
    return format_->with_tests(input, first, count);
  }
  const std::optional<TestList> list = unformatted_ ? unformatted_->tests_of(input) : std::nullopt;
  if (!list) {
    return std::nullopt;
  }
  std::string part = list->part(first, count);
  return validator_ ? if_known_legal(std::move(part)) : std::move(part);
}

UserInputs::CheckedInput UserInputs::check(const SharedText& written, RunMode mode) {
  // A format takes a missing blank line for an empty one, but a program may not.
  const SharedText tidy = format_ && !validator_ ? written : tidied(written, files_.tidies_text);
  std::optional<std::string> flaw = flaw_in(tidy, mode);
  // The last line may be blank because it lists no values.
  if (flaw && tidy.size() < written.size() && !flaw_in(written, mode)) {
    return {written};
  }
  return {tidy, std::move(flaw)};
}

SharedText UserInputs::legal_input(const SharedText& written, std::string_view origin) {
  const auto [input, flaw] = check(written, RunMode::fresh);
  if (flaw) {
    throw JuryError(fmt::format("{} is illegal: {}", origin, *flaw), input);
  }
  return input;
}

SharedText UserInputs::generated_input(Generator& generator, std::uint64_t number) {
  const SharedText written = generator.make(number, RunMode::fast);
  auto [input, flaw] = check(written, RunMode::fast);
  if (flaw) {
    input = legal_input(written,
                        fmt::format("the output of {} with seed {}", generator.name(), number));
    validator_.value().runner().drop_fast_runner("a fresh process gave another result");
  } else if (!can_validate() && written.str().ends_with("\n\n") && input.size() < written.size()) {
    notice_once(
        fmt::format("blank lines at the end of the output of {} are dropped; if the input needs "
                    "them, add a validator that requires them",
                    generator.name()));
  }
  return input;
}

std::optional<std::string> UserInputs::if_known_legal(std::string edited) {
  return validator_ && validator_->accepts_edit(edited) ? std::optional(std::move(edited))
                                                        : std::nullopt;
}

}  // namespace refute
