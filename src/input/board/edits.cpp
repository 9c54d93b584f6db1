#include "input/board/edits.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace refute {
namespace {

int& along(Point& point, Axis axis) {
  return axis == Axis::rows ? point.row : point.column;
}

std::vector<int> first_indices(int count) {
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

bool has_sequence(const Schema& schema) {
  return !schema.sequence_symbols.empty();
}

Point any_point(const Board& board, Random& random) {
  return board.point_at(random.below(board.area()));
}

Axis any_axis(Random& random) {
  return random.one_in(2) ? Axis::rows : Axis::columns;
}

// Symbols repeated by their weight; some are left out altogether.
std::string weighted(std::string_view alphabet, Random& random) {
  std::string pool(1, random.pick(alphabet));
  const std::size_t used = random.between(std::min<int>(2, alphabet.size()), alphabet.size());
  for (const char symbol : alphabet.substr(0, used)) {
    pool.append(random.below(4), symbol);
  }
  return pool;
}

// Visits a random rectangle of the board.
template <class Visit>
void for_each_in_patch(const Board& board, Random& random, Visit visit) {
  const Point one = any_point(board, random);
  const Point other = any_point(board, random);
  for (int row = std::min(one.row, other.row); row <= std::max(one.row, other.row); ++row) {
    for (int column = std::min(one.column, other.column);
         column <= std::max(one.column, other.column); ++column) {
      visit(Point{row, column});
    }
  }
}

Parts mutate_quantity(const Schema& schema, Parts parts, Random& random,
                      std::span<const std::int64_t> hints) {
  const std::vector<Quantity> quantities = quantities_of(schema, parts);
  const int which = random.below(static_cast<int>(quantities.size()));
  const Quantity& old = quantities[which];
  return with_quantity(schema, std::move(parts), which,
                       mutated_value(old.value, old.bounds, random, hints));
}

void mutate_sequence(const Schema& schema, std::string& sequence, Random& random) {
  const int at = random.below(static_cast<int>(sequence.size()) + 1);
  const int removed = random.below(2);
  const int inserted = removed == 0 ? random.between(1, 3) : random.below(2);
  sequence.replace(at, removed, inserted, random.pick(schema.sequence_symbols));
}

}  // namespace

int extent(const Parts& parts, Axis axis) {
  return axis == Axis::rows ? parts.board.rows() : parts.board.columns();
}

Parts select(Parts parts, Axis axis, const std::vector<int>& kept) {
  Point size{parts.board.rows(), parts.board.columns()};
  along(size, axis) = static_cast<int>(kept.size());
  Board board(size.row, size.column);
  board.for_each_point([&](Point at) {
    Point source = at;
    along(source, axis) = kept[along(at, axis)];
    board[at] = parts.board[source];
  });
  parts.board = std::move(board);
  if (parts.point) {
    int& position = along(*parts.point, axis);
    const auto nearest =
        std::ranges::min_element(kept, {}, [&](int index) { return std::abs(index - position); });
    position = static_cast<int>(nearest - kept.begin());
  }
  return parts;
}

Parts without(const Parts& parts, Axis axis, int first, int count) {
  std::vector<int> kept = first_indices(extent(parts, axis));
  kept.erase(kept.begin() + first, kept.begin() + first + count);
  return select(parts, axis, kept);
}

Parts resized(const Parts& parts, Axis axis, int size) {
  std::vector<int> kept = first_indices(size);
  for (int& index : kept) {
    index %= extent(parts, axis);
  }
  return select(parts, axis, kept);
}

Parts mirrored(const Parts& parts, Axis axis) {
  std::vector<int> kept = first_indices(extent(parts, axis));
  std::ranges::reverse(kept);
  return select(parts, axis, kept);
}

Parts transposed(Parts parts) {
  Board board(parts.board.columns(), parts.board.rows());
  board.for_each_point([&](Point at) { board[at] = parts.board[{at.column, at.row}]; });
  parts.board = std::move(board);
  if (parts.point) {
    std::swap(parts.point->row, parts.point->column);
  }
  return parts;
}

Parts with_cells_swapped(Parts parts, char one, char other) {
  for (char& cell : parts.board) {
    if (cell == one || cell == other) {
      cell = cell == one ? other : one;
    }
  }
  return parts;
}

std::vector<Quantity> quantities_of(const Schema& schema, const Parts& parts) {
  std::vector<Quantity> quantities{{schema.rows, parts.board.rows(), true}};
  if (!schema.square) {
    quantities.push_back({schema.columns, parts.board.columns(), true});
  }
  if (has_sequence(schema)) {
    quantities.push_back({schema.sequence_length, std::ssize(parts.sequence)});
  }
  for (std::size_t which = 0; which < parts.integers.size(); ++which) {
    quantities.push_back({schema.integers[which], parts.integers[which]});
  }
  return quantities;
}

Parts with_quantity(const Schema& schema, Parts parts, std::size_t which, std::int64_t value) {
  const std::size_t sides = schema.square ? 1 : 2;
  if (which < sides) {
    for (const Axis axis : {Axis::rows, Axis::columns}) {
      if (schema.square || which == static_cast<std::size_t>(axis)) {
        parts = resized(parts, axis, static_cast<int>(value));
      }
    }
  } else if (has_sequence(schema) && which == sides) {
    parts.sequence.resize(value, schema.sequence_symbols.front());
  } else {
    parts.integers.at(which - sides - (has_sequence(schema) ? 1 : 0)) = value;
  }
  return parts;
}

Parts without_any_line(const Schema& schema, Parts parts, Random& random) {
  const Axis chosen = any_axis(random);
  for (const Axis axis : {Axis::rows, Axis::columns}) {
    if ((schema.square || axis == chosen) && extent(parts, axis) > 1) {
      parts = without(parts, axis, random.below(extent(parts, axis)), 1);
    }
  }
  return parts;
}

Parts mutate(const Schema& schema, Parts parts, Random& random,
             std::span<const std::int64_t> hints) {
  if (!schema.sequence_symbols.empty() && random.one_in(5)) {
    mutate_sequence(schema, parts.sequence, random);
    return parts;
  }
  if (parts.point && random.one_in(10)) {
    parts.point = any_point(parts.board, random);
    return parts;
  }
  const char cell = random.pick(schema.cells);
  const Point at = any_point(parts.board, random);
  switch (random.below(12)) {
    case 0:
    case 1:
    case 2:
      return mutate_quantity(schema, std::move(parts), random, hints);
    case 3:
      return without_any_line(schema, std::move(parts), random);
    case 4:
      return random.one_in(3) ? transposed(std::move(parts)) : mirrored(parts, any_axis(random));
    case 5:
      return with_cells_swapped(std::move(parts), cell, random.pick(schema.cells));
    case 6: {
      const std::string pool =
          random.one_in(2) ? std::string{cell} : weighted(schema.cells, random);
      for_each_in_patch(parts.board, random,
                        [&](Point in) { parts.board[in] = random.pick(pool); });
      return parts;
    }
    case 7:
      std::swap(parts.board[at], parts.board[any_point(parts.board, random)]);
      return parts;
    default:
      parts.board[at] = cell;
      return parts;
  }
}

Parts cross_over(Parts base, const Parts& donor, Random& random) {
  for_each_in_patch(base.board, random, [&](Point at) {
    base.board[at] = donor.board[{at.row % donor.board.rows(), at.column % donor.board.columns()}];
  });
  if (random.one_in(2)) {
    const int cut =
        random.below(static_cast<int>(std::min(base.sequence.size(), donor.sequence.size())) + 1);
    base.sequence = base.sequence.substr(0, cut) + donor.sequence.substr(cut);
  }
  if (random.one_in(2)) {
    base.integers = donor.integers;
  }
  return base;
}

Parts redraw(const Schema& schema, Parts parts, Random& random) {
  const std::string pool = weighted(schema.cells, random);
  std::ranges::generate(parts.board, [&] { return random.pick(pool); });
  std::ranges::generate(parts.sequence, [&] { return random.pick(schema.sequence_symbols); });
  if (parts.point) {
    parts.point = any_point(parts.board, random);
  }
  for (std::size_t which = 0; which < parts.integers.size(); ++which) {
    const Bounds& bounds = schema.integers[which];
    if (!random.one_in(4)) {
      parts.integers[which] = std::min(bounds.max, bounds.min + random.below(9));
    }
  }
  return parts;
}

}  // namespace refute
