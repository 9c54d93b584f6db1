// The fuzz target of the format language. Any bytes give either an error with a place, or a format
// that reads back the inputs and the mutants that it makes.

#include <cstdint>

#include "base/errors.h"
#include "format/edit/edits.h"
#include "format/make/random_choices.h"
#include "format/parse.h"
#include "format/read.h"
#include "fuzz/require.h"

namespace refute::fuzz {
namespace {

void check_format(std::string_view bytes) {
  std::optional<format::Format> parsed;
  try {
    parsed = format::parse_format(bytes, "file");
  } catch (const UsageError& error) {
    const std::string_view message = error.what();
    require(message.starts_with("file:"), "an error names its place");
    return;
  }
  const format::Format again = format::parse_format(parsed->one_line);
  Random random(hash_text(bytes));
  format::RandomChoices choices(*parsed, {.size = 4, .room = 50, .reach = 1000}, random);
  std::optional<format::Legal> legal = format::build(*parsed, choices, 200).legal;
  for (int edits = 0; legal && edits < 3; ++edits) {
    require(format::read_instance(again, legal->text).print() == legal->text,
            "an input reads back unchanged");
    legal = format::mutant_of(legal->instance, random);
  }
}

}  // namespace
}  // namespace refute::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  refute::fuzz::check_format({reinterpret_cast<const char*>(data), size});
  return 0;
}
