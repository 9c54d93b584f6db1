// The fuzz target of the readers. On any bytes, each either gives an error with a place, or an
// input that it reads back unchanged and that the solution and the reference agree on.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "catalog/catalog.h"
#include "core/errors.h"
#include "core/text.h"

namespace refute::fuzz {
namespace {

void require(bool holds, const char* property) {
  if (!holds) {
    std::fprintf(stderr, "refute: broken property: %s\n", property);
    std::abort();
  }
}

void check_reader(const Model& model, std::string_view bytes) {
  std::string input;
  try {
    input = model.read(bytes).input;
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    require(message.starts_with("line "), "an error names its place");
    require(printable(message) == message, "an error is safe to print");
    return;
  }
  require(model.read(input).input == input, "a clean input reads back unchanged");
  std::string output;
  model.solution(input, output);
  require(output == model.reference(input), "the solution agrees with the reference");
}

}  // namespace
}  // namespace refute::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const refute::Model& model : refute::catalog()) {
    refute::fuzz::check_reader(model, {reinterpret_cast<const char*>(data), size});
  }
  return 0;
}
