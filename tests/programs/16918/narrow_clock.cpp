#include <iostream>
#include <vector>

using Row = std::vector<signed char>;

int main() {
  int rows, cols, seconds;
  std::cin >> rows >> cols >> seconds;
  std::vector<Row> timer(rows, Row(cols));
  for (Row& row : timer) {
    for (auto& cell : row) {
      char input;
      std::cin >> input;
      cell = input == '.' ? 0 : 3;
    }
  }

  for (int now = 1; now <= seconds; ++now) {
    std::vector<Row> after = timer;
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < cols; ++x) {
        if (timer[y][x] == 0 && now % 2 == 0) {
          after[y][x] = now + 3;
        }
        if (timer[y][x] == now) {
          after[y][x] = 0;
          if (y != 0)
            after[y - 1][x] = 0;
          if (x != 0)
            after[y][x - 1] = 0;
          if (y != rows - 1)
            after[y + 1][x] = 0;
          if (x != cols - 1)
            after[y][x + 1] = 0;
        }
      }
    }
    timer.swap(after);
  }

  for (const Row& row : timer) {
    for (auto cell : row) {
      std::cout << (cell == 0 ? '.' : 'O');
    }
    std::cout << std::endl;
  }
  return 0;
}
