// The length of the longest increasing subsequence. With -DBUG, equal values count as increasing.
#include <bits/stdc++.h>
using namespace std;

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  int count = 0;
  cin >> count;
  vector<int> tails;
  for (int value = 0; count > 0 && cin >> value; --count) {
#ifdef BUG
    const auto place = upper_bound(tails.begin(), tails.end(), value);
#else
    const auto place = lower_bound(tails.begin(), tails.end(), value);
#endif
    if (place == tails.end()) {
      tails.push_back(value);
    } else {
      *place = value;
    }
  }
  cout << tails.size() << '\n';
}
