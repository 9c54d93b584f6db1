#include "format/make/listing.h"

#include <utility>

#include "base/interrupt.h"
#include "format/make/builder.h"
#include "format/make/styles.h"

namespace refute::format {
namespace {

constexpr std::size_t max_tiny_values = 200;
// A C++ program and its reference get through about this many in the default time.
constexpr int max_listed = 2'000'000;

// The values in the order 0, 1, -1, 2, -2, as far as the range has them.
Wide nth_simplest(Range range, Wide rank) {
  const Wide center = range.simplest();
  const Wide both_ways = std::min(center - range.low, range.high - center);
  if (rank <= 2 * both_ways) {
    return center + (rank % 2 == 1 ? rank / 2 + 1 : -rank / 2);
  }
  return range.high - center > both_ways ? center + rank - both_ways : center - rank + both_ways;
}

// Follows one path through the choices, and multiplies their numbers of answers. As Knuth showed,
// that estimates the number of paths.
class SamplingChoices : public Choices {
 public:
  SamplingChoices(Random& random, bool takes_highest)
      : random_(random), takes_highest_(takes_highest) {}

  Wide number(int /*variable*/, Range range) override {
    paths_ = times(paths_, range.width() + 1);
    return takes_highest_ ? range.high : draw_within(range, random_);
  }

  Wide paths() const { return paths_; }

 private:
  Random& random_;
  bool takes_highest_;
  Wide paths_ = 1;
};

// The builder takes later spans to be as long as the current one, and so may lose some inputs.
bool has_total_over_ragged_rows(const Format& format) {
  return std::ranges::any_of(format.totals, [&](const Total& total) {
    const int home = format.variables[total.variable].scope;
    bool is_ragged = false;
    for (int scope = total.scope; scope != home; scope = format.scopes[scope].parent) {
      format.scopes[scope].length.for_each_variable(
          [&](int size) { is_ragged |= !format.encloses(format.variables[size].scope, home); });
      is_ragged |= format.scopes[scope].is_optional && format.scopes[scope].parent != home;
    }
    return is_ragged;
  });
}

}  // namespace

class CountingChoices : public Choices {
 public:
  // By sum, it starts again with a higher sum of digits each time that it has come round.
  explicit CountingChoices(bool goes_by_sum)
      : goes_by_sum_(goes_by_sum), max_sum_(goes_by_sum ? 0 : 10 * max_listed) {}

  // A full listing reaches the nearest legal value anyway.
  bool takes_nearest() const override { return goes_by_sum_; }

  Wide number(int /*variable*/, Range range) override {
    return nth_simplest(range, next_digit(range.width()));
  }

  // Moves on like an odometer. False once every input has been listed.
  bool advance() {
    digits_.resize(used_);
    used_ = 0;
    sum_ = 0;
    while (!digits_.empty() && digits_.back().value == digits_.back().highest) {
      digits_.pop_back();
    }
    if (!digits_.empty()) {
      ++digits_.back().value;
      return true;
    }
    ++max_sum_;
    return std::exchange(was_cut_short_, false);
  }

 private:
  struct Digit {
    int value;
    int highest;
  };

  int next_digit(Wide highest) {
    was_cut_short_ = was_cut_short_ || highest > max_sum_ - sum_;
    if (used_ == digits_.size()) {
      digits_.push_back({0, static_cast<int>(std::min<Wide>(highest, max_sum_ - sum_))});
    }
    sum_ += digits_[used_].value;
    return digits_[used_++].value;
  }

  bool goes_by_sum_;
  int max_sum_;
  std::vector<Digit> digits_;
  std::size_t used_ = 0;
  int sum_ = 0;
  bool was_cut_short_ = false;
};

std::vector<std::string> tiniest_inputs(const Format& format) {
  constexpr std::size_t max_inputs = 500;
  // A failed try counts as this many bytes too.
  constexpr std::size_t cost_of_try = 20;
  std::vector<std::string> inputs;
  std::unordered_set<std::string> seen;
  CountingChoices choices(true);
  for (std::size_t effort = 0; effort < 100'000 && inputs.size() < max_inputs;
       effort += cost_of_try) {
    if (Built built = build(format.as_in(1), choices, max_tiny_values); built.legal) {
      effort += built.legal->text.size();
      if (seen.insert(built.legal->text).second) {
        inputs.push_back(std::move(built.legal->text));
      }
    }
    if (!choices.advance()) {
      break;
    }
  }
  return inputs;
}

std::optional<std::uint64_t> listable_count(const Format& format) {
  constexpr int samples = 32;
  Random random(0);
  Wide paths = 0;
  for (int sample = 0; sample < samples; ++sample) {
    SamplingChoices choices(random, sample == 0);
    if (build(format, choices, max_tiny_values).is_too_large) {
      return std::nullopt;
    }
    paths = plus(paths, choices.paths());
    if (paths / samples > max_listed) {
      return std::nullopt;
    }
  }
  return has_total_over_ragged_rows(format)
             ? std::nullopt
             : std::optional(static_cast<std::uint64_t>(paths / samples));
}

Listing::Listing(const Format& format)
    : format_(format), choices_(std::make_unique<CountingChoices>(false)) {}

Listing::~Listing() = default;

std::optional<std::string> Listing::at(std::uint64_t index) {
  const std::scoped_lock lock(mutex_);
  while (index >= inputs_.size() && !has_ended_) {
    throw_if_interrupted();
    Built built = build(format_, *choices_, max_tiny_values);
    // Sorting rows can turn several paths into the same input.
    if (built.legal && !seen_.contains(built.legal->text)) {
      seen_.insert(inputs_.emplace_back(std::move(built.legal->text)));
    }
    is_complete_ = !choices_->advance() && !built.is_too_large;
    // It gives up where nearly all paths are dead ends, so that no input takes long to come.
    has_ended_ = is_complete_ || built.is_too_large ||
                 inputs_.size() > std::size_t{2} * max_listed ||
                 ++builds_ > 50'000 + 20 * inputs_.size();
  }
  return index < inputs_.size() ? std::optional(inputs_[index]) : std::nullopt;
}

bool Listing::is_complete() {
  const std::scoped_lock lock(mutex_);
  return is_complete_;
}

}  // namespace refute::format
