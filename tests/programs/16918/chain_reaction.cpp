#include <bits/stdc++.h>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int h, w, n;
  cin >> h >> w >> n;
  vector<string> g(h);
  for (auto& row : g)
    cin >> row;
  const int dy[] = {1, 0, -1, 0}, dx[] = {0, 1, 0, -1};
  n--;
  while (n > 0) {
    queue<pair<int, int>> q;
    for (int y = 0; y < h; y++)
      for (int x = 0; x < w; x++) {
        if (g[y][x] == 'O')
          q.push({y, x});
        g[y][x] = 'O';
      }
    if (--n == 0)
      break;
    while (q.size()) {
      auto [y, x] = q.front();
      q.pop();
      g[y][x] = '.';
      for (int d = 0; d < 4; d++) {
        int ny = y + dy[d], nx = x + dx[d];
        if (0 <= ny && ny < h && 0 <= nx && nx < w && g[ny][nx] == 'O') {
          g[ny][nx] = '.';
          q.push({ny, nx});
        }
      }
    }
    n--;
  }
  for (auto& row : g)
    cout << row << '\n';
}
