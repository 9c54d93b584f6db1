#include "harness/search/shrinker.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <unordered_set>

#include "core/edits.h"
#include "core/mutate.h"

namespace refute {
namespace {

// Each symbol as its place in the alphabet, and how many are not the simplest.
template <class Symbols>
std::pair<std::ptrdiff_t, std::string> ranks(const Symbols& symbols, std::string_view alphabet) {
  std::string places;
  for (const char symbol : symbols) {
    places += static_cast<char>(alphabet.find(symbol));
  }
  return {std::ssize(places) - std::ranges::count(places, 0), places};
}

// The powers of two up to `count`, the largest first.
std::vector<int> halvings(int count) {
  std::vector<int> sizes;
  for (unsigned size = std::bit_floor(static_cast<unsigned>(std::max(count, 0))); size > 0;
       size /= 2) {
    sizes.push_back(static_cast<int>(size));
  }
  return sizes;
}

class Shrinker {
 public:
  Shrinker(const Model& model, const ShrinkJob& job)
      : model_(model), schema_(model.schema), job_(job), best_(model.to_parts(job.input)) {}

  std::string run() {
    do {
      descend();
    } while (search_smaller());
    return model_.print(best_);
  }

 private:
  // A strict order with no infinite descent, so shrinking ends.
  bool is_simpler(const Parts& parts) const {
    const auto outline = [](const Parts& of) {
      return std::tuple(size_of(of), of.sequence.size(), of.integers, of.board.rows());
    };
    const auto content = [&](const Parts& of) {
      const Point point = of.point.value_or(Point{});
      return std::tuple(ranks(of.board, schema_.cells),
                        ranks(of.sequence, schema_.sequence_symbols), point.row, point.column);
    };
    return outline(parts) != outline(best_) ? outline(parts) < outline(best_)
                                            : content(parts) < content(best_);
  }

  bool attempt(std::optional<Parts> edited) {
    if (!edited || job_.should_stop()) {
      return false;
    }
    edited = model_.repair(std::move(*edited));
    if (!edited || !is_simpler(*edited)) {
      return false;
    }
    const std::string input = model_.print(*edited);
    if (!tried_.insert(hash_text(input)).second || !job_.still_fails(input)) {
      return false;
    }
    best_ = std::move(*edited);
    return true;
  }

  void descend() {
    for (Parts before; before != best_ && !job_.should_stop();) {
      before = best_;
      cut_sequence();
      cut_board();
      lower_integers();
      while (attempt(model_.one_turn_later(best_))) {
      }
      // Cell by cell is slow on a large board, so it waits until no cut helps.
      if (size_of(before) == size_of(best_)) {
        simplify_cells();
        simplify_sequence();
        rearrange();
      }
    }
  }

  void cut_board() {
    for (const int count : halvings(std::max(best_.board.rows(), best_.board.columns()) - 1)) {
      if (schema_.square) {
        cut_crosses(count);
      } else {
        cut_bands(Axis::rows, count);
        cut_bands(Axis::columns, count);
      }
    }
  }

  void cut_bands(Axis axis, int count) {
    for (int first = 0; count < extent(best_, axis) && first < extent(best_, axis);) {
      const int start = std::min(first, extent(best_, axis) - count);
      first += attempt(without(best_, axis, start, count)) ? 0 : count;
    }
  }

  // A square board loses a band of rows and a band of columns at once.
  void cut_crosses(int count) {
    const auto room = [&] { return best_.board.rows() - count; };
    for (int row = 0; room() > 0 && row < best_.board.rows(); row += count) {
      for (int column = 0; room() > 0 && column < best_.board.rows();) {
        const Parts fewer_rows = without(best_, Axis::rows, std::min(row, room()), count);
        column += attempt(without(fewer_rows, Axis::columns, std::min(column, room()), count))
                      ? 0
                      : count;
      }
    }
  }

  void cut_sequence() {
    for (const int count : halvings(static_cast<int>(best_.sequence.size()) - 1)) {
      // From the end, where a cut does not disturb what comes before.
      for (auto end = std::ssize(best_.sequence); end >= count; end -= count) {
        Parts edited = best_;
        edited.sequence.erase(end - count, count);
        attempt(std::move(edited));
      }
    }
  }

  void lower_integers() {
    for (std::size_t which = 0; which < best_.integers.size(); ++which) {
      const int lowest = schema_.integers[which].min;
      const auto attempt_value = [&](int value) {
        Parts edited = best_;
        edited.integers[which] = value;
        return attempt(std::move(edited));
      };
      for (int value = lowest; value < std::min(lowest + 12, best_.integers[which]); ++value) {
        attempt_value(value);
      }
      // Taking off powers of two keeps the low bits, which is what a periodic game depends on.
      for (const int step : halvings(best_.integers[which] - lowest)) {
        while (best_.integers[which] - step >= lowest &&
               attempt_value(best_.integers[which] - step)) {
        }
      }
    }
  }

  void simplify_cells() {
    for (const int count : halvings(best_.board.area())) {
      const std::string_view choices = count == 1 ? schema_.cells : schema_.cells.substr(0, 1);
      for (int first = 0; first < best_.board.area() && !job_.should_stop(); first += count) {
        const int last = std::min(first + count, best_.board.area());
        for (const char simple : choices) {
          if (std::all_of(best_.board.begin() + first, best_.board.begin() + last,
                          [&](char cell) { return cell == simple; })) {
            break;
          }
          Parts edited = best_;
          std::fill(edited.board.begin() + first, edited.board.begin() + last, simple);
          attempt(std::move(edited));
        }
      }
    }
  }

  void simplify_sequence() {
    for (std::size_t at = 0; at < best_.sequence.size(); ++at) {
      for (const char simple : schema_.sequence_symbols) {
        Parts edited = best_;
        edited.sequence[at] = simple;
        attempt(std::move(edited));
      }
    }
  }

  void rearrange() {
    attempt(transposed(best_));
    attempt(mirrored(best_, Axis::rows));
    attempt(mirrored(best_, Axis::columns));
    for (const char one : schema_.cells) {
      for (const char other : schema_.cells) {
        attempt(with_cells_swapped(best_, one, other));
      }
    }
  }

  // A simulation traps deletion: any cut changes all that follows. But small failing cases are
  // usually not rare, so they can be looked for directly.
  bool search_smaller() {
    constexpr int large_size = 100;
    const int budget = size_of(best_) > large_size ? job_.search_budget / 50 : job_.search_budget;
    const std::size_t enough_tried = tried_.size() + budget;
    // A tiny space runs out of new cases, so draws are counted too.
    const int draws = std::min(4 * budget, 40 << std::min(size_of(best_), 20));
    for (int draw = 0; draw < draws && tried_.size() < enough_tried && !job_.should_stop();
         ++draw) {
      if (attempt(draw % 2 == 0 ? fresh_smaller_case() : smaller_neighbour())) {
        return true;
      }
    }
    return false;
  }

  Parts fresh_smaller_case() {
    constexpr int longest_side = 8;
    const int size = size_of(best_);
    const int length = best_.sequence.empty() ? 0 : random_.between(1, std::min(size - 1, 4));
    int rows = random_.between(1, std::min(size - length, longest_side));
    int columns = std::min((size - length) / rows, longest_side);
    if (schema_.square) {
      rows = columns =
          std::clamp(best_.board.rows() - random_.pick(std::array{0, 1, 1, 1, 2}), 1, longest_side);
    } else if (random_.one_in(2)) {
      columns = random_.between(1, columns);
    }
    return redraw(schema_,
                  {Board(rows, columns), best_.point, std::string(length, ' '), best_.integers},
                  random_);
  }

  Parts smaller_neighbour() {
    Parts parts = without_any_line(schema_, best_, random_);
    for (int edits = random_.between(1, 3); edits > 0 && size_of(parts) <= size_of(best_);
         --edits) {
      parts = mutate(schema_, std::move(parts), random_);
    }
    return parts;
  }

  const Model& model_;
  const Schema& schema_;
  const ShrinkJob& job_;
  Parts best_;
  std::unordered_set<std::uint64_t> tried_;
  Random random_{0};
};

}  // namespace

int size_of(const Parts& parts) {
  return parts.board.area() + static_cast<int>(parts.sequence.size());
}

std::string shrink_parts(const Model& model, const ShrinkJob& job) {
  return Shrinker(model, job).run();
}

}  // namespace refute
