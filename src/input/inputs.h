#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bounds.h"
#include "base/random.h"
#include "input/case_source.h"
#include "input/shrinker.h"

namespace refute {

struct SeededInput {
  SharedText input;
  std::optional<std::string> seed;
};

// The fixed cases of `refute judge`.
struct TestSet {
  std::unique_ptr<CaseSource> cases;
  std::optional<int> version;  // Only a set that comes with refute has one.
};

struct Reading {
  SharedText input;                   // As the judge would write it.
  std::vector<std::string> warnings;  // Why a judge would not give this solvable input.
};

struct Mutation {
  std::span<const std::int64_t> hints;  // Values worth trying, such as those that a program tests.
  std::string_view donor;               // Another input to copy parts from, or empty.
  bool keeps_quantities = false;        // Changes as much as it can, but none of the quantities.
};

// A number that describes an input: a size such as R, or a parameter such as N.
struct Quantity {
  Bounds bounds;  // The name is empty where the format is not known.
  std::int64_t value = 0;
  bool is_side = false;  // Of a board or a matrix.
};

// How near a search came to one of the limits. All three numbers are magnitudes.
struct LimitReached {
  std::string name;
  std::int64_t limit = 0;
  std::int64_t run = 0;       // The greatest in any input that the program was given.
  std::int64_t compared = 0;  // The same, among those whose answer was checked.
  bool is_size = false;
};

inline constexpr std::int64_t any_size = std::numeric_limits<std::int64_t>::max();

// All that the engine knows about a problem's inputs. An input is always text in the judge's
// format. A new kind of input implements this interface and touches no engine code.
class Inputs {
 public:
  virtual ~Inputs() = default;

  // Generating. An empty profile means the usual mix, and an unknown one throws UsageError.
  virtual std::unique_ptr<CaseSource> generate(std::uint64_t campaign_seed,
                                               std::string_view profile) = 0;
  virtual SeededInput generate_one(std::uint64_t number, std::string_view profile) = 0;
  virtual TestSet test_set() = 0;
  // False if the seed is one of these inputs', and gives other bytes than when it was made.
  virtual bool is_current(std::string_view /*seed*/) { return true; }

  // Growing. A size is an input's longest dimension or, if it has none, its largest number.
  //
  // The largest inputs, in every style, and as far as possible no larger than `max_size`. The cases
  // are asked for in order. Null if nothing is known about sizes.
  virtual std::unique_ptr<CaseSource> largest(std::uint64_t /*campaign_seed*/,
                                              std::int64_t /*max_size*/) {
    return nullptr;
  }
  // Those, and inputs of every size below them.
  virtual std::unique_ptr<CaseSource> large_cases(std::uint64_t campaign_seed) {
    return largest(campaign_seed, any_size);
  }
  // False if those are merely the longest that some generator happens to print.
  virtual bool knows_limits() const { return true; }
  // 0 if it is not known.
  virtual std::int64_t size_of(std::string_view /*input*/) const { return 0; }
  // A legal input in the same style, of about that size or as near as the rules allow.
  virtual std::optional<SeededInput> resized(const SeededInput& /*input*/, std::int64_t /*size*/) {
    return std::nullopt;
  }
  // In a line of words. May be empty.
  virtual std::string describe(std::string_view /*input*/) const { return ""; }
  // By the cases generated so far, the sizes first. Empty if that is not followed.
  virtual std::vector<LimitReached> limits_reached() const { return {}; }
  // The reference was wrong on that input, so generated ones as large are no longer compared.
  virtual void distrust_reference_from(std::string_view /*input*/) {}

  // Validating. Where can_validate() is false, no input has a known flaw.
  virtual bool can_validate() const = 0;
  // True if it validates by rules that were guessed from samples.
  virtual bool guesses_legality() const { return false; }
  virtual std::optional<std::string> flaw_in(std::string_view input, RunMode mode) = 0;
  // Takes a file as people save it. Throws InputError if it cannot be read as an input.
  virtual Reading read(std::string_view bytes) = 0;
  // The same, and it makes every check that is possible.
  virtual Reading read_and_validate(std::string_view bytes) { return read(bytes); }

  // Shrinking. The order is strict and well-founded, so shrinking ends.
  virtual bool is_simpler(std::string_view one, std::string_view other) const = 0;
  virtual void offer_simpler(Shrinker& shrinker) = 0;
  // Generated inputs, which are safer to report than edits that nothing can validate.
  virtual std::span<const SeededInput> examples() { return {}; }

  // Mutating. The result is legal; nothing if no legal one was found.
  virtual std::optional<std::string> mutate(std::string_view input, Random& random,
                                            const Mutation& mutation) = 0;

  // Describing the size. `which` is an index into the quantities of that input.
  virtual std::vector<Quantity> quantities(std::string_view input) const = 0;
  virtual std::optional<std::string> with_quantity(std::string_view input, std::size_t which,
                                                   std::int64_t value) = 0;

  // Many inputs are a list of tests. This only goes by the layout, so a list of points counts too.
  virtual std::size_t test_count(std::string_view /*input*/) const { return 1; }
  // The input with only these of its tests, if that is legal.
  virtual std::optional<std::string> with_tests(std::string_view /*input*/, std::size_t /*first*/,
                                                std::size_t /*count*/) {
    return std::nullopt;
  }
};

// A value for a mutation: near the old one, near a bound or a hint, or anywhere within the bounds.
std::int64_t mutated_value(std::int64_t value, const Bounds& bounds, Random& random,
                           std::span<const std::int64_t> hints);

}  // namespace refute
