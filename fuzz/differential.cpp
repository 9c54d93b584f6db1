// The fuzz target of the problem REFUTE_FUZZED_PROBLEM: the optimized solution, or a planted
// mistake, against the reference.

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "catalog/catalog.h"
#include "core/mutate.h"
#include "core/names.h"
#include "fuzz/mutator.h"
#include "runtime/fuzz_protocol.h"

namespace refute::fuzz {
namespace {

std::string subject_output(const std::string& input) {
  static const char* const mistake = std::getenv(mistake_variable);
  if (mistake != nullptr && *mistake != '\0') {
    return find_named(fuzzed_model().mistakes, "mistake", mistake).solve(input, nullptr);
  }
  // With no spare capacity, a read past the end is one that ASan sees.
  const std::vector<char> exact(input.begin(), input.end());
  std::string output;
  fuzzed_model().solution({exact.data(), exact.size()}, output);
  return output;
}

}  // namespace

const Model& fuzzed_model() {
  static const Model& model = model_named(REFUTE_FUZZED_PROBLEM);
  return model;
}

Parts next_mutant(Parts parts, Random& random) {
  return mutate(fuzzed_model().schema, std::move(parts), random);
}

}  // namespace refute::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace refute::fuzz;
  if (const auto parts = legal_parts(fuzzed_model(), as_text(data, size))) {
    const std::string input = fuzzed_model().print(*parts);
    if (subject_output(input) != fuzzed_model().reference(input)) {
      std::fprintf(stderr, "%s\n", outputs_differ);
      std::abort();
    }
  }
  return 0;
}
