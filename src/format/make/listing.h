#pragma once

// Inputs in order, with none left out. Every choice of the builder is a digit of an odometer: 0 for
// the simplest answer, 1 for the next, and so on.

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "format/format.h"

namespace refute::format {

class CountingChoices;

// The first few hundred, by the sum of their digits.
std::vector<std::string> tiniest_inputs(const Format& format);

// About how many legal inputs there are, if they are few enough to list.
std::optional<std::uint64_t> listable_count(const Format& format);

// All legal inputs, each made when it is first asked for. Thread-safe.
class Listing {
 public:
  explicit Listing(const Format& format);
  Listing(const Listing&) = delete;
  Listing& operator=(const Listing&) = delete;
  ~Listing();

  // Nothing past the end.
  std::optional<std::string> at(std::uint64_t index);
  // It has come to an end, and not because there were too many inputs after all.
  bool is_complete();

 private:
  const Format& format_;
  std::mutex mutex_;
  std::unique_ptr<CountingChoices> choices_;
  std::deque<std::string> inputs_;
  std::unordered_set<std::string_view> seen_;
  std::uint64_t builds_ = 0;
  bool has_ended_ = false;
  bool is_complete_ = false;
};

}  // namespace refute::format
