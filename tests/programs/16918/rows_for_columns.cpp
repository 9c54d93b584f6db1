#include <cstdio>
#include <vector>
using namespace std;

struct Bomb {
  int r, c;
};

int R, C, N;
char field[210][210];
vector<Bomb> bombs;

bool inRange(int r, int c) {
  return r >= 0 && r < R && c >= 0 && c < R;
}

void clearCell(int r, int c) {
  if (inRange(r, c))
    field[r][c] = '.';
}

int main() {
  scanf("%d %d %d", &R, &C, &N);
  for (int r = 0; r < R; r++)
    scanf("%s", field[r]);
  int sec = 1;
  while (sec < N) {
    sec++;
    if (sec & 1) {
      for (Bomb b : bombs) {
        field[b.r][b.c] = '.';
        clearCell(b.r - 1, b.c);
        clearCell(b.r + 1, b.c);
        clearCell(b.r, b.c - 1);
        clearCell(b.r, b.c + 1);
      }
      bombs.clear();
    } else {
      for (int r = 0; r < R; r++) {
        for (int c = 0; c < C; c++) {
          if (field[r][c] == '.')
            field[r][c] = 'O';
          else
            bombs.push_back({r, c});
        }
      }
    }
  }
  for (int r = 0; r < R; r++)
    printf("%s\n", field[r]);
}
