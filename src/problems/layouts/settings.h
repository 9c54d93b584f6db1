#pragma once

#include <yaml-cpp/yaml.h>

#include <map>
#include <string>
#include <vector>

#include "base/files.h"

namespace refute {

// A map in a YAML file. A value of the wrong kind is a UsageError that gives its place.
class Settings {
 public:
  // Empty if there is no such file.
  explicit Settings(const fs::path& path);

  // Empty if there is no such key.
  Settings section(const char* key) const;
  bool is_text(const char* key) const { return node_[key] && node_[key].IsScalar(); }
  bool has(const char* key) const { return node_[key] && !node_[key].IsNull(); }

  std::string text(const char* key, const std::string& usual = "") const;
  bool truth(const char* key) const;
  double number(const char* key, double usual) const;  // Above 0.
  std::map<std::string, std::string> texts(const char* key) const;
  // From a list, or from one text with spaces between them.
  std::vector<std::string> words(const char* key) const;

  [[noreturn]] void refuse(const char* key, std::string_view why) const;

 private:
  Settings(fs::path path, const YAML::Node& node) : path_(std::move(path)), node_(node) {}

  template <class Value>
  Value value(const char* key, const char* kind, const Value& usual) const;

  fs::path path_;
  YAML::Node node_;
};

}  // namespace refute
