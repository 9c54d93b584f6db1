#include "problems/seeds.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "format/format_generator.h"
#include "input/board/seed.h"
#include "problems/generator.h"
#include "problems/validator.h"

namespace refute {
namespace {

// Paths are written relative to the generator's folder, to keep the word short.
template <class Convert>
void convert_paths(ProblemSetup& setup, Convert convert) {
  for (std::string* const path : setup.paths()) {
    *path = convert(fs::path(*path));
  }
}

ProblemSetup setup_in_seed(std::string_view word) {
  const std::vector<std::string_view> items = split_at(word.substr(word.find('@') + 1), ',');
  Fields fields;
  for (std::size_t at = 1; at < items.size(); ++at) {
    const std::vector<std::string_view> sides = split_at(items[at], '=');
    fields[std::string(sides.front())] = percent_decoded(sides.back());
  }
  ProblemSetup setup;
  apply_fields(fields, setup);
  const fs::path base = percent_decoded(items[0]);
  convert_paths(setup, [&](const fs::path& path) { return clean_path(base / path); });
  return setup;
}

}  // namespace

std::string seed_suffix(ProblemSetup setup) {
  const std::string& anchor = setup.generator.empty() ? setup.reference : setup.generator;
  const fs::path base = fs::path(anchor.empty() ? setup.directory : anchor).parent_path();
  convert_paths(setup, [&](const fs::path& path) {
    return base.empty() ? path : path.lexically_relative(base);
  });
  std::string word = "@" + percent_encoded(base.string());
  for (const auto& [name, value] : fields_of(setup)) {
    word += fmt::format(",{}={}", name, percent_encoded(value));
  }
  return word;
}

std::optional<GeneratorSeed> parse_generator_seed(std::string_view word) {
  const std::vector<std::string_view> halves = split_at(word, '@');
  const std::vector<std::string_view> head = split_at(halves[0], '.');
  const auto number = parse_number<std::uint64_t>(head[0]);
  if (halves.size() != 2 || head.size() != 2 || !number) {
    return std::nullopt;
  }
  const GeneratorSeed seed{*number, std::string(head[1]), setup_in_seed(word)};
  return seed.setup.generator.empty() ? std::nullopt : std::optional(seed);
}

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
      throw UsageError("this seed is cut short: copy all of it, with the format after the @");
    }
    const OwnProblemValidator rules(
        {.setup = setup, .legalizer = setup.legalizer, .fast_runners = false});
    format::FormatGenerator generator(rules.format(), {rules.filter()});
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
  ProblemFiles files = assemble_problem_files(seed->setup);
  files.fast_runners = false;
  if (const auto input = Generator(path, files).remake(*seed)) {
    return SeedCase{seed->setup, *input};
  }
  throw UsageError(fmt::format("the generator {} no longer prints the same for {}; {}", path,
                               seed->number, advice));
}

}  // namespace refute
