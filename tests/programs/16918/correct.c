#include <stdio.h>
#include <string.h>

char old[203][203], fresh[203][203];

int main(void) {
  int r, c, n;
  scanf("%d %d %d", &r, &c, &n);
  for (int i = 1; i <= r; i++)
    scanf("%s", &old[i][1]);
  for (int t = 3; t <= n; t += 2) {
    for (int i = 1; i <= r; i++) {
      for (int j = 1; j <= c; j++) {
        int hit = old[i][j] == 'O' || old[i - 1][j] == 'O' || old[i + 1][j] == 'O' ||
                  old[i][j - 1] == 'O' || old[i][j + 1] == 'O';
        fresh[i][j] = hit ? '.' : 'O';
      }
    }
    memcpy(old, fresh, sizeof(old));
  }
  for (int i = 1; i <= r; i++) {
    if (n % 2 == 0)
      memset(&old[i][1], 'O', c);
    printf("%s\n", &old[i][1]);
  }
  return 0;
}
