#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "base/shared_text.h"

namespace refute {

// Holds the simplest failing input so far. Each kind of input has passes that offer candidates, and
// this one class decides which of them are taken.
class Shrinker {
 public:
  using Predicate = std::function<bool(const SharedText&)>;

  // Gives the input if it is legal, or a legal one in its place, or else nothing.
  using Filter = std::function<std::optional<SharedText>(const SharedText&)>;

  struct Job {
    SharedText input;
    std::function<bool(std::string_view one, std::string_view other)> is_simpler;
    Predicate still_fails;
    std::function<bool()> should_stop;  // Polled often; may be empty.
    int random_tries = 0;               // The runs that a pass may spend on random smaller inputs.
    bool has_least_size = false;        // A smaller input of its style passes, so few cuts will do.
  };

  explicit Shrinker(Job job) : job_(std::move(job)) {}

  // For passes that cannot tell by themselves whether a candidate is legal.
  void require(const Predicate& is_legal);
  void filter_with(Filter filter) { filter_ = std::move(filter); }

  // Takes the candidate if it is simpler, new, legal and still fails.
  bool attempt(std::string candidate);

  const SharedText& best() const { return job_.input; }
  std::size_t tries() const { return tried_.size(); }
  std::size_t successes() const { return successes_; }
  bool has_least_size() const { return job_.has_least_size; }
  int random_tries() const { return job_.random_tries; }

  // Once true, it stays so and every attempt fails.
  bool stopped();

  // A sentence for the user on why the input could not get smaller; usually empty.
  const std::string& obstacle() const { return obstacle_; }
  void set_obstacle(std::string sentence) { obstacle_ = std::move(sentence); }

 private:
  Job job_;
  Filter filter_;
  std::unordered_set<std::uint64_t> tried_;  // Hashes. A collision only costs a candidate.
  std::size_t successes_ = 0;
  bool stopped_ = false;
  std::string obstacle_;
};

// By the number of tokens, then by length, then by the characters.
bool is_simpler_text(std::string_view one, std::string_view other);
// '.' comes first, since it is the empty cell of most grids.
bool is_simpler_symbol(char one, char other);

// The passes that every kind of input shares. Each asks for the length or the distance again after
// every try, since a try that is taken changes it.

using Length = std::function<int()>;
// Offers the input with these things cut or made simple. True if that is taken.
using TryRun = std::function<bool(int first, int count)>;

// The powers of two up to `count`, the largest first.
std::vector<int> halvings(int count);
// Tries each run of `count` things. It starts at the end, since later things tend to depend on
// earlier ones.
void try_runs(Shrinker& shrinker, const Length& length, int count, const TryRun& try_run);
// For a list that is short: a run of any length at any place, until one is taken.
bool try_any_run(Shrinker& shrinker, int length, const TryRun& try_run);
inline constexpr int longest_short_list = 14;

// Brings a number nearer to its simplest value.
void lower_distance(const std::function<std::uint64_t()>& distance,
                    const std::function<bool(std::uint64_t)>& try_distance);

}  // namespace refute
