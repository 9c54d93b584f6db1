// Rules that a user has pasted from a statement into a format of their own.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "base/text.h"
#include "statement/relations.h"
#include "statement/statement.h"

namespace refute::statement {
namespace {

// Each name that the source has outside TeX is taken for a value, and for a list of them.
Layout names_in(const std::string& plain_lines) {
  Form form;
  std::string name;
  for (re2::StringPiece rest(plain_lines);
       RE2::FindAndConsume(&rest, R"(\b([A-Za-z]\w*))", &name);) {
    const Formula symbols = read_formula(name);
    if (symbols.size() == 1 && symbols[0].is_name() && name != "i" && name != "j") {
      form.push_back({.written = symbols[0], .is_indexed = true});
    }
  }
  // Two forms share their names, so one that comes twice is not renamed.
  return {{{form, form}}};
}

// Nothing unless all of it is understood.
std::optional<std::string> plain_rules(std::string_view tex, Names& names) {
  Words rules;
  for (const Sentence& sentence : sentences_of("$" + replaced(tex, "$", " ") + "$")) {
    for (const Piece& piece : sentence.pieces) {
      for (const Formula& clause : clauses_of(piece.formula)) {
        const Words spellings = spellings_of(clause, names);
        if (spellings.empty()) {
          return std::nullopt;
        }
        rules.push_back(replaced(spellings.back(), "\n", "; "));
      }
      if (piece.formula.empty() && !contains("(),.", piece.text) && piece.text != "and") {
        return std::nullopt;
      }
    }
  }
  std::erase(rules, "");
  return fmt::to_string(fmt::join(rules, "; "));
}

bool is_tex(std::string_view statement) {
  return statement.find_first_of("\\$") != std::string_view::npos &&
         statement.find_first_of("~\"#") == std::string_view::npos;
}

}  // namespace

std::string without_tex(std::string_view source) {
  std::string plain_lines;
  for (const std::string_view line : split_lines(source)) {
    for (const std::string_view part : split_at(line, ';')) {
      plain_lines += is_tex(part) ? "" : std::string(part) + "\n";
    }
  }
  Names names(names_in(plain_lines));
  Words lines;
  for (const std::string_view line : split_at(source, '\n')) {
    Words parts;
    for (const std::string_view part : split_at(line, ';')) {
      const auto plain = is_tex(part) ? plain_rules(part, names) : std::nullopt;
      const std::string indent(part.substr(0, part.find_first_not_of(' ')));
      parts.push_back(plain ? indent + *plain : std::string(part));
    }
    lines.push_back(fmt::to_string(fmt::join(parts, ";")));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

}  // namespace refute::statement
