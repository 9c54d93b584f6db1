#include "problems/seeds.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "format/format_generator.h"
#include "format/parse.h"
#include "input/board/seed.h"
#include "problems/generator.h"
#include "problems/generator_seed.h"

namespace refute {

bool is_short_seed(std::string_view word) {
  return !contains(word, "@") &&
         (format::parse_recipe(word) || parse_generator_seed(std::string(word) + "@,gen=any"));
}

std::optional<SeedCase> case_of_seed(std::string_view word) {
  if (const std::optional<Seed> seed = parse_seed(word)) {
    const BuiltinProblem& builtin = builtin_named(seed->problem);
    return SeedCase{{.builtin = std::string(builtin.info.number)}, generate(builtin, *seed)};
  }
  if (const auto recipe = format::parse_recipe(word.substr(0, word.find('@')))) {
    const ProblemSetup setup = setup_in_seed(word);
    if (setup.format.empty()) {
      throw UsageError("this seed is cut short: its format follows the @");
    }
    format::FormatGenerator generator(
        std::make_shared<format::Format>(format::parse_format(setup.format)));
    return SeedCase{setup, generator.input_of(*recipe), true};
  }
  const std::optional<GeneratorSeed> seed = parse_generator_seed(word);
  if (!seed) {
    return std::nullopt;
  }
  const std::string& path = seed->setup.generator;
  const std::string advice = "replay the failure's saved folder instead";
  if (!fs::exists(path)) {
    throw UsageError(fmt::format("the generator {} is gone; {}", path, advice));
  }
  ProblemFiles files = find_problem_files(seed->setup);
  files.fast_runners = false;
  if (const auto input = Generator(path, files).remake(*seed)) {
    return SeedCase{seed->setup, *input};
  }
  throw UsageError(fmt::format("the generator {} no longer prints the same for {}; {}", path,
                               seed->number, advice));
}

}  // namespace refute
