#include "engine/slowest/patterns.h"

#include <algorithm>
#include <numeric>

#include "base/stopwatch.h"

namespace refute {
namespace {

class BlockRecords {
 public:
  struct Holder {
    SharedText input;
    bool is_mutant = false;
  };

  void offer(const SharedText& input, const BlockCounts& counts, bool is_mutant) {
    records_.resize(counts.size());
    const auto holder = std::make_shared<Holder>(Holder{input, is_mutant});
    for (std::size_t block = 0; block < counts.size(); ++block) {
      if (counts[block] > records_[block].count) {
        records_[block] = {counts[block], holder};
      }
    }
  }

  // The holder of the highest record first.
  std::vector<std::shared_ptr<Holder>> holders() const {
    std::vector<Record> held;
    std::ranges::copy_if(records_, std::back_inserter(held), &Record::count);
    std::ranges::stable_sort(held, std::greater(), &Record::count);
    std::vector<std::shared_ptr<Holder>> distinct;
    for (const Record& record : held) {
      if (std::ranges::count(distinct, record.holder) == 0) {
        distinct.push_back(record.holder);
      }
    }
    return distinct;
  }

 private:
  struct Record {
    std::uint64_t count = 0;
    std::shared_ptr<Holder> holder;
  };

  std::vector<Record> records_;  // By block.
};

}  // namespace

std::uint64_t total_of(const BlockCounts& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

std::vector<SharedText> evolve_costly_inputs(const Inputs& inputs, Profiler& profiler,
                                             const std::vector<SharedText>& starts, Random& random,
                                             double seconds) {
  constexpr std::size_t max_winners = 4;
  const Stopwatch clock;
  BlockRecords records;
  std::int64_t max_size = 0;
  for (const SharedText& input : starts) {
    if (clock.seconds() < seconds / 2) {
      records.offer(input, profiler.count_blocks(input), false);
      max_size = std::max(max_size, inputs.size_of(input));
    }
  }
  for (auto holders = records.holders(); !holders.empty() && clock.seconds() < seconds;
       holders = records.holders()) {
    std::optional<std::string> mutant =
        (random.one_in(2) ? holders.front() : random.pick(holders))->input.str();
    for (int edits = random.between(1, 3); mutant && edits > 0; --edits) {
      mutant = inputs.editor->mutate(*mutant, random, {});
    }
    // Growing would raise every count, and teach nothing.
    if (mutant && inputs.size_of(*mutant) <= max_size) {
      records.offer(*mutant, profiler.count_blocks(*mutant), true);
    }
  }
  std::vector<SharedText> winners;
  for (const auto& holder : records.holders()) {
    if (holder->is_mutant && winners.size() < max_winners) {
      winners.push_back(holder->input);
    }
  }
  return winners;
}

}  // namespace refute
