#include <bits/stdc++.h>
using namespace std;
#define X first
#define Y second
typedef pair<int, int> pii;

set<pii> robots;
pii me;

void gameOver(int turn) {
  cout << "kraj " << turn << "\n";
  exit(0);
}

int toward(int from, int to) {
  if (from == to)
    return from;
  return from < to ? from + 1 : from - 1;
}

int main() {
  ios_base::sync_with_stdio(0);
  cin.tie(0);
  int r, c;
  string s;
  cin >> r >> c;
  for (int i = 0; i < r; i++) {
    cin >> s;
    for (int j = 0; j < c; j++) {
      if (s[j] == 'I')
        me = {i, j};
      else if (s[j] == 'R')
        robots.insert({i, j});
    }
  }
  cin >> s;
  for (int turn = 1; turn <= (int)s.length(); turn++) {
    int d = s[turn - 1] - '0';
    if (d <= 3)
      me.X++;
    if (d >= 7)
      me.X--;
    if (d % 3 == 1)
      me.Y--;
    if (d % 3 == 0)
      me.Y++;
    if (robots.count(me))
      gameOver(turn);

    map<pii, int> arrived;
    for (auto p : robots)
      arrived[{toward(p.X, me.X), toward(p.Y, me.Y)}]++;
    robots.clear();
    for (auto& it : arrived)
      if (it.second == 1)
        robots.insert(it.first);
    if (robots.count(me))
      gameOver(turn);
  }
  vector<string> ans(r, string(c, '.'));
  for (auto p : robots)
    ans[p.X][p.Y] = 'R';
  ans[me.X][me.Y] = 'I';
  for (auto& line : ans)
    cout << line << "\n";
}
