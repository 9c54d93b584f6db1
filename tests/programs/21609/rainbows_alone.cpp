#include <array>
#include <cstdio>
#include <vector>

int n;
std::array<int, 400> g;

std::vector<int> collect(int s) {
  std::array<bool, 400> in{};
  std::vector<int> list = {s};
  in[s] = true;
  auto visit = [&](int p) {
    if (!in[p] && (g[p] == 0 || g[p] == g[s])) {
      in[p] = true;
      list.push_back(p);
    }
  };
  for (size_t head = 0; head < list.size(); head++) {
    int p = list[head];
    if (p >= n)
      visit(p - n);
    if (p + n < n * n)
      visit(p + n);
    if (p % n > 0)
      visit(p - 1);
    if (p % n < n - 1)
      visit(p + 1);
  }
  return list;
}

void settle() {
  for (int s = n * n - 1; s >= 0; s--) {
    for (int p = s; p + n < n * n && g[p] >= 0 && g[p + n] == -2; p += n) {
      g[p + n] = g[p];
      g[p] = -2;
    }
  }
}

int main() {
  scanf("%d %*d", &n);
  for (int p = 0; p < n * n; p++)
    scanf("%d", &g[p]);
  int ans = 0;
  while (true) {
    std::array<bool, 400> done{};
    std::vector<int> target;
    int targetZeros = 0;
    for (int s = 0; s < n * n; s++) {
      if (g[s] < 0 || done[s])
        continue;
      std::vector<int> list = collect(s);
      int zeros = 0;
      for (int p : list) {
        done[p] = true;
        if (g[p] == 0)
          zeros++;
      }
      if (list.size() < 2 || list.size() < target.size())
        continue;
      if (list.size() == target.size() && zeros < targetZeros)
        continue;
      target = list;
      targetZeros = zeros;
    }
    if (target.empty())
      break;
    ans += target.size() * target.size();
    for (int p : target)
      g[p] = -2;
    settle();
    auto old = g;
    for (int p = 0; p < n * n; p++)
      g[(n - 1 - p % n) * n + p / n] = old[p];
    settle();
  }
  printf("%d", ans);
}
