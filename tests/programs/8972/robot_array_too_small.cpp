#include <cstdio>

int ry[1001], rx[1001];
int total;
int here[100][100];
char s[111];

int main() {
  int n, m, y = 0, x = 0;
  scanf("%d %d", &n, &m);
  for (int i = 0; i < n; ++i) {
    scanf("%s", s);
    for (int j = 0; j < m; ++j) {
      if (s[j] == 'I')
        y = i, x = j;
      if (s[j] == 'R') {
        ry[total] = i;
        rx[total++] = j;
        here[i][j] = 1;
      }
    }
  }
  scanf("%s", s);
  for (char* p = s; *p; ++p) {
    y += "0222111000"[*p - '0'] - '1';
    x += "0012012012"[*p - '0'] - '1';
    for (int k = 0; k < total; ++k) {
      --here[ry[k]][rx[k]];
      if (ry[k] < y)
        ++ry[k];
      else if (ry[k] > y)
        --ry[k];
      if (rx[k] < x)
        ++rx[k];
      else if (rx[k] > x)
        --rx[k];
      ++here[ry[k]][rx[k]];
    }
    if (here[y][x]) {
      printf("kraj %d\n", (int)(p - s) + 1);
      return 0;
    }
    int kept = 0;
    for (int k = 0; k < total; ++k) {
      if (here[ry[k]][rx[k]] == 1) {
        ry[kept] = ry[k];
        rx[kept++] = rx[k];
      } else {
        here[ry[k]][rx[k]] = 0;
      }
    }
    total = kept;
  }
  for (int i = 0; i < n; ++i, puts(""))
    for (int j = 0; j < m; ++j)
      putchar(i == y && j == x ? 'I' : here[i][j] ? 'R' : '.');
}
