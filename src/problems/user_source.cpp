#include "problems/user_source.h"

#include <fmt/format.h>

#include "base/encoding.h"
#include "base/notice.h"

namespace refute {

UserSource::UserSource(UserInputs& inputs, std::uint64_t first_seed,
                       std::optional<std::uint64_t> rounds)
    : inputs_(inputs),
      fixed_cases_(inputs.files_.fixed_cases),
      first_seed_(first_seed % Generator::seed_bound),
      rounds_(rounds) {}

UserSource::UserSource(UserInputs& inputs, std::unique_ptr<CaseSource> format_cases)
    : inputs_(inputs),
      fixed_cases_(inputs.files_.fixed_cases),
      format_cases_(std::move(format_cases)) {}

std::optional<TestCase> UserSource::case_at(std::uint64_t index) {
  if (index < fixed_cases_.size()) {
    return fixed_case(index);
  }
  if (format_cases_) {
    return format_cases_->case_at(index - fixed_cases_.size());
  }
  const std::optional<Draw> draw = draw_at(index);
  if (!draw) {
    return std::nullopt;
  }
  return TestCase{inputs_.generated_input(*draw->generator, draw->number)};
}

std::optional<std::string> UserSource::seed_at(std::uint64_t index, std::string_view input) {
  if (index < fixed_cases_.size()) {
    return std::nullopt;
  }
  if (format_cases_) {
    return format_cases_->seed_at(index - fixed_cases_.size(), input);
  }
  const auto [generator, number] = draw_at(index).value();
  // A seed that does not bring the input back would mislead, so it is tried first.
  const SharedText written = generator->make(number, RunMode::fresh);
  return written == input || tidied(written, inputs_.files_.tidies_text) == input
             ? generator->seed_of(number, input)
             : std::nullopt;
}

std::string UserSource::name_at(std::uint64_t index) {
  if (index < fixed_cases_.size()) {
    return fixed_cases_[index].input.empty() ? "no input" : fixed_cases_[index].name();
  }
  if (format_cases_) {
    return format_cases_->name_at(index - fixed_cases_.size());
  }
  const auto [generator, number] = draw_at(index).value();
  return fmt::format("{} {}", generator->runner().executable().name, number);
}

std::string UserSource::sample_at(std::uint64_t index) {
  return index < fixed_cases_.size() && fixed_cases_[index].answer ? name_at(index) : "";
}

void UserSource::on_result(std::uint64_t index, const Run& run) {
  if (format_cases_ && index >= fixed_cases_.size()) {
    format_cases_->on_result(index - fixed_cases_.size(), run);
  }
}

TestCase UserSource::fixed_case(std::size_t index) {
  const FixedCase& fixed = fixed_cases_[index];
  if (fixed.input.empty()) {
    return {};
  }
  const Oracle& oracle = inputs_.oracle_;
  const bool is_trusted = inputs_.files_.has_own_test_set;
  const SharedText written = as_written(
      fixed.is_program
          ? inputs_.printers_.at(fixed.input).output({.arguments = fixed.arguments}, RunMode::fresh)
          : read_file(fixed.input));
  TestCase test{is_trusted ? written : inputs_.legal_input(written, shown_path(fixed.input))};
  if (!fixed.answer) {
    test.compared = oracle.reference || oracle.interactor;
    if (!test.compared) {
      notice_once(fixed.name() + " has no .out file, so it is run, but its output is not compared");
    }
    return test;
  }
  test.answer = unix_text(read_file(*fixed.answer));
  return test;
}

std::optional<UserSource::Draw> UserSource::draw_at(std::uint64_t index) const {
  index -= fixed_cases_.size();
  // A generator that always prints the same comes first, and only once.
  std::vector<Generator*> varying;
  for (Generator& generator : inputs_.generators_) {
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

}  // namespace refute
