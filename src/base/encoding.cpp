#include "base/encoding.h"

#include <iconv.h>
#include <utf8.h>

#include <cstdint>
#include <optional>

#include "base/text.h"

namespace refute {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

// By its byte order mark, or else by the zero half of a first character that is ASCII.
const char* utf16_variant(std::string_view bytes) {
  if (bytes.size() < 2) {
    return nullptr;
  }
  if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0)) {
    return "UTF-16LE";
  }
  if (bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0)) {
    return "UTF-16BE";
  }
  return nullptr;
}

// Nothing if the bytes are not in the first encoding, or do not fit the second.
std::optional<std::string> converted(std::string_view bytes, const char* encoding,
                                     const char* wanted = "UTF-8") {
  iconv_t converter = iconv_open(wanted, encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return std::nullopt;
  }
  std::string source(bytes);
  std::string text(3 * bytes.size(), '\0');
  char* from = source.data();
  char* to = text.data();
  std::size_t unread = source.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(text) : std::nullopt;
}

}  // namespace

std::string as_utf8(std::string bytes, const char* likely_encoding) {
  if (utf8::is_valid(bytes.begin(), bytes.end())) {
    return bytes;
  }
  const std::optional<std::string> text = converted(bytes, likely_encoding);
  return text ? *text : converted(bytes, latin1).value_or(bytes);
}

std::string without_byte_order(std::string_view bytes) {
  const char* const variant = utf16_variant(bytes);
  std::string text;
  text.reserve(bytes.size() + 1);  // So that adding a final newline does not copy it again.
  text = bytes;
  if (variant != nullptr) {
    text = converted(bytes, variant).value_or(text);
  }
  std::size_t start = 0;
  while (std::string_view(text).substr(start).starts_with(utf8_mark)) {
    start += utf8_mark.size();
  }
  text.erase(0, start);
  return text;
}

std::string encoded_like(std::string_view text, std::string_view bytes,
                         std::string_view their_text) {
  for (const char* const encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "CP949", latin1}) {
    const std::optional<std::string> theirs = converted(their_text, "UTF-8", encoding);
    const std::optional<std::string> ours = converted(text, "UTF-8", encoding);
    if (theirs && ours && bytes.ends_with(*theirs)) {
      return std::string(bytes.substr(0, bytes.size() - theirs->size())) + *ours;
    }
  }
  return std::string(text);
}

std::string unix_text(std::string_view bytes) {
  // CR CR LF is what CRLF becomes when it is written in text mode on Windows.
  std::string text = without_byte_order(bytes);
  for (const char* line_end : {"\r\r\n", "\r\n", "\r"}) {
    if (contains(text, line_end)) {
      text = replaced(text, line_end, "\n");
    }
  }
  return text;
}

std::string plain_text(std::string_view bytes) {
  std::string text = as_utf8(unix_text(bytes));  // In Latin-1, a no-break space is one byte.
  if (text.ends_with('\x1a')) {                  // The end-of-file mark of old Windows tools.
    text.pop_back();
  }
  for (const char* space : {"\t", "\u00a0", "\u2002", "\u2003", "\u2009", "\u202f", "\u3000"}) {
    text = replaced(text, space, " ");
  }
  return replaced(replaced(text, "\u200b", ""), "\u2212", "-");
}

}  // namespace refute
