#include "toolchain/widening.h"

#include <algorithm>
#include <cctype>
#include <climits>
#include <cstdlib>
#include <map>
#include <set>
#include <vector>

#include "base/text.h"

namespace refute {
namespace {

bool is_word_character(char symbol) {
  return std::isalnum(static_cast<unsigned char>(symbol)) != 0 || symbol == '_';
}

bool is_digit(char symbol) {
  return symbol >= '0' && symbol <= '9';
}

// Of the token that the text starts with. Operators are taken a character at a time.
std::size_t token_length(std::string_view text) {
  std::size_t length = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (length < text.size() && text[length] != text[0]) {
      length += text[length] == '\\' ? 2 : 1;
    }
    return std::min(length + 1, text.size());
  }
  const bool is_number =
      is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]));
  const auto goes_on = [&] {
    const bool follows_exponent = contains("eEpP", text.substr(length - 1, 1));
    return is_word_character(text[length]) ||
           (is_number && contains(follows_exponent ? ".'+-" : ".'", text.substr(length, 1)));
  };
  while ((is_number || is_word_character(text[0])) && length < text.size() && goes_on()) {
    ++length;
  }
  return length;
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
    while (!line.empty()) {
      const std::string_view token = line.substr(0, token_length(line));
      line.remove_prefix(token.size());
      add_token(token);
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

}  // namespace refute
