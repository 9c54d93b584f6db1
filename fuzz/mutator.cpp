#include "fuzz/mutator.h"

#include <algorithm>

#include "core/mutate.h"
#include "core/seed.h"

namespace refute::fuzz {
namespace {

// Bytes that are no legal input, such as the empty one that libFuzzer starts with, give a tiny
// case.
Parts parts_or_tiny(std::string_view bytes, Random& random) {
  const Model& model = fuzzed_model();
  std::optional<Parts> parts = legal_parts(model, bytes);
  return parts ? std::move(*parts)
               : model.to_parts(SeedOrder(model, random.next(), "tiny").input_at(0));
}

// Writes the first of a few edits that is legal and fits. 0 tells libFuzzer that there was none.
template <class Edit>
std::size_t write_edited(Edit edit, std::uint8_t* out, std::size_t max_size) {
  constexpr int tries = 8;
  for (int attempt = 0; attempt < tries; ++attempt) {
    if (const std::optional<Parts> legal = fuzzed_model().repair(edit())) {
      const std::string input = fuzzed_model().print(*legal);
      if (input.size() <= max_size) {
        std::ranges::copy(input, out);
        return input.size();
      }
    }
  }
  return 0;
}

}  // namespace
}  // namespace refute::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  using namespace refute::fuzz;
  refute::Random random(seed);
  const refute::Parts parts = parts_or_tiny(as_text(data, size), random);
  const auto edit = [&] {
    const auto later = random.one_in(30) ? fuzzed_model().one_turn_later(parts) : std::nullopt;
    return later ? *later : next_mutant(parts, random);
  };
  return write_edited(edit, data, max_size);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* donor_data,
                                                 std::size_t donor_size, std::uint8_t* out,
                                                 std::size_t max_size, unsigned seed) {
  using namespace refute::fuzz;
  refute::Random random(seed);
  const refute::Parts base = parts_or_tiny(as_text(data, size), random);
  const refute::Parts donor = parts_or_tiny(as_text(donor_data, donor_size), random);
  return write_edited([&] { return cross_over(base, donor, random); }, out, max_size);
}
