#include "process/named_files.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/text.h"

namespace refute {

void NamedFiles::require_plain_names() const {
  constexpr std::size_t max_bytes = 200;
  for (const std::string& name : {input, output}) {
    if (contains(name, "/") || name == "." || name == ".." || name.size() > max_bytes ||
        printable(name) != name) {
      throw UsageError(fmt::format(
          "'{}' cannot be the problem's input or output file; give a name with no folder, such as "
          "input.txt",
          excerpt(name, max_bytes)));
    }
  }
  if (!input.empty() && input == output) {
    throw UsageError("the problem's input and output files need two names");
  }
}

void NamedFiles::supply_input(const fs::path& folder, std::string_view text) const {
  if (!input.empty()) {
    write_file(folder / input, text);
  }
}

}  // namespace refute
