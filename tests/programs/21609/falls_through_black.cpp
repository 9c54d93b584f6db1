#include <algorithm>
#include <iostream>
#include <queue>
using namespace std;

int n, m;
int arr[25][25], id[25][25];
int di[] = {1, -1, 0, 0}, dj[] = {0, 0, 1, -1};
bool checked[25][25];

// Returns size * 1000 + rainbow blocks, and leaves the group marked in id.
int flood(int si, int sj) {
  fill(&id[0][0], &id[24][24], 0);
  queue<pair<int, int>> q;
  q.push({si, sj});
  id[si][sj] = 1;
  int value = 0;
  for (; !q.empty(); q.pop()) {
    int i = q.front().first, j = q.front().second;
    checked[i][j] = true;
    value += arr[i][j] == 0 ? 1001 : 1000;
    for (int d = 0; d < 4; d++) {
      int a = i + di[d], b = j + dj[d];
      if (a < 1 || a > n || b < 1 || b > n || id[a][b])
        continue;
      if (arr[a][b] != 0 && arr[a][b] != arr[si][sj])
        continue;
      id[a][b] = 1;
      q.push({a, b});
    }
  }
  return value;
}

void applyGravity() {
  for (int j = 1; j <= n; j++) {
    queue<int> holes;
    for (int i = n; i >= 1; i--) {
      if (arr[i][j] == -1)
        continue;
      holes.push(i);
      if (arr[i][j] >= 0) {
        swap(arr[i][j], arr[holes.front()][j]);
        holes.pop();
      }
    }
  }
}

void rotate90() {
  for (int i = 1; i <= n / 2; i++) {
    for (int j = i; j <= n - i; j++) {
      int t = arr[i][j];
      arr[i][j] = arr[j][n + 1 - i];
      arr[j][n + 1 - i] = arr[n + 1 - i][n + 1 - j];
      arr[n + 1 - i][n + 1 - j] = arr[n + 1 - j][i];
      arr[n + 1 - j][i] = t;
    }
  }
}

int main() {
  ios::sync_with_stdio(false);
  cin >> n >> m;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++)
      cin >> arr[i][j];
  int res = 0;
  while (true) {
    int mx = 0, bi = 0, bj = 0;
    for (auto& row : checked)
      fill(row, row + 25, false);
    for (int i = 1; i <= n; i++)
      for (int j = 1; j <= n; j++)
        if (arr[i][j] > 0 && !checked[i][j]) {
          int value = flood(i, j);
          if (value >= mx)
            mx = value, bi = i, bj = j;
        }
    if (mx < 2000)
      break;
    flood(bi, bj);
    for (int i = 1; i <= n; i++)
      for (int j = 1; j <= n; j++)
        if (id[i][j]) {
          arr[i][j] = -3;
          res += mx / 1000;
        }
    applyGravity();
    rotate90();
    applyGravity();
  }
  cout << res << "\n";
}
