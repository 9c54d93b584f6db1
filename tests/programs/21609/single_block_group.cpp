#include <iostream>
#include <vector>
using namespace std;
using Board = vector<vector<int>>;

const int GONE = -100;

struct Info {
  int size = 0, rainbow = 0;
  Board after;
};

void erase(Info& info, int y, int x, int color) {
  int n = info.after.size();
  if (y < 0 || y >= n || x < 0 || x >= n)
    return;
  int& cell = info.after[y][x];
  if (cell != color && cell != 0)
    return;
  info.size++;
  info.rainbow += cell == 0;
  cell = GONE;
  erase(info, y, x + 1, color);
  erase(info, y + 1, x, color);
  erase(info, y, x - 1, color);
  erase(info, y - 1, x, color);
}

Board pull(const Board& b) {
  int n = b.size();
  Board res(n, vector<int>(n, GONE));
  for (int x = 0; x < n; x++) {
    int to = n - 1;
    for (int y = n - 1; y >= 0; y--) {
      if (b[y][x] == -1)
        to = y;
      if (b[y][x] != GONE)
        res[to--][x] = b[y][x];
    }
  }
  return res;
}

Board spin(const Board& b) {
  Board res;
  for (int x = (int)b.size() - 1; x >= 0; x--) {
    res.emplace_back();
    for (const auto& row : b)
      res.back().push_back(row[x]);
  }
  return res;
}

int main() {
  int n, m, point = 0;
  cin >> n >> m;
  Board b(n, vector<int>(n));
  for (int i = 0; i < n * n; i++)
    cin >> b[i / n][i % n];
  for (;;) {
    Info top;
    Board todo = b;
    for (int y = 0; y < n; y++) {
      for (int x = 0; x < n; x++) {
        if (todo[y][x] <= 0)
          continue;
        Info cur;
        cur.after = b;
        erase(cur, y, x, b[y][x]);
        for (int i = 0; i < n; i++)
          for (int j = 0; j < n; j++)
            if (cur.after[i][j] == GONE)
              todo[i][j] = GONE;
        if (make_pair(cur.size, cur.rainbow) >= make_pair(top.size, top.rainbow))
          top = cur;
      }
    }
    if (top.size == 0)
      break;
    point += top.size * top.size;
    b = pull(spin(pull(top.after)));
  }
  cout << point << endl;
}
