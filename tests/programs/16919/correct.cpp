#include <bits/stdc++.h>
using namespace std;

int r, c, n;

vector<string> blast(const vector<string>& b) {
  vector<string> res(r, string(c, 'O'));
  for (int i = 0; i < r; i++)
    for (int j = 0; j < c; j++) {
      if (b[i][j] == '.')
        continue;
      for (int y = max(i - 1, 0); y <= min(i + 1, r - 1); y++)
        res[y][j] = '.';
      for (int x = max(j - 1, 0); x <= min(j + 1, c - 1); x++)
        res[i][x] = '.';
    }
  return res;
}

int main() {
  ios::sync_with_stdio(false);
  cin >> r >> c >> n;
  vector<string> b(r);
  for (auto& s : b)
    cin >> s;
  if (n % 2 == 0)
    b.assign(r, string(c, 'O'));
  else if (n % 4 == 3)
    b = blast(b);
  else if (n > 1)
    b = blast(blast(b));
  for (auto& s : b)
    cout << s << '\n';
}
