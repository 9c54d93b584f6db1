#include <stdio.h>

int age[205][205];

int main(void) {
  int R, C, N, i, j;
  char buf[205];
  scanf("%d%d%d", &R, &C, &N);
  for (i = 1; i <= R; i++) {
    scanf("%s", buf);
    for (j = 1; j <= C; j++)
      if (buf[j - 1] != '.')
        age[i][j] = 1;
  }
  for (int t = 2; t <= N; t++) {
    for (i = 1; i <= R; i++) {
      for (j = 1; j <= C; j++) {
        if (t % 2 == 0) {
          age[i][j]++;
        } else if (age[i][j] == 2) {
          age[i][j] = 0;
          if (age[i - 1][j] == 1)
            age[i - 1][j] = 0;
          if (age[i + 1][j] == 1)
            age[i + 1][j] = 0;
          if (age[i][j - 1] == 1)
            age[i][j - 1] = 0;
          if (age[i][j + 1] == 1)
            age[i][j + 1] = 0;
        }
      }
    }
  }
  for (i = 1; i <= R; i++) {
    for (j = 1; j <= C; j++)
      printf("%c", age[i][j] ? '0' : '.');
    printf("\n");
  }
  return 0;
}
