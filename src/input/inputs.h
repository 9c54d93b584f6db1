#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/drawing.h"
#include "base/limits.h"
#include "base/random.h"
#include "input/case_source.h"
#include "input/shrinker.h"
#include "input/test_list.h"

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

// Another input that has to get the same answer.
struct Twin {
  std::string input;
  std::string reason;  // The format's line that says so.
  bool is_relabelled = false;
};

inline constexpr std::int64_t any_size = std::numeric_limits<std::int64_t>::max();

class InputGenerator {
 public:
  virtual ~InputGenerator() = default;

  // The cases that the seed gives, in order. An empty profile means the usual mix, and an unknown
  // one throws UsageError.
  virtual std::unique_ptr<CaseSource> campaign(std::uint64_t campaign_seed,
                                               std::string_view profile) = 0;
  virtual SeededInput generate_one(std::uint64_t number, std::string_view profile) = 0;
  virtual TestSet test_set() = 0;
  // The largest inputs, in every style, and as far as possible no larger than `max_size`. The cases
  // are asked for in order.
  virtual std::unique_ptr<CaseSource> cases_at_limits(std::uint64_t campaign_seed,
                                                      std::int64_t max_size) = 0;

  // These two are for a generator that the user wrote.
  //
  // Some of its outputs. They are safer to report than edits that nothing can validate.
  virtual std::span<const SeededInput> examples() { return {}; }
  // False if the seed is one of its own, and gives other bytes than when it was made.
  virtual bool is_current(std::string_view /*seed*/) { return true; }
};

class InputValidator {
 public:
  enum class Knowledge : std::uint8_t {
    none,     // No input has a known flaw.
    guessed,  // Its rules are a draft from samples.
    exact,
  };

  virtual ~InputValidator() = default;

  virtual Knowledge knowledge() const { return Knowledge::exact; }
  virtual std::optional<std::string> flaw_in(std::string_view input, RunMode mode) = 0;
  // Takes a file as people save it. Throws InputError if it cannot be read as an input.
  virtual Reading read(std::string_view bytes) = 0;
  // The same, and it makes every check that is possible.
  virtual Reading read_and_validate(std::string_view bytes) { return read(bytes); }
};

// Looks into an input and changes it. Whatever it gives is legal, as far as the validator knows.
class InputEditor {
 public:
  virtual ~InputEditor() = default;

  // The order is strict and well-founded, so shrinking ends.
  virtual bool is_simpler(std::string_view one, std::string_view other) const {
    return is_simpler_text(one, other);
  }
  virtual void offer_simpler(Shrinker& shrinker) = 0;
  virtual std::optional<std::string> mutate(std::string_view input, Random& random,
                                            const Mutation& mutation) = 0;

  // In a line of words. May be empty.
  virtual std::string describe(std::string_view /*input*/) const { return ""; }
  virtual Drawing drawing(std::string_view /*input*/) const { return {}; }
  virtual std::vector<Quantity> quantities(std::string_view input) const = 0;
  // `which` is an index into the quantities of that input.
  virtual std::optional<std::string> with_quantity(std::string_view input, std::size_t which,
                                                   std::int64_t value) = 0;
  // Nothing unless the input is a list of tests.
  virtual std::optional<TestList> tests_of(std::string_view /*input*/) const {
    return std::nullopt;
  }
  // These three need a format. The name is that of a number outside any repeat.
  virtual std::optional<std::int64_t> value_named(std::string_view /*input*/,
                                                  std::string_view /*name*/) const {
    return std::nullopt;
  }
  virtual std::vector<std::string> symmetries() const { return {}; }
  virtual std::vector<Twin> twins_of(std::string_view /*input*/) const { return {}; }
};

// Knows the problem's limits, and makes inputs of any size within them. A size is an input's
// longest dimension or, if it has none, its largest number.
class InputScaler {
 public:
  virtual ~InputScaler() = default;

  // The largest inputs, and inputs of every size below them. A slow program has time for only one
  // or two of the largest, so this many may come first that have their styles and cost far less.
  static constexpr std::uint64_t cases_below_limits = 8;
  virtual std::unique_ptr<CaseSource> cases_of_every_size(std::uint64_t campaign_seed) = 0;
  virtual std::int64_t size_of(std::string_view input) const = 0;
  // A legal input in the same style, of about that size or as near as the rules allow.
  virtual std::optional<SeededInput> resized(const SeededInput& input, std::int64_t size) = 0;
  // By the cases generated so far, the sizes first. Empty if that is not followed.
  virtual std::vector<LimitReached> limits_reached() const { return {}; }
  // The reference was wrong on that input, so generated ones as large are no longer compared.
  virtual void distrust_reference_from(std::string_view /*input*/) {}
};

// All that the engine knows about a problem's inputs, each of which is text in the judge's format.
// The parts are chosen when the problem is loaded.
struct Inputs {
  std::shared_ptr<InputGenerator> generator;
  std::shared_ptr<InputValidator> validator;
  std::shared_ptr<InputEditor> editor;
  std::shared_ptr<InputScaler> scaler;  // Null if only the user's generator knows the limits.

  bool can_validate() const { return validator->knowledge() != InputValidator::Knowledge::none; }
  bool guesses_legality() const {
    return validator->knowledge() == InputValidator::Knowledge::guessed;
  }
  // 0 if it is not known.
  std::int64_t size_of(std::string_view input) const { return scaler ? scaler->size_of(input) : 0; }
  std::optional<SeededInput> resized(const SeededInput& input, std::int64_t size) const {
    return scaler ? scaler->resized(input, size) : std::nullopt;
  }
};

// A value for a mutation: near the old one, near a bound or a hint, or anywhere within the bounds.
std::int64_t mutated_value(std::int64_t value, const Bounds& bounds, Random& random,
                           std::span<const std::int64_t> hints);

}  // namespace refute
