#include "input/variations.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/text.h"

namespace refute {
namespace {

class Variations : public CaseSource {
 public:
  Variations(std::vector<SharedText> originals, std::shared_ptr<InputEditor> editor,
             std::vector<std::int64_t> hints, std::uint64_t seed)
      : originals_(std::move(originals)),
        editor_(std::move(editor)),
        hints_(std::move(hints)),
        random_(seed) {
    std::ranges::stable_sort(originals_, std::greater(), &SharedText::size);
  }

  std::optional<TestCase> case_at(std::uint64_t index) override {
    // The shortest comes first, and the others by and by, since a brute force may stall on one.
    constexpr std::uint64_t cases_for_each_original = 8;
    std::optional<std::string> input =
        index % cases_for_each_original > 0 || originals_.empty() ? new_variation() : std::nullopt;
    if (!input && !originals_.empty()) {
      input = originals_.back().str();
      originals_.pop_back();
    }
    return input ? std::optional(TestCase{.input = std::move(*input), .answer_is_optional = true})
                 : std::nullopt;
  }

  void on_result(std::uint64_t /*index*/, const Run& run) override {
    constexpr double quick_seconds = 0.002;
    const double seconds = run.seconds + run.reference_seconds;
    least_seconds_ = std::min(least_seconds_, seconds);
    if (run.reference_end == ReferenceEnd::normal &&
        seconds <= quick_seconds + 3 * least_seconds_) {
      keep(run);
    }
  }

  bool is_sequential() const override { return true; }

 private:
  // Inputs with the same output.
  struct Group {
    std::uint64_t output_hash;
    std::vector<SharedText> inputs;
  };

  // Past its limit, a list gives a place at random to the newcomer.
  template <class Item>
  Item& place_in(std::vector<Item>& items, int limit) {
    return std::ssize(items) < limit ? items.emplace_back() : items[random_.below(limit)];
  }

  void keep(const Run& run) {
    constexpr int max_groups = 64;
    constexpr int max_inputs_of_group = 16;
    const std::uint64_t hash = hash_text(run.actual);
    if (const auto group = std::ranges::find(groups_, hash, &Group::output_hash);
        group != groups_.end()) {
      place_in(group->inputs, max_inputs_of_group) = run.input;
    } else {
      place_in(groups_, max_groups) = {hash, {run.input}};
    }
  }

  std::optional<std::string> new_variation() {
    constexpr int max_tries = 50;
    for (int tries = 0; tries < max_tries && !groups_.empty(); ++tries) {
      const Group& group = groups_[random_.below(static_cast<int>(groups_.size()))];
      std::string input = random_.pick(group.inputs).str();
      for (int edits = random_.between(1, 3); edits > 0; --edits) {
        input = editor_->mutate(input, random_, {.hints = hints_}).value_or(input);
      }
      if (seen_.insert(hash_text(input)).second) {
        return input;
      }
    }
    return std::nullopt;
  }

  std::vector<SharedText> originals_;  // Those that have not run yet, the longest first.
  std::shared_ptr<InputEditor> editor_;
  std::vector<std::int64_t> hints_;
  Random random_;
  std::vector<Group> groups_;
  std::unordered_set<std::uint64_t> seen_;
  double least_seconds_ = 1e9;
};

}  // namespace

std::unique_ptr<CaseSource> variations_of(std::vector<SharedText> originals,
                                          std::shared_ptr<InputEditor> editor,
                                          std::vector<std::int64_t> hints, std::uint64_t seed) {
  return std::make_unique<Variations>(std::move(originals), std::move(editor), std::move(hints),
                                      seed);
}

std::vector<std::int64_t> constants_in(std::string_view source) {
  constexpr std::int64_t least_telling = 5;
  std::set<std::int64_t> constants;
  for (const auto* end = source.begin(); end != source.end();) {
    const auto* const start = std::find_if(end, source.end(), is_digit);
    end = std::find_if_not(start, source.end(), is_digit);
    const std::int64_t number = parse_number<std::int64_t>({start, end}).value_or(0);
    if (number < least_telling) {
      continue;
    }
    constants.insert({number, -number});
    for (const std::int64_t base : {2, 10}) {
      std::int64_t power = 1;
      std::int64_t exponent = 0;
      while (exponent < number && !__builtin_mul_overflow(power, base, &power)) {
        ++exponent;
      }
      if (exponent == number) {
        constants.insert({power, -power});
      }
    }
  }
  return {constants.begin(), constants.end()};
}

}  // namespace refute
