#include <iostream>
#include <string>
#include <vector>
using namespace std;

class Game {
 public:
  vector<string> now, before;

  void plant() {
    before = now;
    for (string& s : now)
      s.assign(s.size(), 'O');
  }

  void detonate() {
    int h = now.size(), w = now[0].size();
    for (int p = 0; p < h * w; p++) {
      int i = p / w, j = p % w;
      if (before[i][j] != 'O')
        continue;
      now[i][j] = '.';
      if (i)
        now[i - 1][j] = '.';
      if (j)
        now[i][j - 1] = '.';
      if (i + 1 < h)
        now[i + 1][j] = '.';
      if (j + 1 < w)
        now[i][j + 1] = '.';
    }
  }
};

int main() {
  int r, c;
  long long n;
  cin >> r >> c >> n;
  Game game;
  string s;
  while (cin >> s)
    game.now.push_back(s);
  for (long long t = 2; t <= n; t++) {
    if (t % 2)
      game.detonate();
    else
      game.plant();
  }
  for (int i = 0; i < r; i++)
    cout << game.now[i] << "\n";
}
