#include "input/board/board_inputs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "input/board/edits.h"
#include "input/board/seed.h"
#include "input/board/simpler.h"

namespace refute {
namespace {

// The cases of a sequence of seeds.
class SeedSource : public CaseSource {
 public:
  // Nothing past the sequence's end.
  using SeedAt = std::function<std::optional<Seed>(std::uint64_t index)>;

  SeedSource(const BoardFormat& format, SeedAt seed) : format_(format), seed_(std::move(seed)) {}

  std::optional<TestCase> case_at(std::uint64_t index) override {
    const std::optional<Seed> seed = seed_(index);
    return seed ? std::optional(TestCase{generate(format_, *seed)}) : std::nullopt;
  }

  std::optional<std::string> seed_at(std::uint64_t index, std::string_view /*input*/) override {
    return name_at(index);
  }

  std::string name_at(std::uint64_t index) override { return seed_word(seed_(index).value()); }

  std::string style_at(std::uint64_t index) override {
    return fmt::format("the profile {}", seed_(index).value().profile);
  }

 private:
  const BoardFormat& format_;
  SeedAt seed_;
};

std::optional<std::string> print_if_legal(const BoardFormat& format, Parts parts) {
  const std::optional<Parts> legal = format.repair(std::move(parts));
  return legal ? std::optional(format.print(*legal)) : std::nullopt;
}

class BoardInputs : public InputGenerator,
                    public InputScaler,
                    public InputValidator,
                    public InputEditor {
 public:
  explicit BoardInputs(const BoardFormat& format) : format_(format) {}

  std::unique_ptr<CaseSource> campaign(std::uint64_t campaign_seed,
                                       std::string_view profile) override {
    return cases_in(SeedOrder(format_, campaign_seed, profile));
  }

  SeededInput generate_one(std::uint64_t number, std::string_view profile) override {
    const Seed seed{format_.number, profile.empty() ? "small" : profile, number};
    return {refute::generate(format_, seed), seed_word(seed)};
  }

  TestSet test_set() override {
    const auto seed_at = [&format = format_](std::uint64_t index) -> std::optional<Seed> {
      for (const Share& share : format.generators.judge_set) {
        if (std::cmp_less(index, share.cases)) {
          return Seed{format.number, share.profile, index};
        }
        index -= share.cases;
      }
      return std::nullopt;
    };
    return {std::make_unique<SeedSource>(format_, seed_at), judge_set_version};
  }

  std::unique_ptr<CaseSource> cases_at_limits(std::uint64_t campaign_seed,
                                              std::int64_t /*max_size*/) override {
    return cases_of_every_size(campaign_seed);
  }

  std::unique_ptr<CaseSource> cases_of_every_size(std::uint64_t campaign_seed) override {
    return cases_in(
        SeedOrder(format_, campaign_seed, Schedule{.cycle = format_.generators.largest}));
  }

  std::int64_t size_of(std::string_view input) const override {
    const Board board = format_.to_parts(input).board;
    return std::max(board.rows(), board.columns());
  }

  // A board is only ever cropped, since the largest are quick enough to search among.
  std::optional<SeededInput> resized(const SeededInput& input, std::int64_t size) override {
    if (size >= size_of(input.input)) {
      return input;
    }
    Parts parts = format_.to_parts(input.input);
    const std::vector<Quantity> all = quantities_of(format_.schema, parts);
    for (std::size_t which = 0; which < all.size(); ++which) {
      if (all[which].is_side && all[which].value > size) {
        parts = refute::with_quantity(format_.schema, std::move(parts), which, size);
      }
    }
    const std::optional<std::string> cropped = print_if_legal(format_, std::move(parts));
    return cropped ? std::optional(SeededInput{*cropped}) : std::nullopt;
  }

  std::optional<std::string> flaw_in(std::string_view input, RunMode /*mode*/) override {
    try {
      const Reading reading = read(input);
      if (!reading.warnings.empty()) {
        return reading.warnings.front();
      }
      if (reading.input != input) {
        return "it is not laid out as the judge's inputs are";
      }
    } catch (const InputError& error) {
      return error.what();
    }
    return std::nullopt;
  }

  Reading read(std::string_view bytes) override { return format_.read(bytes); }

  bool is_simpler(std::string_view one, std::string_view other) const override {
    return has_simpler_parts(format_.schema, format_.to_parts(one), format_.to_parts(other));
  }

  void offer_simpler(Shrinker& shrinker) override { offer_simpler_boards(format_, shrinker); }

  std::optional<std::string> mutate(std::string_view input, Random& random,
                                    const Mutation& mutation) override {
    constexpr int max_tries = 8;
    const std::optional<Parts> parts = legal_parts(format_, input);
    for (int tries = 0; parts && tries < max_tries; ++tries) {
      if (auto mutant = print_if_legal(format_, mutated_parts(*parts, random, mutation))) {
        return mutant;
      }
    }
    return std::nullopt;
  }

  std::string describe(std::string_view input) const override {
    std::vector<std::string> phrases;
    for (const Quantity& quantity : quantities(input)) {
      phrases.push_back(fmt::format("{} = {}", quantity.bounds.name, with_commas(quantity.value)));
    }
    return fmt::to_string(fmt::join(phrases, "; "));
  }

  std::vector<Quantity> quantities(std::string_view input) const override {
    return quantities_of(format_.schema, format_.to_parts(input));
  }

  std::optional<std::string> with_quantity(std::string_view input, std::size_t which,
                                           std::int64_t value) override {
    return print_if_legal(
        format_, refute::with_quantity(format_.schema, format_.to_parts(input), which, value));
  }

 private:
  std::unique_ptr<CaseSource> cases_in(SeedOrder order) const {
    return std::make_unique<SeedSource>(format_,
                                        std::bind_front(&SeedOrder::seed_at, std::move(order)));
  }

  Parts mutated_parts(const Parts& parts, Random& random, const Mutation& mutation) const {
    if (mutation.keeps_quantities) {
      Parts redrawn = redraw(format_.schema, parts, random);
      redrawn.integers = parts.integers;
      return redrawn;
    }
    if (const auto donor =
            mutation.donor.empty() ? std::nullopt : legal_parts(format_, mutation.donor)) {
      return cross_over(parts, *donor, random);
    }
    if (auto later = random.one_in(30) ? format_.one_turn_later(parts) : std::nullopt) {
      return std::move(*later);
    }
    return refute::mutate(format_.schema, parts, random, mutation.hints);
  }

  const BoardFormat& format_;
};

}  // namespace

Inputs board_inputs(const BoardFormat& format) {
  const auto inputs = std::make_shared<BoardInputs>(format);
  return {inputs, inputs, inputs, inputs};
}

std::optional<Parts> legal_parts(const BoardFormat& format, std::string_view bytes) {
  try {
    return format.repair(format.to_parts(format.read(bytes).input));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace refute
