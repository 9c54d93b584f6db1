#include "harness/build/source.h"

#include <algorithm>

#include "core/encoding.h"
#include "core/text.h"
#include "harness/build/java_outline.h"

namespace refute {
namespace {

// Python reads the bytes itself if one of the first two lines names their encoding.
bool declares_encoding(std::string_view text) {
  std::vector<std::string_view> lines = split_lines(text);
  lines.resize(2);
  return std::ranges::any_of(lines, [](std::string_view line) {
    return line.starts_with('#') && (line.find("coding:") != std::string_view::npos ||
                                     line.find("coding=") != std::string_view::npos);
  });
}

std::vector<std::string_view> included_names(std::string_view text) {
  std::vector<std::string_view> names;
  for (const std::string_view line : split_lines(text)) {
    const std::size_t hash = line.find_first_not_of(" \t");
    const std::size_t open = line.find_first_of("<\"");
    if (open != std::string_view::npos && line[hash] == '#' && line.find("include") < open) {
      names.push_back(line.substr(open + 1, line.find_first_of(">\"", open + 1) - open - 1));
    }
  }
  return names;
}

void collect_headers(std::string_view text, const std::vector<fs::path>& folders,
                     std::vector<fs::path>& found) {
  for (const std::string_view name : included_names(text)) {
    for (const fs::path& folder : folders) {
      std::error_code missing;
      const fs::path header = fs::canonical(folder / name, missing);
      if (!missing && fs::is_regular_file(header) && std::ranges::count(found, header) == 0) {
        found.push_back(header);
        std::vector<fs::path> from_there = folders;
        from_there.push_back(header.parent_path());
        collect_headers(read_file(header), from_there, found);
      }
    }
  }
}

}  // namespace

Source prepare_source(std::string_view bytes, const Language& language) {
  Source source{.text = without_byte_order(bytes)};
  if (!is_utf8(source.text) &&
      !(language.hosting == Hosting::python && declares_encoding(source.text))) {
    const auto korean = decode(source.text, "CP949");
    source.text = korean ? *korean : decode(source.text, "ISO-8859-1").value_or(source.text);
  }
  std::string stem = "main";
  if (language.hosting == Hosting::java) {
    const JavaOutline outline = outline_java(source.text);
    stem = outline.file_stem;
    source.main_class = outline.main_class;
  }
  source.file_name = stem + std::string(language.extensions.front());
  return source;
}

std::vector<fs::path> local_headers(std::string_view text, const std::vector<fs::path>& folders) {
  std::vector<fs::path> found;
  collect_headers(text, folders, found);
  return found;
}

bool includes_header(std::string_view text, std::string_view header) {
  return std::ranges::count(included_names(text), header) > 0;
}

}  // namespace refute
