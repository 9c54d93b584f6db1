#include "format/claims/claims.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <functional>

#include "input/shrinker.h"

namespace refute::format::claim {
namespace {

// Samples cannot show every pair from a larger alphabet, so its letters and digits are pooled.
constexpr std::size_t most_paired_symbols = 10;

std::uint8_t code(char symbol) {
  return static_cast<std::uint8_t>(symbol);
}

std::string pooled(std::string_view text) {
  std::string classes(text);
  for (char& symbol : classes) {
    if (std::isalpha(code(symbol)) != 0 || code(symbol) > 127) {
      symbol = std::isupper(code(symbol)) != 0 ? 'A' : 'a';
    } else if (symbol >= '1' && symbol <= '9') {
      symbol = '1';
    }
  }
  return classes;
}

bool is_well_nested(std::string_view text) {
  constexpr std::string_view opening = "([{<";
  constexpr std::string_view closing = ")]}>";
  std::string expected;
  for (const char symbol : text) {
    if (const auto kind = opening.find(symbol); kind != std::string_view::npos) {
      expected += closing[kind];
    } else if (expected.ends_with(symbol)) {
      expected.pop_back();
    } else if (closing.find(symbol) != std::string_view::npos) {
      return false;
    }
  }
  return expected.empty();
}

void claim_balance(Claims& claims, Key key, std::string_view text, char up, char down) {
  const auto step = [&](char symbol) { return (symbol == up ? 1 : 0) - (symbol == down ? 1 : 0); };
  for (const int credit : {0, 1}) {
    int depth = credit;
    claims.claim_all(key / "never short" / credit, text.size(),
                     [&](std::size_t i) { return (depth += step(text[i])) >= 0; });
    claims.claim(key / "not short in the end" / credit, [&] {
      return std::count(text.begin(), text.end(), up) + credit >=
             std::count(text.begin(), text.end(), down);
    });
  }
  int depth = 0;
  claims.claim_all(key / "only after", text.size(), [&](std::size_t i) {
    depth += text[i] == up ? 1 : 0;
    return text[i] != down || depth > 0;
  });
  int left = 0;
  claims.claim_all(key / "never all gone", text.size(),
                   [&](std::size_t i) { return (left += step(text[i])) > 0; });
}

// Numbers the regions of open cells from 1. Closed cells get 0.
Grid<int> label_regions(const Board& board, const std::function<bool(char)>& is_open) {
  Grid<int> regions(board.rows(), board.columns());
  int count = 0;
  board.for_each_point([&](Point start) {
    if (regions[start] != 0 || !is_open(board[start])) {
      return;
    }
    regions[start] = ++count;
    for (std::vector<Point> stack{start}; !stack.empty();) {
      const Point at = stack.back();
      stack.pop_back();
      for (const Point step : side_steps) {
        if (board.contains(at + step) && regions[at + step] == 0 && is_open(board[at + step])) {
          regions[at + step] = count;
          stack.push_back(at + step);
        }
      }
    }
  });
  return regions;
}

int count_regions(const Board& board, const std::function<bool(char)>& is_open) {
  const Grid<int> regions = label_regions(board, is_open);
  return *std::max_element(regions.begin(), regions.end());
}

// Whether every `a` and every `b` are in one region between the walls.
bool are_joined(const Board& board, char wall, char a, char b) {
  const Grid<int> regions = label_regions(board, [&](char cell) { return cell != wall; });
  int region = 0;
  return for_all(board.area(), [&](int position) {
    const Point at = board.point_at(position);
    const bool marked = board[at] == a || board[at] == b;
    region = marked && region == 0 ? regions[at] : region;
    return !marked || regions[at] == region;
  });
}

void claim_regions(Claims& claims, Key key, const Board& board, char symbol,
                   std::string_view alphabet) {
  const auto is_it = [&](char cell) { return cell == symbol; };
  claims.range(key / "regions", count_regions(board, is_it));
  claims.claim(key / "cuts nothing off",
               [&] { return count_regions(board, std::not_fn(is_it)) <= 1; });
  claims.claim(key / "corners joined", [&] {
    const Grid<int> regions = label_regions(board, std::not_fn(is_it));
    return *regions.begin() != 0 && *regions.begin() == *(regions.end() - 1);
  });
  for (const char a : alphabet) {
    for (const char b : alphabet.substr(alphabet.find(a))) {
      claims.claim(key / "joined" / code(a) / code(b),
                   [&] { return are_joined(board, symbol, a, b); });
    }
  }
}

}  // namespace

std::string alphabet_of(std::string_view text) {
  std::array<bool, 256> is_seen{};
  std::string alphabet;
  std::ranges::copy_if(text, std::back_inserter(alphabet),
                       [&](char symbol) { return !std::exchange(is_seen[code(symbol)], true); });
  std::ranges::sort(alphabet, is_simpler_symbol);
  return alphabet;
}

void claim_counts(Claims& claims, Key key, std::string_view text, std::string_view alphabet,
                  const Scalars& scalars) {
  std::array<std::size_t, 256> counts{};
  for (const char symbol : text) {
    if (counts[code(symbol)]++ == 0) {
      claims.never(key / "has" / code(symbol));
    }
  }
  for (const char symbol : alphabet) {
    const Key of = key / "count" / code(symbol);
    const std::size_t count = counts[code(symbol)];
    claims.constant(of, count);
    claims.order(of / "one", count, 1);
    claims.order(of / "two", count, 2);
    claims.claim(of / "not all", [&] { return count < text.size(); });
    claims.claim(of / "even", [&] { return count % 2 == 0; });
    claims.order(of, count, scalars);
  }
}

void claim_syntax(Claims& claims, Key key, std::string_view text, std::string_view alphabet) {
  if (text.empty()) {
    return;
  }
  const bool pool = alphabet.size() > most_paired_symbols;
  const std::string word = pool ? pooled(text) : std::string(text);
  const std::string symbols = pool ? alphabet_of(pooled(alphabet)) : std::string(alphabet);
  claims.never(key / "starts with" / code(word.front()));
  claims.never(key / "ends with" / code(word.back()));
  claims.claim(key / "nested", [&] { return is_well_nested(word); });
  for (const char a : symbols) {
    for (const char b : symbols) {
      const Key pair = key / code(a) / code(b);
      claims.claim(pair / "never adjacent", [&] {
        return word.find(std::string{a, b}) == std::string::npos;
      });
      if (a != b && symbols.size() <= most_paired_symbols) {
        claim_balance(claims, pair, word, a, b);
      }
    }
  }
}

void claim_spelling(Claims& claims, Key key, std::string_view text, std::string_view source) {
  claims.claim(key / "same letters", [&] {
    return text.find_first_not_of(alphabet_of(source)) == std::string_view::npos;
  });
  claims.claim(key / "enough letters", [&] {
    std::array<int, 256> left{};
    std::for_each(source.begin(), source.end(), [&](char symbol) { ++left[code(symbol)]; });
    return for_all(text.size(), [&](std::size_t i) { return left[code(text[i])]-- > 0; });
  });
  claims.claim(key / "subsequence", [&] {
    std::size_t next = 0;
    return for_all(text.size(), [&](std::size_t i) {
      next = source.find(text[i], next) + 1;
      return next > 0;
    });
  });
  claims.claim(key / "substring", [&] { return source.find(text) != std::string_view::npos; });
}

void claim_board(Claims& claims, Key key, const Board& board, std::string_view alphabet) {
  const int bottom = board.rows() - 1;
  const int right = board.columns() - 1;
  board.for_each_point([&](Point at) {
    // Each side and each corner may have symbols of its own.
    const std::array sides{at.row == 0, at.column == 0, at.row == bottom, at.column == right};
    for (std::size_t side = 0; side < sides.size(); ++side) {
      if (sides[side]) {
        claims.never(key / "side" / side / code(board[at]));
      }
      if (sides[side] && sides[(side + 1) % 4] && alphabet.size() <= most_paired_symbols) {
        claims.never(key / "corner" / side / code(board[at]));
      }
    }
  });
  if (alphabet.size() > most_paired_symbols) {
    return;
  }
  for (const char symbol : alphabet) {
    claim_regions(claims, key / code(symbol), board, symbol, alphabet);
    for (const char other : alphabet) {
      for (const Point step : {Point{0, 1}, Point{1, 0}}) {
        claims.claim_all(
            key / "apart" / code(symbol) / code(other) / step.row, board.area(), [&](int position) {
              const Point at = board.point_at(position);
              return board[at] != symbol || !board.contains(at + step) || board[at + step] != other;
            });
      }
    }
  }
}

void claim_matrix(Claims& claims, Key key, const Grid<Value>& matrix) {
  const int side = std::min(matrix.rows(), matrix.columns());
  const auto cell = [&](int position) { return matrix[{position / side, position % side}]; };
  const auto mirror = [&](int position) { return matrix[{position % side, position / side}]; };
  claims.order(key / "symmetric", side * side, cell, mirror);
  claims.claim_all(key / "one way", side * side,
                   [&](int at) { return at % (side + 1) == 0 || cell(at) != mirror(at); });
  claims.claim_all(key / "diagonal apart", side * side,
                   [&](int at) { return at % (side + 1) == 0 || cell(at) != cell(0); });
  for (int i = 0; i < side; ++i) {
    claims.constant(key / "diagonal", matrix[{i, i}]);
  }
  // Larger matrices are checked on their top left corner.
  const int few = std::min(side, 30);
  claims.claim_all(key / "triangle inequality", few * few * few, [&](int at) {
    const int via = at / few / few;
    const Point pair{at / few % few, at % few};
    return matrix[pair] <= matrix[{pair.row, via}] + matrix[{via, pair.column}];
  });
  for (int column = 0; column < matrix.columns(); ++column) {
    std::vector<Value> cells(matrix.rows());
    for (int row = 0; row < matrix.rows(); ++row) {
      cells[row] = matrix[{row, column}];
    }
    claim_sequence(claims, key / "down", cells);
  }
}

}  // namespace refute::format::claim
