#include "format/format.h"

#include <bitset>
#include <set>

namespace refute::format {
namespace {

// Places in the text, in order.
using Places = std::vector<std::size_t>;

class Matcher {
 public:
  Matcher(std::string_view text, const Counts& counts) : text_(text), counts_(counts) {}

  // Where a match can end if it starts at one of these places.
  Places ends(const Pattern& pattern, Places starts) const {
    switch (pattern.kind) {
      case Pattern::Kind::symbol:
        return run_ends(pattern.symbols, Range::only(1), starts);
      case Pattern::Kind::sequence:
        for (const Pattern& part : pattern.parts) {
          starts = ends(part, std::move(starts));
        }
        return starts;
      case Pattern::Kind::choice: {
        std::set<std::size_t> any;
        for (const Pattern& part : pattern.parts) {
          const Places found = ends(part, starts);
          any.insert(found.begin(), found.end());
        }
        return {any.begin(), any.end()};
      }
      default: {
        const Range count{std::max<Wide>(0, counts_(pattern.fewest)), counts_(pattern.most)};
        const Pattern& part = pattern.parts[0];
        return part.kind == Pattern::Kind::symbol ? run_ends(part.symbols, count, starts)
                                                  : group_ends(part, count, std::move(starts));
      }
    }
  }

 private:
  Places run_ends(std::string_view symbols, Range count, const Places& starts) const {
    std::bitset<256> is_allowed;
    for (const unsigned char symbol : symbols) {
      is_allowed.set(symbol);
    }
    Places found;
    std::size_t run_end = 0;
    for (const std::size_t start : starts) {
      run_end = std::max(run_end, start);
      while (run_end < text_.size() && run_end - start < count.high &&
             is_allowed[static_cast<unsigned char>(text_[run_end])]) {
        ++run_end;
      }
      const Wide first = std::max<Wide>(start + count.low, found.empty() ? 0 : found.back() + 1);
      for (Wide end = first; end <= std::min<Wide>(run_end, start + count.high); ++end) {
        found.push_back(static_cast<std::size_t>(end));
      }
    }
    return found;
  }

  Places group_ends(const Pattern& group, Range count, Places reached) const {
    std::set<std::size_t> found;
    // Only a group that can be empty repeats more often than the text is long.
    count.low = std::min<Wide>(count.low, text_.size() + 1);
    for (Wide repeats = 0; repeats <= count.high && !reached.empty(); ++repeats) {
      if (repeats >= count.low) {
        std::erase_if(reached, [&](std::size_t place) { return !found.insert(place).second; });
      }
      reached = ends(group, std::move(reached));
    }
    return {found.begin(), found.end()};
  }

  std::string_view text_;
  const Counts& counts_;
};

}  // namespace

bool matches(const Pattern& pattern, std::string_view text, const Counts& counts) {
  const Places ends = Matcher(text, counts).ends(pattern, {0});
  return !ends.empty() && ends.back() == text.size();
}

std::string symbols_of(const Pattern& pattern) {
  std::string symbols = pattern.symbols;
  for (const Pattern& part : pattern.parts) {
    for (const char symbol : symbols_of(part)) {
      symbols.append(symbols.find(symbol) == std::string::npos ? 1 : 0, symbol);
    }
  }
  return symbols;
}

}  // namespace refute::format
