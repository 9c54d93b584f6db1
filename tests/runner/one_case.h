#pragma once

#include <variant>

#include "runner/host.h"

namespace refute {

inline std::variant<ProcessResult, Unfit> run_one(Host& host, std::string_view input) {
  const Request request{input};
  std::vector<ProcessResult> results;
  if (std::optional<Unfit> unfit = host.run({&request, 1}, results)) {
    return std::move(*unfit);
  }
  return results.at(0);
}

}  // namespace refute
