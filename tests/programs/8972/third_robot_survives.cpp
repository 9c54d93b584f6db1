#include <iostream>
#include <string>
#include <vector>
using namespace std;

int dy[10] = {0, 1, 1, 1, 0, 0, 0, -1, -1, -1};
int dx[10] = {0, -1, 0, 1, -1, 0, 1, -1, 0, 1};

int main() {
  ios::sync_with_stdio(false);
  cin.tie(NULL);
  int n, m, sy = 0, sx = 0;
  cin >> n >> m;
  vector<string> cur(n);
  for (int i = 0; i < n; i++) {
    cin >> cur[i];
    if (cur[i].find('I') != string::npos) {
      sy = i;
      sx = cur[i].find('I');
    }
  }
  string order;
  cin >> order;
  int cnt = 0;
  for (char o : order) {
    cnt++;
    sy += dy[o - '0'];
    sx += dx[o - '0'];
    if (cur[sy][sx] == 'R') {
      cout << "kraj " << cnt;
      return 0;
    }
    vector<string> nxt(n, string(m, '.'));
    nxt[sy][sx] = 'I';
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < m; j++) {
        if (cur[i][j] != 'R')
          continue;
        int y = i, x = j;
        if (i < sy)
          y++;
        if (i > sy)
          y--;
        if (j < sx)
          x++;
        if (j > sx)
          x--;
        if (nxt[y][x] == 'I') {
          cout << "kraj " << cnt;
          return 0;
        }
        if (nxt[y][x] == 'R')
          nxt[y][x] = '.';
        else
          nxt[y][x] = 'R';
      }
    }
    cur = nxt;
  }
  for (int i = 0; i < n; i++)
    cout << cur[i] << '\n';
}
