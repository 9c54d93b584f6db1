// loop_generator PROBLEM SEED: the generator that a contestant would write for a shell loop. Its
// cases are about the size of the `small` profile's.

#include <cstdio>
#include <cstdlib>

namespace {

int between(int low, int high) {
  // NOLINTNEXTLINE(misc-predictable-rand): it is what a contestant calls, and the quickest to seed.
  return low + std::rand() % (high - low + 1);
}

void print_arduino() {
  const int rows = between(1, 6);
  const int columns = between(1, 6);
  int row = between(0, rows - 1);
  int column = between(0, columns - 1);
  std::printf("%d %d\n", rows, columns);
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < columns; ++c) {
      std::putchar(r == row && c == column ? 'I' : "R...."[between(0, 4)]);
    }
    std::putchar('\n');
  }
  for (int moves = between(1, 6); moves > 0; --moves) {
    const int down = between(row > 0 ? -1 : 0, row + 1 < rows ? 1 : 0);
    const int right = between(column > 0 ? -1 : 0, column + 1 < columns ? 1 : 0);
    row += down;
    column += right;
    std::putchar('5' - 3 * down + right);
  }
  std::putchar('\n');
}

void print_bomberman() {
  const int rows = between(1, 6);
  const int columns = between(1, 6);
  std::printf("%d %d %d\n", rows, columns, between(1, 12));
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < columns; ++c) {
      std::putchar("O.."[between(0, 2)]);
    }
    std::putchar('\n');
  }
}

void print_shark() {
  const int size = between(1, 6);
  const int colours = between(1, 5);
  std::printf("%d %d\n", size, colours);
  for (int cell = 1; cell <= size * size; ++cell) {
    std::printf("%d%c", between(-1, colours), cell % size == 0 ? '\n' : ' ');
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    return 2;
  }
  std::srand(std::atoi(argv[2]));
  const int problem = std::atoi(argv[1]);
  if (problem == 8972) {
    print_arduino();
  } else if (problem == 21609) {
    print_shark();
  } else {
    print_bomberman();
  }
}
