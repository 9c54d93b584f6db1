#pragma once

#include <string>
#include <string_view>

namespace refute {

inline constexpr const char* latin1 = "ISO-8859-1";

// Bytes that are not UTF-8 are read in the likely encoding, as iconv names it, or else as Latin-1.
std::string as_utf8(std::string bytes, const char* likely_encoding = latin1);

// Drops a byte order mark, and turns UTF-16 into UTF-8. Other bytes stay as they are.
std::string without_byte_order(std::string_view bytes);

// `text` in the encoding, and with the byte order mark, in which `bytes` hold `their_text`.
std::string encoded_like(std::string_view text, std::string_view bytes,
                         std::string_view their_text);

// As without_byte_order(), and CRLF or a lone CR becomes a newline.
std::string unix_text(std::string_view bytes);

// As unix_text(), and what editors and web pages put for a space becomes a space.
std::string plain_text(std::string_view bytes);

}  // namespace refute
