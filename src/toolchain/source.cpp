#include "toolchain/source.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <climits>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "base/encoding.h"
#include "base/text.h"

namespace refute {
namespace {

// Cuts the pattern's match off the front of the text. Empty if there is none.
std::string_view take_match(std::string_view& text, const RE2& pattern) {
  re2::StringPiece rest(text.data(), text.size());
  RE2::Consume(&rest, pattern);
  const std::string_view match = text.substr(0, text.size() - rest.size());
  text.remove_prefix(match.size());
  return match;
}

// A string or a character in C or Java, which may lack its closing quote.
const std::string quoted_pattern = R"("(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?)";

bool is_name_byte(unsigned char byte) {
  return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || byte >= 0x80;
}

// Names and punctuation.
std::vector<std::string_view> java_tokens(std::string_view text) {
  static const RE2 skipped(
      R"((?s)\s+|//[^\r\n]*|/\*.*?(\*/|$)|"""(\\.|[^\\])*?("""|$)|)" + quoted_pattern, RE2::Latin1);
  static const RE2 token(R"((?s)[\w$\x80-\xff]+|.)", RE2::Latin1);
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    if (take_match(text, skipped).empty()) {
      tokens.push_back(take_match(text, token));
    }
  }
  return tokens;
}

// Follows the braces to know which class it is in.
class OutlineReader {
 public:
  void read(std::string_view previous, std::string_view token, std::string_view next) {
    const bool declares_type =
        previous != "." && is_name_byte(next[0]) &&
        (token == "class" || token == "interface" || token == "enum" || token == "record");
    if (token == ";" || token == "{" || token == "}") {
      end_declaration(token);
    } else if (in_package_line_) {
      package_ += token;
    } else if (token == "package") {
      in_package_line_ = true;
    } else if (token == "public" || token == "static") {
      (token == "public" ? is_public_ : is_static_) = true;
    } else if (declares_type) {
      declared_ = scopes_.empty() ? std::string(next) : scopes_.back() + "$" + std::string(next);
      if (scopes_.empty() && is_public_) {
        public_class_ = next;
      }
    } else if (previous == "void" && token == "main" && next == "(") {
      add_main();
    }
  }

  JavaOutline outline() const {
    // The compiler then puts all of the file into a class that has the file's name.
    if (has_classless_main_) {
      return {"Main", "Main", true};
    }
    JavaOutline outline{.file_stem = public_class_.empty() ? "Main" : public_class_};
    if (!mains_.empty()) {
      const MainMethod& preferred =
          *std::ranges::min_element(mains_, {}, [&](const MainMethod& main) {
            return std::tuple(!main.is_static, main.owner != "Main", main.owner != public_class_);
          });
      outline.main_class = (package_.empty() ? "" : package_ + ".") + preferred.owner;
      outline.needs_java_25 = !preferred.is_static;
    }
    return outline;
  }

 private:
  struct MainMethod {
    std::string owner;
    bool is_static;
  };

  void add_main() {
    if (scopes_.empty()) {
      has_classless_main_ = true;
    } else if (!scopes_.back().empty()) {
      mains_.push_back({scopes_.back(), is_static_});
    }
  }

  void end_declaration(std::string_view token) {
    if (token == "{") {
      scopes_.push_back(declared_);
    } else if (token == "}" && !scopes_.empty()) {
      scopes_.pop_back();
    }
    declared_.clear();
    is_public_ = is_static_ = in_package_line_ = false;
  }

  std::vector<std::string> scopes_;  // A class's binary name; empty for any other block.
  std::vector<MainMethod> mains_;
  bool has_classless_main_ = false;
  std::string package_;
  std::string public_class_;
  std::string declared_;
  bool is_public_ = false;
  bool is_static_ = false;
  bool in_package_line_ = false;
};

// Python reads the bytes itself if one of the first two lines names their encoding.
bool declares_encoding(std::string_view text) {
  static const RE2 declaration(R"((.*\n)?#.*coding[:=])", RE2::Latin1);
  return !take_match(text, declaration).empty();
}

std::string widened_literal(std::string_view token) {
  std::string digits = replaced(lower_case(token), "'", "");
  const std::size_t prefix = digits.starts_with("0b") ? 2 : 0;
  char* suffix = nullptr;
  const unsigned long long value = std::strtoull(&digits[prefix], &suffix, prefix > 0 ? 2 : 0);
  if (std::string_view(suffix).find_first_not_of('l') != std::string_view::npos) {
    return std::string(token);  // Unsigned, or no integer.
  }
  return *suffix == '\0' && value <= INT_MAX ? std::string(token) + "L"
                                             : "((refute_long)" + std::string(token) + ")";
}

class Widener {
 public:
  void add_line(std::string_view line) {
    // Operators are taken a character at a time.
    static const RE2 token(quoted_pattern + R"(|\.?\d([eEpP][+-]|[\w.'])*|\w+|(?s:.))",
                           RE2::Latin1);
    while (!line.empty()) {
      add_token(take_match(line, token));
    }
    text_ += '\n';
  }

  void add_unchanged(std::string_view line) { text_.append(line).append("\n"); }
  std::string take_text() { return std::move(text_); }

 private:
  void add_token(std::string_view token) {
    static const std::set<std::string_view> specifiers{"signed", "unsigned", "char",   "short",
                                                       "int",    "long",     "double", "__int128"};
    static const std::map<std::string_view, std::string_view> names{{"int16_t", "refute_short"},
                                                                    {"int32_t", "refute_int"},
                                                                    {"int64_t", "refute_long"},
                                                                    {"scanf", "refute_scanf"},
                                                                    {"printf", "refute_printf"}};
    if (specifiers.contains(token)) {
      type_.push_back(token);
      return;
    }
    if (!is_whitespace(token[0])) {
      finish_type(token);
      recent_ = recent_.substr(std::max<std::size_t>(recent_.size(), 16) - 16).append(token);
    }
    if (const auto name = names.find(token); name != names.end()) {
      text_ += name->second;
    } else {
      text_ += is_digit(token[0]) ? widened_literal(token) : token;
    }
  }

  // The specifiers that came before this token make one type.
  void finish_type(std::string_view next) {
    const auto has = [&](std::string_view word) { return std::ranges::count(type_, word) > 0; };
    const bool is_fixed_by_language =
        next == "main" || recent_.ends_with("operator++(") || recent_.ends_with("operator--(");
    if (is_fixed_by_language || has("unsigned") || has("char") || has("double") ||
        has("__int128")) {
      for (const std::string_view word : type_) {
        text_.append(word).append(" ");
      }
    } else if (!type_.empty()) {
      text_ += has("long") ? "refute_long " : has("short") ? "refute_short " : "refute_int ";
    }
    type_.clear();
  }

  std::string text_;
  std::vector<std::string_view> type_;
  std::string recent_;  // The last few characters that were no space.
};

}  // namespace

JavaOutline outline_java(std::string_view source) {
  const std::vector<std::string_view> tokens = java_tokens(source);
  OutlineReader reader;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    reader.read(at == 0 ? "" : tokens[at - 1], tokens[at], tokens[at + 1]);
  }
  return reader.outline();
}

Source prepare_source(std::string_view bytes, const Language& language) {
  Source source{.text = without_byte_order(bytes)};
  if (!language.is_python() || !declares_encoding(source.text)) {
    source.text = as_utf8(std::move(source.text), "CP949");  // As Korean Windows saves it.
  }
  const bool is_java = language.hosting == Hosting::java;
  source.java = is_java ? outline_java(source.text) : JavaOutline{};
  source.file_name =
      (is_java ? source.java.file_stem : "main") + std::string(language.extensions.front());
  return source;
}

std::string with_wider_integers(std::string_view preprocessed) {
  Widener widener;
  // A line marker is `# LINE "FILE" FLAGS`. The flag 1 enters a file, and 3 is for a system header.
  std::set<std::string_view> system_files;
  bool is_users = true;
  for (const std::string_view line : split_lines(preprocessed)) {
    if (line.starts_with("# ") && contains(line, "\"")) {
      const std::size_t end = line.rfind('"');
      const std::string_view file = line.substr(line.find('"'), end - line.find('"'));
      if (line.substr(end).starts_with("\" 1 3") || file.ends_with("/wide_integers.h")) {
        system_files.insert(file);
      }
      is_users = !system_files.contains(file);
    } else if (!is_users) {
      widener.add_unchanged(line);
    } else if (!line.starts_with("#pragma GCC")) {  // Too late for the headers that came first.
      widener.add_line(line);
    }
  }
  return replaced(widener.take_text(), "refute_int main", "int main");
}

Words leading_headers(std::string_view source) {
  static const RE2 comment_or_include(
      R"((?s)\s*(/\*.*?\*/|//[^\n]*|#\s*include\s*<[^/>\n][^>\n]*>))", RE2::Latin1);
  Words headers;
  while (headers.empty() || headers.front() != all_headers) {
    const std::string_view part = trim_end(take_match(source, comment_or_include));
    const bool is_include = part.find('#') < part.find('/');
    // A backslash continues a comment on the next line.
    if (part.empty() || part.ends_with('\\') || (is_include && contains(part, ".."))) {
      break;
    }
    if (is_include) {
      const std::size_t start = part.find('<') + 1;
      headers.emplace_back(part.substr(start, part.size() - 1 - start));
    }
  }
  return headers;
}

}  // namespace refute
