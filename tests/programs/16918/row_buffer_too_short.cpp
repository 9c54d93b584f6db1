#include <cstdio>

char a[200][200];
bool was[200][200];
int n, m, k;

bool bombAt(int i, int j) {
  return i >= 0 && j >= 0 && i < n && j < m && was[i][j];
}

void simulate(int t) {
  if (t > k)
    return;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++) {
      if (t % 2 == 0) {
        was[i][j] = a[i][j] == 'O';
        a[i][j] = 'O';
      } else if (bombAt(i, j) || bombAt(i - 1, j) || bombAt(i + 1, j) || bombAt(i, j - 1) ||
                 bombAt(i, j + 1)) {
        a[i][j] = '.';
      }
    }
  }
  simulate(t + 1);
}

int main() {
  scanf("%d %d %d", &n, &m, &k);
  for (int i = 0; i < n; i++)
    scanf("%s", a[i]);
  simulate(2);
  for (int i = 0; i < n; i++)
    puts(a[i]);
}
