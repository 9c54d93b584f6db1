#include "statement/markup.h"

#include <fmt/format.h>
#include <md4c-html.h>
#include <re2/re2.h>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/text.h"

namespace refute::statement {
namespace {

std::string html_of_markdown(const std::string& markdown) {
  std::string html;
  md_html(
      markdown.data(), static_cast<MD_SIZE>(markdown.size()),
      [](const MD_CHAR* text, MD_SIZE size, void* out) {
        static_cast<std::string*>(out)->append(text, size);
      },
      &html, MD_FLAG_LATEXMATHSPANS | MD_FLAG_TABLES, 0);
  return html;
}

// A browser copies a rendered formula in lines. KaTeX puts each script on its own, and a zero-width
// space after a subscript. MathJax ends each formula with a line break.
std::string with_formulas_joined(std::string text) {
  RE2::GlobalReplace(&text, R"( \n([^\n ]+)\n\x{200B}\n )", R"(_{\1})");
  RE2::GlobalReplace(&text, R"(([\d)]) \n([^\n ]+)\n )", R"(\1^{\2})");
  while (RE2::GlobalReplace(&text,
                            R"(((?:[a-z]{2} |, |\()[^\n]*[^\n.: ])\n( ?[(),;—]| [a-z]|-th|\. ))",
                            R"(\1\2)") > 0) {
  }
  return text;
}

Document read_copied_text(const std::string& text) {
  Document document{.is_copied_text = true};
  const std::string joined = plain_text(with_formulas_joined(text));
  for (const std::string_view line : split_lines(joined)) {
    document.blocks.push_back({std::string(trim_end(line))});
  }
  return document;
}

}  // namespace

std::string with_math_marked(std::string_view text) {
  static const RE2 formula(R"(\$+([^$\x01-\x04]+)\$+|\\[(\[](.+?)\\[)\]])");
  std::string marked(text);
  RE2::GlobalReplace(&marked, formula, fmt::format(R"({}\1\2{})", math_start, math_end));
  return marked;
}

Document read_markup(std::string_view bytes) {
  if (bytes.size() > max_statement_bytes) {
    throw UsageError(fmt::format("a statement has at most {} MB", max_statement_bytes >> 20));
  }
  std::string text = as_utf8(unix_text(bytes));
  std::erase_if(text, [](char byte) { return byte >= '\0' && byte <= code_end; });
  const bool is_page = RE2::PartialMatch(text, "(?i)<(!doctype html|html|body)[ >]");
  // A grid in a sample can start a line with "# ".
  if (!is_page && RE2::PartialMatch(text, R"((?m)^(```|~~~|#{1,6} +\**[^\x00-@]{2}))")) {
    // Codeforces triples its dollars, and two formulas that touch are no displayed one.
    text = replaced(text, "$$$", "$");
    RE2::GlobalReplace(&text, R"(([^\s$])\$\$([^\s$]))", R"(\1 \2)");
    return read_html(html_of_markdown(text));
  }
  return is_page || RE2::PartialMatch(text, "(?i)</(p|div|pre)>") ? read_html(text)
                                                                  : read_copied_text(text);
}

}  // namespace refute::statement
