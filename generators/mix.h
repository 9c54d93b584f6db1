#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

namespace refute {

struct Share {
  std::string_view profile;
  int cases = 1;
};

// The stages one after another. Within a stage, each profile's cases are spread evenly.
std::vector<std::string_view> mix(std::initializer_list<std::initializer_list<Share>> stages);

}  // namespace refute
