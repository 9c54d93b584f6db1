#include "statement/markup.h"

#include <fmt/format.h>
#include <md4c-html.h>
#include <re2/re2.h>
#include <utf8.h>

#include <algorithm>
#include <span>
#include <utility>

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

// The characters that both copies of a formula have, in ASCII and in order of their codes.
std::u32string sorted_symbols(std::string_view text, std::size_t most = std::u32string::npos) {
  std::u32string symbols;
  for (const char32_t letter : utf8::utf8to32(in_plain_letters(text))) {
    // KaTeX draws ≠ as a private character over =.
    const bool is_drawn = letter > U' ' && letter != U'\u200b' && letter != U'\u00a0' &&
                          letter != U'\u2061' && !(letter >= U'\u2000' && letter <= U'\u200a') &&
                          !(letter >= U'\ue000' && letter <= U'\uf8ff');
    if (is_drawn && symbols.size() < most) {
      symbols += letter == U'≠' ? U'=' : letter;
    }
  }
  std::ranges::sort(symbols);
  return symbols;
}

// How many of the lines are the symbols of a formula, one on each, that follows them once more.
std::size_t lines_of_hidden_copy(std::span<const std::string_view> lines) {
  constexpr std::size_t max_lines = 80;
  constexpr std::size_t max_symbol_bytes = 24;
  std::string copy;
  std::size_t count = 0;
  for (std::size_t end = 1;
       end < std::min(lines.size(), max_lines) && lines[end - 1].size() <= max_symbol_bytes &&
       !lines[end - 1].ends_with(' ');
       ++end) {
    copy += lines[end - 1];
    const std::u32string symbols = sorted_symbols(copy);
    const std::string_view rest(lines[end].data(), lines.back().data() + lines.back().size());
    const bool starts_alike =
        !symbols.empty() && sorted_symbols(lines[end], 1) == sorted_symbols(lines[0], 1);
    count = starts_alike &&
                    sorted_symbols(rest.substr(0, 12 * symbols.size()), symbols.size()) == symbols
                ? end
                : count;
  }
  return count;
}

// Chrome copies each of KaTeX's formulas twice: from its hidden MathML, and then as it is drawn.
std::string without_hidden_copies(const std::string& text) {
  const std::vector<std::string_view> lines = split_lines(text);
  std::string kept;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    // A line with one space ends a subscript or an exponent, and with it a block.
    const bool is_inline =
        at > 0 && lines[at - 1].size() > 1 && RE2::PartialMatch(lines[at - 1], R"([ (、，（]$)");
    const std::size_t copied = lines_of_hidden_copy(std::span(lines).subspan(at));
    // A sample too can have a number on one line, and again at the start of the next.
    const bool may_be_sample =
        copied > 0 && !is_inline && !lines[at + copied].ends_with(' ') &&
        !RE2::PartialMatch(std::string_view(lines[at].data(), lines[at + copied].data()),
                           R"([^\x00-\x7f])");
    // The heading 入力 comes before a sentence that starts with the same word.
    if (copied > 0 && !may_be_sample && !RE2::PartialMatch(lines[at], R"(\p{Han})")) {
      if (is_inline) {
        kept.pop_back();
      }
      at += copied;
    }
    kept.append(lines[at]).append("\n");
  }
  return kept;
}

// A browser copies a rendered formula in lines. KaTeX puts each script on its own, and a zero-width
// space after a subscript. MathJax ends each formula with a line break.
std::string with_formulas_joined(std::string text) {
  if (RE2::PartialMatch(text, R"(\n[𝐴-𝑧]\n)")) {
    text = replaced(without_hidden_copies(text), "\n\ue020\n=", "≠");
  }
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

std::string in_plain_letters(std::string_view text) {
  constexpr std::u32string_view raised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
  constexpr char32_t first_italic = U'𝐴';
  std::string plain;
  bool is_raised = false;
  const std::string valid = utf8::replace_invalid(std::string(text));
  for (char32_t letter : utf8::utf8to32(valid)) {
    const std::size_t digit = raised.find(letter);
    if (std::exchange(is_raised, digit != std::u32string_view::npos) != is_raised) {
      plain += is_raised ? "^{" : "}";
    }
    if (is_raised) {
      letter = U"0123456789-"[digit];
    } else if (letter >= U'！' && letter <= U'～') {
      letter -= U'！' - U'!';
    } else if (letter >= first_italic && letter <= U'𝑧') {
      letter -= first_italic - (letter - first_italic < 26 ? U'A' : U'a' - 26);
    } else if (letter == U'∣' || letter == U'∗') {
      letter = letter == U'∣' ? U'|' : U'*';
    } else if (letter == U'’' || letter == U'‘') {
      letter = U'\'';
    }
    utf8::append(letter == U'。' ? U'.' : letter, std::back_inserter(plain));
  }
  return plain + (is_raised ? "}" : "");
}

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
  if (bytes.starts_with("%PDF") ||
      RE2::PartialMatch(bytes.substr(0, 2000), "(?i)Content-Type: multipart/related")) {
    throw UsageError("refute reads no PDF or MHTML; save the page as HTML, or copy its text");
  }
  std::string text = as_utf8(unix_text(bytes));
  if (std::ranges::count(text, '\0') > 1) {
    throw UsageError("this is no statement, but a binary file");
  }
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
