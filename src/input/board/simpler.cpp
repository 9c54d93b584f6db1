#include "input/board/simpler.h"

#include <algorithm>
#include <tuple>

#include "input/board/edits.h"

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

class BoardPasses {
 public:
  BoardPasses(const BoardFormat& format, Shrinker& shrinker)
      : format_(format),
        schema_(format.schema),
        shrinker_(shrinker),
        best_(format.to_parts(shrinker.best())) {}

  void run() {
    do {
      descend();
    } while (search_smaller());
  }

 private:
  bool attempt(std::optional<Parts> edited) {
    if (!edited || shrinker_.stopped()) {
      return false;
    }
    edited = format_.repair(std::move(*edited));
    if (!edited || !shrinker_.attempt(format_.print(*edited))) {
      return false;
    }
    best_ = std::move(*edited);
    return true;
  }

  void descend() {
    for (Parts before; before != best_ && !shrinker_.stopped();) {
      before = best_;
      cut_sequence();
      cut_board();
      lower_integers();
      while (attempt(format_.one_turn_later(best_))) {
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
    try_runs(
        shrinker_, [&] { return extent(best_, axis); }, count,
        [&](int first, int /*count*/) {
          return count < extent(best_, axis) && attempt(without(best_, axis, first, count));
        });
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
    const Length length = [&] { return static_cast<int>(best_.sequence.size()); };
    for (const int size : halvings(length() - 1)) {
      try_runs(shrinker_, length, size, [&](int first, int count) {
        Parts edited = best_;
        edited.sequence.erase(first, count);
        return attempt(std::move(edited));
      });
    }
  }

  void lower_integers() {
    for (std::size_t which = 0; which < best_.integers.size(); ++which) {
      const std::int64_t lowest = schema_.integers[which].min;
      lower_distance([&] { return best_.integers[which] - lowest; },
                     [&](std::uint64_t distance) {
                       Parts edited = best_;
                       edited.integers[which] = lowest + static_cast<std::int64_t>(distance);
                       return attempt(std::move(edited));
                     });
    }
  }

  void simplify_cells() {
    const Length area = [&] { return best_.board.area(); };
    for (const int size : halvings(area())) {
      try_runs(shrinker_, area, size, [&](int first, int count) {
        return std::ranges::any_of(count == 1 ? schema_.cells : schema_.cells.substr(0, 1),
                                   [&](char simple) {
                                     Parts edited = best_;
                                     std::fill_n(edited.board.begin() + first, count, simple);
                                     return edited == best_ || attempt(std::move(edited));
                                   });
      });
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

  // In a simulation any cut changes all that follows, so cutting gets stuck early. Small failing
  // cases are seldom rare, so this looks for them at random.
  bool search_smaller() {
    constexpr int large_size = 100;
    const int budget =
        size_of(best_) > large_size ? shrinker_.random_tries() / 50 : shrinker_.random_tries();
    const std::size_t enough_tried = shrinker_.tries() + budget;
    // A tiny space runs out of new cases, so draws are counted too.
    const int draws = std::min(4 * budget, 40 << std::min(size_of(best_), 20));
    for (int draw = 0; draw < draws && shrinker_.tries() < enough_tried && !shrinker_.stopped();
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

  const BoardFormat& format_;
  const Schema& schema_;
  Shrinker& shrinker_;
  Parts best_;  // The shrinker's best input, taken apart.
  Random random_{0};
};

}  // namespace

int size_of(const Parts& parts) {
  return parts.board.area() + static_cast<int>(parts.sequence.size());
}

bool has_simpler_parts(const Schema& schema, const Parts& one, const Parts& other) {
  const auto outline = [](const Parts& of) {
    return std::tuple(size_of(of), of.sequence.size(), of.integers, of.board.rows());
  };
  const auto content = [&](const Parts& of) {
    const Point point = of.point.value_or(Point{});
    return std::tuple(ranks(of.board, schema.cells), ranks(of.sequence, schema.sequence_symbols),
                      point.row, point.column);
  };
  return outline(one) != outline(other) ? outline(one) < outline(other)
                                        : content(one) < content(other);
}

void offer_simpler_boards(const BoardFormat& format, Shrinker& shrinker) {
  BoardPasses(format, shrinker).run();
}

}  // namespace refute
