// A best-first search for a layout. It adds one block at a time, and may open one loop on the way.

#include <limits>
#include <map>
#include <tuple>

#include "format/draft/blocks.h"
#include "format/draft/costs.h"
#include "format/draft/sketch.h"

namespace refute::format {
namespace {

constexpr std::size_t max_blocks = 14;
// Counted in lines and words that are read, so that the result does not depend on the machine.
constexpr std::int64_t base_effort = 1'500'000;
constexpr std::int64_t effort_per_word = 10;
constexpr std::int64_t effort_per_cursor = 20;
// Many sketches reach the same lines, and only the cheapest few are worth going on with.
constexpr int max_visits = 4;
constexpr std::size_t max_sentinel_symbols = 3;

bool looks_like_sentinel(const SampleLine& line) {
  return !line.words.empty() && std::ranges::all_of(line.words, [](std::string_view word) {
    return word == "0" || word == "-1" || word == "0.0" || word == "END" || word == "end" ||
           (word.size() <= max_sentinel_symbols &&
            word.find_first_not_of("#*.$") == std::string_view::npos);
  });
}

bool has_read_all(const Cursor& cursor) {
  return cursor.next >= cursor.lines->size();
}

// A number that stands alone above other lines nearly always counts something, if only symbols.
bool has_idle_first_number(const Sketch& sketch, const SampleLines& lines) {
  if (lines.size() < 2 || lines[0].words.size() != 1 || is_used_as_size(sketch, 0)) {
    return false;
  }
  const std::optional<std::int64_t> number = plain_integer(lines[0].words[0]);
  return number && *number != std::ssize(lines[1].text);
}

class SketchSearch {
 public:
  explicit SketchSearch(std::span<const SampleLines> samples) : samples_(samples) {
    for (const SampleLines& lines : samples) {
      for (const SampleLine& line : lines) {
        words_ += std::ssize(line.words) + 1;
      }
    }
  }

  std::optional<Sketch> run() {
    PartialSketch start;
    for (const SampleLines& lines : samples_) {
      start.cursors.push_back({&lines});
    }
    push(std::move(start));
    while (!queue_.empty() && queue_.begin()->first < best_cost_ &&
           effort_ < base_effort + effort_per_word * words_) {
      const PartialSketch partial = std::move(queue_.extract(queue_.begin()).mapped());
      try_as_whole(partial);
      if (partial.sketch.blocks.size() < max_blocks && ++visits_[place_of(partial)] <= max_visits) {
        offer_loops(partial);
        for (PartialSketch& next : with_next_block(partial, effort_)) {
          push(std::move(next));
        }
      }
    }
    return best_;
  }

 private:
  // The loop, the line in the first sample at hand, and the number of lines read in all.
  using Place = std::tuple<Sketch::Loop, std::size_t, std::size_t, std::size_t>;

  static Place place_of(const PartialSketch& partial) {
    std::size_t lines_read = 0;
    for (const Cursor& cursor : partial.cursors) {
      lines_read += cursor.next;
    }
    return {partial.sketch.loop, partial.sketch.loop_start, partial.cursors[0].next, lines_read};
  }

  void push(PartialSketch partial) {
    effort_ += effort_per_cursor * std::ssize(partial.cursors);
    const int cost = partial.cost;
    queue_.emplace(cost, std::move(partial));
  }

  void try_as_whole(const PartialSketch& partial) {
    const Sketch& sketch = partial.sketch;
    if (sketch.blocks.size() == sketch.loop_start ||
        (sketch.loop == Sketch::Loop::no && !std::ranges::all_of(partial.cursors, has_read_all))) {
      return;
    }
    effort_ += words_ / 2;
    const std::optional<Findings> findings = read_samples(sketch, samples_);
    if (!findings) {
      return;
    }
    const double cost = partial.cost + cost_of_findings(*findings) +
                        (has_idle_first_number(sketch, samples_[0]) ? costs::idle_first_number : 0);
    if (cost < best_cost_) {
      best_cost_ = cost;
      best_ = sketch;
    }
  }

  bool end_with_sentinel() const {
    const SampleLine& last = samples_[0].back();
    return (looks_like_sentinel(last) || samples_.size() >= many_samples) &&
           std::ranges::all_of(samples_, [&](const SampleLines& lines) {
             return lines.back().words == last.words;
           });
  }

  void offer_loops(const PartialSketch& partial) {
    if (partial.sketch.loop != Sketch::Loop::no) {
      return;
    }
    const std::vector<int>& scalars = partial.scalars;
    for (int index = 0; index < std::ssize(scalars); ++index) {
      offer_loop(partial, Sketch::Loop::counted, {scalars[index]},
                 scalars.size() == 1 ? costs::counted_loop : costs::late_counted_loop + index);
    }
    if (end_with_sentinel()) {
      offer_loop(partial, Sketch::Loop::until_sentinel, {},
                 scalars.empty() ? costs::sentinel_loop : costs::late_sentinel_loop);
    }
    offer_loop(partial, Sketch::Loop::until_end, {},
               scalars.empty() ? costs::endless_loop : costs::late_endless_loop);
  }

  void offer_loop(PartialSketch partial, Sketch::Loop loop, const Size& count, int cost) {
    partial.sketch.loop = loop;
    partial.sketch.loop_start = partial.sketch.blocks.size();
    partial.sketch.loop_count = count;
    partial.cost += cost;
    std::erase_if(partial.cursors, has_read_all);
    const auto has_count = [&](const Cursor& cursor) {
      return Range{1, std::ssize(*cursor.lines)}.contains(cursor.value_of(count).value_or(0));
    };
    if (!partial.cursors.empty() && std::ranges::all_of(partial.cursors, has_count)) {
      push(std::move(partial));
    }
  }

  std::span<const SampleLines> samples_;
  std::int64_t words_ = 0;
  std::multimap<int, PartialSketch> queue_;  // By cost, and of equals the oldest first.
  std::map<Place, int> visits_;
  std::int64_t effort_ = 0;
  std::optional<Sketch> best_;
  double best_cost_ = std::numeric_limits<double>::infinity();
};

}  // namespace

std::optional<Sketch> find_sketch(std::span<const SampleLines> samples) {
  // The search has a fixed budget, so it gets a spread of the samples. One that its result does not
  // read joins them.
  constexpr std::size_t max_probes = 24;
  constexpr std::size_t max_probe_lines = 3000;
  constexpr int max_searches = 4;
  std::vector<SampleLines> probes;
  for (std::size_t index = 0; index < samples.size(); index += samples.size() / max_probes + 1) {
    if (probes.size() < many_samples || samples[index].size() <= max_probe_lines) {
      probes.push_back(samples[index]);
    }
  }
  for (int search = 0; search < max_searches; ++search) {
    std::optional<Sketch> sketch = SketchSearch(probes).run();
    if (!sketch || read_samples(*sketch, samples)) {
      return sketch;
    }
    const auto unread = std::ranges::find_if(samples, [&](const SampleLines& lines) {
      return !read_samples(*sketch, {&lines, 1});
    });
    probes.push_back(unread == samples.end() ? samples.back() : *unread);
  }
  return std::nullopt;
}

}  // namespace refute::format
