#include "problems/generator_seed.h"

#include <fmt/format.h>

#include "base/text.h"

namespace refute {
namespace {

// Paths are written relative to the generator's folder, to keep the word short.
template <class Convert>
void convert_paths(ProblemSetup& setup, Convert convert) {
  for (std::string* path :
       {&setup.directory, &setup.generator, &setup.reference, &setup.validator, &setup.checker,
        &setup.interactor, &setup.testlib, &setup.samples, &setup.samples_of}) {
    if (!path->empty()) {
      *path = convert(fs::path(*path));
    }
  }
}

}  // namespace

std::string input_check(std::string_view input) {
  return fingerprint(input).substr(0, 6);
}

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

std::string seed_word(const GeneratorSeed& seed) {
  return fmt::format("{}.{}{}", seed.number, seed.check, seed_suffix(seed.setup));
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

}  // namespace refute
