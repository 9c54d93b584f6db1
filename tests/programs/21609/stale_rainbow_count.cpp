#include <cstdio>

#define BLACK (-1)
#define BLANK (-2)

int N, M;
int A[22][22], B[22][22];
int mark[22][22], stamp;
int blocks, rainbows;

void count(int r, int c, int color) {
  if (mark[r][c] == stamp || (A[r][c] != color && A[r][c] != 0))
    return;
  mark[r][c] = stamp;
  blocks++;
  if (A[r][c] == 0)
    rainbows++;
  count(r - 1, c, color);
  count(r + 1, c, color);
  count(r, c - 1, color);
  count(r, c + 1, color);
}

void down() {
  for (int c = 1; c <= N; c++)
    for (int r = N; r >= 1; r--)
      for (int k = r; A[k][c] >= 0 && A[k + 1][c] == BLANK; k++) {
        A[k + 1][c] = A[k][c];
        A[k][c] = BLANK;
      }
}

int play() {
  int maxSize = 0, maxRainbow = 0, R = 0, C = 0;
  int firstStamp = stamp + 1;
  for (int r = 1; r <= N; r++) {
    for (int c = 1; c <= N; c++) {
      if (A[r][c] < 1 || mark[r][c] >= firstStamp)
        continue;
      stamp++;
      blocks = rainbows = 0;
      count(r, c, A[r][c]);
      if (blocks > maxSize) {
        maxSize = blocks;
        R = r, C = c;
      } else if (blocks == maxSize && rainbows >= maxRainbow) {
        maxRainbow = rainbows;
        R = r, C = c;
      }
    }
  }
  if (maxSize < 2)
    return 0;
  stamp++;
  count(R, C, A[R][C]);
  for (int r = 1; r <= N; r++)
    for (int c = 1; c <= N; c++)
      if (mark[r][c] == stamp)
        A[r][c] = BLANK;
  down();
  for (int r = 1; r <= N; r++)
    for (int c = 1; c <= N; c++)
      B[r][c] = A[c][N + 1 - r];
  for (int r = 1; r <= N; r++)
    for (int c = 1; c <= N; c++)
      A[r][c] = B[r][c];
  down();
  return maxSize * maxSize;
}

int main() {
  scanf("%d %d", &N, &M);
  for (int r = 0; r <= N + 1; r++)
    for (int c = 0; c <= N + 1; c++) {
      A[r][c] = BLACK;
      if (r >= 1 && r <= N && c >= 1 && c <= N)
        scanf("%d", &A[r][c]);
    }
  int sum = 0;
  while (int got = play())
    sum += got;
  printf("%d\n", sum);
}
