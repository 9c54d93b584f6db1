#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <unordered_set>

#include "textshrink/shrink.h"

namespace refute::textshrink {

// The simplest failing text so far. Passes only propose; whether a text is legal is decided here.
class Search {
 public:
  using Predicate = std::function<bool(const std::string&)>;

  Search(const TextShrinkTask& task, Predicate is_legal);

  // Adopts the candidate if it is simpler (fewer tokens, then is_simpler), new, legal and failing.
  bool attempt(std::string candidate);

  const std::string& best() const { return best_; }
  std::size_t successes() const { return successes_; }

  // Once true, it stays so and every attempt fails.
  bool stopped();

 private:
  const TextShrinkTask& task_;
  Predicate is_legal_;
  std::string best_;
  std::size_t best_tokens_;
  std::size_t successes_ = 0;
  std::unordered_set<std::uint64_t> tried_;  // A collision only costs a candidate.
  bool stopped_ = false;
};

}  // namespace refute::textshrink
