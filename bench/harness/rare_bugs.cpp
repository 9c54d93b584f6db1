// Bomberman 2, solved correctly but for the one rare bug that -DBUG=NUMBER selects.

#include <cstdio>
#include <cstring>

#ifndef BUG
#define BUG 0
#endif

namespace {

int rows = 0;
int columns = 0;
int seconds = 0;
char board[202][204];

// Leaves a full board, less the blasts of the present bombs.
void explode() {
  static char next[202][204];
  for (int r = 1; r <= rows; ++r) {
    for (int c = 1; c <= columns; ++c) {
      const bool hit = board[r][c] == 'O' || board[r - 1][c] == 'O' || board[r + 1][c] == 'O' ||
                       board[r][c - 1] == 'O' || board[r][c + 1] == 'O';
      next[r][c] = hit ? '.' : 'O';
    }
  }
  for (int r = 1; r <= rows; ++r) {
    std::memcpy(&board[r][1], &next[r][1], columns);
  }
}

bool hits_bug() {
  switch (BUG) {
    case 1:
      return columns == 77;
    case 2:
      return seconds == 123456789;
    case 3:
      return rows == 137 && columns == 59 && seconds == 424243;
    default:
      return false;
  }
}

}  // namespace

int main() {
  std::scanf("%d %d %d", &rows, &columns, &seconds);
  for (int r = 1; r <= rows; ++r) {
    std::scanf("%200s", &board[r][1]);
  }
  if (seconds % 2 == 0) {
    for (int r = 1; r <= rows; ++r) {
      std::memset(&board[r][1], 'O', columns);
    }
  } else if (seconds > 1) {
    explode();
    if (seconds % 4 == 1) {
      explode();
    }
  }
  if (hits_bug()) {
    board[1][1] = board[1][1] == 'O' ? '.' : 'O';
  }
  for (int r = 1; r <= rows; ++r) {
    std::puts(&board[r][1]);
  }
}
