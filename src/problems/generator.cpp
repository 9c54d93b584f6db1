#include "problems/generator.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "base/encoding.h"
#include "base/notice.h"
#include "base/random.h"
#include "base/text.h"
#include "runtime/host_protocol.h"

namespace refute {
namespace {

std::string with_final_newline(std::string text) {
  if (!text.empty() && !text.ends_with('\n')) {
    text += '\n';
  }
  return text;
}

std::string input_check(std::string_view input) {
  return fingerprint(input).substr(0, 6);
}

bool holds_seed(const std::string& argument) {
  return contains(argument, Generator::seed_placeholder);
}

Words arguments_with_seed(const Words& given) {
  return std::ranges::any_of(given, holds_seed)
             ? given
             : given + Words{std::string(Generator::seed_placeholder)};
}

// A host replaces one short argument of the first ten.
ProblemFiles with_fitting_runners(ProblemFiles files) {
  const Words arguments = arguments_with_seed(files.setup.generator_arguments);
  const auto seed = std::ranges::find_if(arguments, holds_seed);
  files.fast_runners = files.fast_runners && std::ranges::count_if(arguments, holds_seed) == 1 &&
                       seed - arguments.begin() < 10 && seed->size() < host::max_request_bytes / 2;
  return files;
}

}  // namespace

std::string as_written(std::string_view bytes) {
  return with_final_newline(unix_text(bytes));
}

SharedText tidied(const SharedText& written, bool tidies) {
  if (!tidies) {
    return written;
  }
  const SharedText tidy = with_final_newline(without_trailing_spaces(written));
  return tidy.size() == written.size() ? written : tidy;
}

Generator::Generator(const fs::path& source, const ProblemFiles& problem)
    : JuryProgram(JuryRole::generator, source, with_fitting_runners(problem)),

      arguments_(arguments_with_seed(problem.setup.generator_arguments)) {}

void Generator::find_seed_use() {
  const std::uint64_t first = hash_of(1, RunMode::fresh);
  if (hash_of(1, RunMode::fresh) != first ||
      hash_of(2, RunMode::fresh) != hash_of(2, RunMode::fresh)) {
    seed_use_ = SeedUse::draws_own_seed;
    runner().stop_fresh_checks();
    while (runner().has_fast_runner() && !fast_runs_vary()) {
      runner().drop_fast_runner();
    }
    notice(name() + "  draws its own seed, so a failure can only be replayed from its saved input");
    return;
  }
  if (fast_runs_vary()) {
    return;
  }
  // Where its clock cannot be seeded, srand(time(0)) looks constant for up to a second.
  std::this_thread::sleep_for(std::chrono::milliseconds(1050));
  if (hash_of(1, RunMode::fresh) != first) {
    seed_use_ = SeedUse::draws_own_seed;
    runner().stop_fresh_checks();
    notice(name() +
           " seems to be seeded by the clock, so it prints the same case for a "
           "whole second; seed it from its last argument");
    return;
  }
  seed_use_ = SeedUse::constant;
  notice(name() +
         " ignores its seed and prints the same case every time, so that case is "
         "tried once; seed it from its last argument");
}

SharedText Generator::make(std::uint64_t number, RunMode mode) {
  Request request{.arguments = arguments_};
  request.varying = std::ranges::find_if(arguments_, holds_seed) - arguments_.begin();
  for (std::string& argument : request.arguments) {
    argument = replaced(argument, seed_placeholder, std::to_string(number));
  }
  return as_written(output(request, mode));
}

std::optional<std::string> Generator::seed_of(std::uint64_t number, std::string_view input) const {
  if (seed_use_ == SeedUse::draws_own_seed) {
    return std::nullopt;
  }
  ProblemSetup setup = files().setup;
  setup.generator = path();
  return fmt::format("{}.{}{}", number, input_check(input), seed_suffix(setup));
}

SeededInput Generator::seeded_input(std::uint64_t number, RunMode mode) {
  const SharedText input = tidied(make(number, mode), files().tidies_text);
  return {input, seed_of(number, input)};
}

std::optional<SharedText> Generator::remake(const GeneratorSeed& seed) {
  const SharedText written = make(seed.number, RunMode::fresh);
  for (const SharedText& input : {tidied(written, files().tidies_text), written}) {
    if (input_check(input) == seed.check) {
      return input;
    }
  }
  return std::nullopt;
}

std::uint64_t Generator::hash_of(std::uint64_t number, RunMode mode) {
  return hash_text(make(number, mode));
}

bool Generator::fast_runs_vary() {
  constexpr int tries = 24;
  const std::uint64_t first = hash_of(1, RunMode::fast);
  for (int attempt = 1; attempt < tries; ++attempt) {
    // Seeds of all sizes, for a generator that only looks at the high digits.
    if (hash_of(scramble(attempt) % seed_bound, RunMode::fast) != first) {
      return true;
    }
  }
  return false;
}

}  // namespace refute
