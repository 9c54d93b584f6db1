#include "problems/layouts/settings.h"

#include <fmt/format.h>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/text.h"

namespace refute {
namespace {

UsageError error_at(const fs::path& path, const YAML::Mark& mark, std::string_view cause) {
  return UsageError{
      fmt::format("{}:{}:{}: {}", shown_path(path), mark.line + 1, mark.column + 1, cause)};
}

YAML::Node map_in(const fs::path& path) {
  try {
    const YAML::Node node =
        YAML::Load(fs::exists(path) ? plain_text(read_file(path, 1 << 20)) : "");
    if (!node.IsMap() && !node.IsNull()) {
      throw error_at(path, node.Mark(), "expected lines such as `name: value`");
    }
    return node;
  } catch (const YAML::Exception& error) {
    throw error_at(path, error.mark, error.msg);
  }
}

}  // namespace

Settings::Settings(const fs::path& path) : Settings(path, map_in(path)) {}

template <class Value>
Value Settings::value(const char* key, const char* kind, const Value& usual) const {
  try {
    return has(key) ? node_[key].as<Value>() : usual;
  } catch (const YAML::Exception&) {
    refuse(key, fmt::format("must be {}", kind));
  }
}

Settings Settings::section(const char* key) const {
  if (has(key) && !node_[key].IsMap()) {
    refuse(key, "must be a map");
  }
  return {path_, has(key) ? node_[key] : YAML::Node()};
}

std::string Settings::text(const char* key, const std::string& usual) const {
  return value(key, "text", usual);
}

bool Settings::truth(const char* key) const {
  return value(key, "true or false", false);
}

double Settings::number(const char* key, double usual) const {
  constexpr const char* kind = "a number above 0 and up to 1000000";
  const double found = value(key, kind, usual);
  if (has(key) && !(found > 0 && found <= 1e6)) {
    refuse(key, fmt::format("must be {}", kind));
  }
  return found;
}

std::map<std::string, std::string> Settings::texts(const char* key) const {
  return value(key, "a map of texts", std::map<std::string, std::string>{});
}

std::vector<std::string> Settings::words(const char* key) const {
  if (!is_text(key)) {
    return value(key, "text or a list", std::vector<std::string>{});
  }
  const std::string line = text(key);
  const std::vector<std::string_view> tokens = split_tokens(line);
  return {tokens.begin(), tokens.end()};
}

void Settings::refuse(const char* key, std::string_view why) const {
  throw error_at(path_, node_[key].Mark(), fmt::format("{} {}", key, why));
}

}  // namespace refute
