#include <iostream>
#include <vector>
using namespace std;

int due[202][202];

int main() {
  int r, c, n;
  cin >> r >> c >> n;
  for (int i = 1; i <= r; i++)
    for (int j = 1; j <= c; j++) {
      char ch;
      cin >> ch;
      if (ch == 'O')
        due[i][j] = 3;
    }
  for (int t = 2; t <= n; t++) {
    vector<pair<int, int>> boom;
    for (int i = 1; i <= r; i++)
      for (int j = 1; j <= c; j++) {
        if (t % 2 == 0 && due[i][j] == 0)
          due[i][j] = t + 3;
        if (due[i][j] == t)
          boom.push_back({i, j});
      }
    for (auto [i, j] : boom)
      due[i][j] = due[i - 1][j] = due[i + 1][j] = due[i][j - 1] = due[i][j + 1] = 0;
  }
  for (int i = 1; i <= r; i++) {
    for (int j = 1; j <= c; j++)
      cout << (due[i][j] ? 'O' : '.');
    cout << '\n';
  }
}
