#include <cstdio>
#include <queue>
using namespace std;

int state[202][202];

int main() {
  int r, c, n;
  scanf("%d %d %d", &r, &c, &n);
  for (int i = 1; i <= r; i++) {
    for (int j = 1; j <= c; j++) {
      char x;
      scanf(" %c", &x);
      state[i][j] = x == 'O';
    }
  }
  if (n > 5)
    n = n % 4 + 2;

  queue<int> qy, qx;
  for (int t = 2; t <= n; t++) {
    while (!qy.empty()) {
      int y = qy.front(), x = qx.front();
      qy.pop();
      qx.pop();
      for (int d = -1; d <= 1; d++) {
        state[y + d][x] = 0;
        state[y][x + d] = 0;
      }
    }
    if (t % 2 == 1)
      continue;
    for (int i = 1; i <= r; i++) {
      for (int j = 1; j <= c; j++) {
        if (state[i][j]) {
          qy.push(i);
          qx.push(j);
        }
        state[i][j] = 1;
      }
    }
  }

  for (int i = 1; i <= r; i++) {
    for (int j = 1; j <= c; j++)
      putchar(".O"[state[i][j]]);
    putchar('\n');
  }
}
