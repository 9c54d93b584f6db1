#include <cstdio>
#include <cstring>
#include <tuple>
#include <vector>
using namespace std;

const int EMPTY = -2;
int n, m, a[20][20];
bool seen[6][20][20];
vector<pair<int, int>> cells;

int dfs(int r, int c, int color) {
  if (r < 0 || c < 0 || r >= n || c >= n || seen[color][r][c])
    return 0;
  if (a[r][c] != 0 && a[r][c] != color)
    return 0;
  seen[color][r][c] = true;
  cells.push_back({r, c});
  return (a[r][c] == 0) + dfs(r + 1, c, color) + dfs(r - 1, c, color) + dfs(r, c + 1, color) +
         dfs(r, c - 1, color);
}

void gravity() {
  for (int c = 0; c < n; c++) {
    int bottom = n - 1;
    for (int r = n - 1; r >= 0; r--) {
      if (a[r][c] == -1)
        bottom = r - 1;
      else if (a[r][c] >= 0)
        swap(a[r][c], a[bottom--][c]);
    }
  }
}

void turnLeft() {
  int b[20][20];
  memcpy(b, a, sizeof(a));
  for (int r = 0; r < n; r++)
    for (int c = 0; c < n; c++)
      a[r][c] = b[c][n - 1 - r];
}

int main() {
  scanf("%d %d", &n, &m);
  for (int r = 0; r < n; r++)
    for (int c = 0; c < n; c++)
      scanf("%d", &a[r][c]);
  int score = 0;
  while (true) {
    memset(seen, 0, sizeof(seen));
    tuple<int, int, int, int> best;
    vector<pair<int, int>> chosen;
    for (int r = 0; r < n; r++)
      for (int c = 0; c < n; c++) {
        if (a[r][c] <= 0)
          continue;
        cells.clear();
        int rainbow = dfs(r, c, a[r][c]);
        auto key = make_tuple((int)cells.size(), rainbow, r, c);
        if (key > best) {
          best = key;
          chosen = cells;
        }
      }
    if (chosen.size() < 2)
      break;
    score += chosen.size() * chosen.size();
    for (auto [r, c] : chosen)
      a[r][c] = EMPTY;
    gravity();
    turnLeft();
    gravity();
  }
  printf("%d\n", score);
}
