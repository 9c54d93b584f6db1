#include <stdio.h>

int a[2][100][100];
char cmd[100];

int main(void) {
  int r, c, i, j, t, y = 0, x = 0, now = 0;
  char ch;
  scanf("%d %d", &r, &c);
  for (i = 0; i < r; i++) {
    for (j = 0; j < c; j++) {
      scanf(" %c", &ch);
      a[0][i][j] = ch == 'R';
      if (ch == 'I') {
        y = i;
        x = j;
      }
    }
  }
  scanf(" ");
  fgets(cmd, sizeof(cmd), stdin);
  for (t = 0; cmd[t] >= '1' && cmd[t] <= '9'; t++) {
    y -= (cmd[t] - '1') / 3 - 1;
    x += (cmd[t] - '1') % 3 - 1;
    for (i = 0; i < r; i++) {
      for (j = 0; j < c; j++) {
        if (a[now][i][j] == 1) {
          int ni = i < y ? i + 1 : i > y ? i - 1 : i;
          int nj = j < x ? j + 1 : j > x ? j - 1 : j;
          a[1 - now][ni][nj]++;
        }
        a[now][i][j] = 0;
      }
    }
    now = 1 - now;
    if (a[now][y][x] != 0) {
      printf("kraj %d\n", t + 1);
      return 0;
    }
  }
  for (i = 0; i < r; i++) {
    for (j = 0; j < c; j++) {
      if (i == y && j == x)
        putchar('I');
      else if (a[now][i][j] == 1)
        putchar('R');
      else
        putchar('.');
    }
    putchar('\n');
  }
  return 0;
}
