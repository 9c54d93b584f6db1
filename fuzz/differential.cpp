// The fuzz target of a built-in problem: the optimized solution, or a planted mistake, against the
// reference. Its mutators only make legal inputs.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "base/errors.h"
#include "catalog/catalog.h"
#include "input/board/board_inputs.h"
#include "runtime/fuzz_protocol.h"

// Its number. The build defines it for each target.
extern const char* const fuzzed_problem;

namespace refute::fuzz {
namespace {

const BuiltinProblem& problem() {
  static const BuiltinProblem& builtin = builtin_named(fuzzed_problem);
  return builtin;
}

std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

std::string output_under_test(const std::string& input) {
  static const char* const mistake = std::getenv(mistake_variable);
  if (mistake != nullptr && *mistake != '\0') {
    return find_named(problem().mistakes, "mistake", mistake).solve(input, nullptr);
  }
  // With no spare capacity, a read past the end is one that ASan sees.
  const std::vector<char> exact(input.begin(), input.end());
  std::string output;
  problem().solution({exact.data(), exact.size()}, output);
  return output;
}

// Returns its size, or 0 if it does not fit.
std::size_t write_mutant(std::string_view input, std::string_view donor,
                         std::span<std::uint8_t> out, unsigned seed) {
  static const Inputs inputs = board_inputs(problem());
  Random random(seed);
  std::optional<std::string> mutant = inputs.editor->mutate(input, random, {.donor = donor});
  // libFuzzer starts with an empty input, which cannot be mutated.
  if (!mutant) {
    mutant = inputs.generator->generate_one(seed, "tiny").input.str();
  }
  if (mutant->size() > out.size()) {
    return 0;
  }
  std::ranges::copy(*mutant, out.begin());
  return mutant->size();
}

}  // namespace
}  // namespace refute::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  using namespace refute::fuzz;
  return write_mutant(as_text(data, size), "", {data, max_size}, seed);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* donor, std::size_t donor_size,
                                                 std::uint8_t* out, std::size_t max_size,
                                                 unsigned seed) {
  using namespace refute::fuzz;
  return write_mutant(as_text(data, size), as_text(donor, donor_size), {out, max_size}, seed);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace refute::fuzz;
  if (const auto parts = legal_parts(problem(), as_text(data, size))) {
    const std::string input = problem().print(*parts);
    if (output_under_test(input) != problem().reference(input)) {
      std::fprintf(stderr, "%s\n", outputs_differ);
      std::abort();
    }
  }
  return 0;
}
