#include <cstdlib>
#include <iostream>
#include <queue>
#include <string>
using namespace std;

int R, C, jy, jx;
int cnt[101][101];
int dir[9][2] = {{1, -1}, {1, 0}, {1, 1}, {0, -1}, {0, 0}, {0, 1}, {-1, -1}, {-1, 0}, {-1, 1}};

bool moveRobots() {
  queue<pair<int, int>> q;
  for (int i = 0; i < R; i++)
    for (int j = 0; j < C; j++)
      if (cnt[i][j])
        q.push({i, j});
  while (!q.empty()) {
    int y = q.front().first;
    int x = q.front().second;
    q.pop();
    int best = 987654321, d = 0;
    for (int k = 0; k < 9; k++) {
      int dist = abs(y + dir[k][0] - jy) + abs(x + dir[k][1] - jx);
      if (dist < best) {
        best = dist;
        d = k;
      }
    }
    if (best == 0)
      return false;
    cnt[y][x] = 0;
    cnt[y + dir[d][0]][x + dir[d][1]]++;
  }
  for (int i = 0; i < R; i++)
    for (int j = 0; j < C; j++)
      if (cnt[i][j] >= 2)
        cnt[i][j] = 0;
  return true;
}

int main() {
  cin >> R >> C;
  for (int i = 0; i < R; i++)
    for (int j = 0; j < C; j++) {
      char ch;
      cin >> ch;
      if (ch == 'R')
        cnt[i][j] = 1;
      if (ch == 'I') {
        jy = i;
        jx = j;
      }
    }
  string s;
  cin >> s;
  for (int i = 0; i < (int)s.size(); i++) {
    jy += dir[s[i] - '1'][0];
    jx += dir[s[i] - '1'][1];
    if (cnt[jy][jx] || !moveRobots()) {
      cout << "kraj " << i + 1 << endl;
      return 0;
    }
  }
  for (int i = 0; i < R; i++) {
    for (int j = 0; j < C; j++) {
      if (i == jy && j == jx)
        cout << 'I';
      else
        cout << (cnt[i][j] ? 'R' : '.');
    }
    cout << endl;
  }
}
