#include "problems/validator.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/text.h"
#include "format/parse.h"
#include "format/read.h"
#include "problems/generator.h"
#include "problems/jury_program.h"

namespace refute {
namespace {

std::optional<std::string> objection_of(JuryProgram& validator, bool follows_kattis,
                                        std::string_view input, RunMode mode) {
  const ProcessResult result = validator.ask(
      {input}, mode, [](const ProcessResult& ran) { return ran.ending == Ending::exited; });
  if (result.code == (follows_kattis ? kattis_accepted : 0)) {
    return std::nullopt;
  }
  const std::string_view said = trim_end(result.errors.empty() ? result.output : result.errors);
  const bool looks_kattis = result.code == kattis_accepted;
  return fmt::format("{} exits with {}{}{}{}", validator.name(), result.code,
                     looks_kattis ? " (for Kattis's conventions, give --kattis)" : "",
                     said.empty() ? "" : ": ", first_line(said.substr(said.rfind('\n') + 1)));
}

// It drops an input by printing nothing.
std::optional<SharedText> legalized(JuryProgram& legalizer, const format::Format& format,
                                    const SharedText& input) {
  const std::string output = legalizer.output({input}, RunMode::fast);
  try {
    return trim_end(output).empty()
               ? std::nullopt
               : std::optional<SharedText>(format::read_instance(format, output).print());
  } catch (const InputError& error) {
    throw JuryError(fmt::format("{} makes this input into one that the format does not allow: {}",
                                legalizer.name(), error.what()),
                    input);
  }
}

}  // namespace

OwnProblemValidator::OwnProblemValidator(const ProblemFiles& files) : files_(files) {
  if (!files.validator.empty()) {
    program_ = std::make_shared<JuryProgram>(JuryRole::validator, files.validator, files);
  }
  if (!files.legalizer.empty()) {
    legalizer_ = std::make_shared<JuryProgram>(JuryRole::legalizer, files.legalizer, files);
  }
  if (const ProblemSetup& setup = files.setup; !setup.format.empty()) {
    format_ = std::make_shared<format::Format>(
        setup.format_source.empty() ? format::parse_format(setup.format, "the format")
                                    : format::parse_format(setup.format_source, setup.format_name));
  }
}

InputValidator::Knowledge OwnProblemValidator::knowledge() const {
  if (program_ || (format_ && !files_.setup.format_is_draft)) {
    return Knowledge::exact;
  }
  return format_ ? Knowledge::guessed : Knowledge::none;
}

std::optional<std::string> OwnProblemValidator::flaw_in(std::string_view input, RunMode mode) {
  try {
    if (format_) {
      format::read_instance(*format_, input);
    }
  } catch (const InputError& error) {
    // The user's own tests outrank a guess.
    if (knowledge() == Knowledge::exact || !is_fixed_case(input)) {
      return error.what();
    }
  }
  return program_ ? objection_of(*program_, files_.follows_kattis, input, mode) : std::nullopt;
}

Reading OwnProblemValidator::read(std::string_view bytes) {
  if (format_) {
    return {format::read_instance(*format_, plain_text(bytes)).print()};
  }
  return {tidied(as_written(bytes), files_.tidies_text)};
}

Reading OwnProblemValidator::read_and_validate(std::string_view bytes) {
  const auto [input, flaw] =
      check(format_ ? read(bytes).input : SharedText(as_written(bytes)), RunMode::fresh);
  if (flaw) {
    throw InputError(*flaw);
  }
  return {input};
}

OwnProblemValidator::Checked OwnProblemValidator::check(const SharedText& written, RunMode mode) {
  // A format takes a missing blank line for an empty one, but a program may not.
  const SharedText tidy = format_ && !program_ ? written : tidied(written, files_.tidies_text);
  std::optional<std::string> flaw = flaw_in(tidy, mode);
  // The last line may be blank because it lists no values.
  if (flaw && tidy.size() < written.size() && !flaw_in(written, mode)) {
    return {written};
  }
  return {tidy, std::move(flaw)};
}

SharedText OwnProblemValidator::legal_input(const SharedText& written, std::string_view origin) {
  const auto [input, flaw] = check(written, RunMode::fresh);
  if (flaw) {
    throw JuryError(fmt::format("{} is illegal: {}", origin, *flaw), input);
  }
  return input;
}

Shrinker::Predicate OwnProblemValidator::test_of_edits() const {
  if (!program_) {
    return {};
  }
  return [program = program_, follows_kattis = files_.follows_kattis](const SharedText& input) {
    try {
      return !objection_of(*program, follows_kattis, input, RunMode::fast);
    } catch (const JuryError&) {
      return false;
    }
  };
}

Shrinker::Filter OwnProblemValidator::filter() const {
  if (!program_ && !legalizer_) {
    return {};
  }
  return [legalizer = legalizer_, format = format_,
          is_legal = test_of_edits()](const SharedText& input) {
    const std::optional<SharedText> legal =
        legalizer ? legalized(*legalizer, *format, input) : input;
    return legal && (!is_legal || is_legal(*legal)) ? legal : std::nullopt;
  };
}

bool OwnProblemValidator::is_fixed_case(std::string_view input) const {
  return std::ranges::any_of(files_.fixed_cases, [&](const FixedCase& fixed) {
    return !fixed.input.empty() && !fixed.is_program && as_written(read_file(fixed.input)) == input;
  });
}

}  // namespace refute
