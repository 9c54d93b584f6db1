#include <cstdio>
#include <cstring>

int R, C;
char board[105][105];
char moves[105];
int landed[105][105];

int sign(int x) {
  return (x > 0) - (x < 0);
}

int main() {
  scanf("%d %d", &R, &C);
  int pr = 0, pc = 0;
  for (int i = 0; i < R; i++) {
    scanf("%s", board[i]);
    for (int j = 0; j < C; j++)
      if (board[i][j] == 'I') {
        pr = i;
        pc = j;
      }
  }
  scanf("%s", moves);
  for (int t = 0; moves[t]; t++) {
    int key = moves[t] - '1';
    pr += 1 - key / 3;
    pc += key % 3 - 1;
    memset(landed, 0, sizeof(landed));
    for (int i = 0; i < R; i++)
      for (int j = 0; j < C; j++)
        if (board[i][j] == 'R')
          landed[i + sign(pr - i)][j + sign(pc - j)]++;
    if (landed[pr][pc] > 0) {
      printf("kraj %d\n", t + 1);
      return 0;
    }
    for (int i = 0; i < R; i++)
      for (int j = 0; j < C; j++)
        board[i][j] = landed[i][j] == 1 ? 'R' : '.';
    board[pr][pc] = 'I';
  }
  for (int i = 0; i < R; i++)
    puts(board[i]);
  return 0;
}
