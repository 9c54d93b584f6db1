#include <bits/stdc++.h>
using namespace std;

struct Group {
  int y, x;
  vector<int> cells;
};

int n, m;
vector<vector<int>> grid;

bool cmp(const Group& a, const Group& b) {
  if (a.cells.size() != b.cells.size())
    return a.cells.size() > b.cells.size();
  if (a.y != b.y)
    return a.y > b.y;
  return a.x > b.x;
}

vector<Group> findGroups() {
  vector<Group> groups;
  for (int color = 1; color <= m; color++) {
    vector<bool> used(n * n);
    for (int s = 0; s < n * n; s++) {
      if (used[s] || grid[s / n][s % n] != color)
        continue;
      Group g{s / n, s % n, {}};
      stack<pair<int, int>> st;
      st.emplace(g.y, g.x);
      while (!st.empty()) {
        auto [y, x] = st.top();
        st.pop();
        if (min(y, x) < 0 || max(y, x) >= n || used[y * n + x])
          continue;
        if (grid[y][x] && grid[y][x] != color)
          continue;
        used[y * n + x] = true;
        g.cells.push_back(y * n + x);
        for (int d : {-1, 1}) {
          st.emplace(y + d, x);
          st.emplace(y, x + d);
        }
      }
      if (g.cells.size() > 1)
        groups.push_back(g);
    }
  }
  return groups;
}

void drop() {
  for (bool moved = true; moved;) {
    moved = false;
    for (int y = 1; y < n; y++)
      for (int x = 0; x < n; x++)
        if (grid[y][x] == -5 && grid[y - 1][x] >= 0) {
          swap(grid[y][x], grid[y - 1][x]);
          moved = true;
        }
  }
}

int main() {
  cin >> n >> m;
  grid.assign(n, vector<int>(n));
  for (auto& row : grid)
    for (int& v : row)
      cin >> v;
  long long total = 0;
  for (auto gs = findGroups(); !gs.empty(); gs = findGroups()) {
    sort(gs.begin(), gs.end(), cmp);
    for (int p : gs[0].cells) {
      grid[p / n][p % n] = -5;
      total += gs[0].cells.size();
    }
    drop();
    for (int y = 0; y < n; y++)
      for (int x = 0; x < y; x++)
        swap(grid[y][x], grid[x][y]);
    reverse(grid.begin(), grid.end());
    drop();
  }
  cout << total << '\n';
}
