#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/shared_text.h"
#include "input/inputs.h"
#include "problems/jury_program.h"
#include "problems/seeds.h"

namespace refute {

// A file's or a generator's text with Unix line ends and a final newline.
std::string as_written(std::string_view bytes);

// If `tidies`, without the spaces at the ends of lines and the blank lines at the end,
// which editors and loops leave and a testlib validator refuses.
SharedText tidied(const SharedText& written, bool tidies);

// The user's generator.
class Generator : public JuryProgram {
 public:
  static constexpr std::uint64_t seed_bound = 1'000'000'000;

  static constexpr std::string_view seed_placeholder = "{seed}";

  Generator(const fs::path& source, const ProblemFiles& problem);

  // Finds out how it treats its seed, and tells the user if it ignores it.
  void find_seed_use();

  // Runs it with `number` as its seed argument. The text has been through as_written(), but not
  // through tidied().
  SharedText make(std::uint64_t number, RunMode mode);
  // The seed word for `refute replay`, which names the generator and the number. Nothing if the
  // generator draws its own seed.
  std::optional<std::string> seed_of(std::uint64_t number, std::string_view input) const;
  // The tidied text, with its seed word.
  SeededInput seeded_input(std::uint64_t number, RunMode mode);

  // Nothing if it now prints another input than the one that the seed was made for.
  std::optional<SharedText> remake(const GeneratorSeed& seed);

  bool is_constant() const { return seed_use_ == SeedUse::constant; }

 private:
  enum class SeedUse : std::uint8_t { follows_seed, draws_own_seed, constant };

  // For comparing outputs, which may be large, without holding them.
  std::uint64_t hash_of(std::uint64_t number, RunMode mode);
  bool fast_runs_vary();

  Words arguments_;  // At least one holds the placeholder for the seed.
  SeedUse seed_use_ = SeedUse::follows_seed;
};

}  // namespace refute
