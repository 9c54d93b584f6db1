#include <iostream>
using namespace std;

short n, m, score;
short cell[2][20][20];
short qr[400], qc[400];
short side, zeros;

short spread(short r, short c, bool used[20][20]) {
  const short step[5] = {0, 1, 0, -1, 0};
  auto& a = cell[side];
  bool in[20][20] = {};
  short front = 0, rear = 1;
  qr[0] = r;
  qc[0] = c;
  in[r][c] = true;
  zeros = 0;
  while (front < rear) {
    for (int d = 0; d < 4; d++) {
      short y = qr[front] + step[d], x = qc[front] + step[d + 1];
      if (y < 0 || y == n || x < 0 || x == n || in[y][x])
        continue;
      if (a[y][x] == 0)
        zeros++;
      else if (a[y][x] != a[r][c])
        continue;
      in[y][x] = used[y][x] = true;
      qr[rear] = y;
      qc[rear++] = x;
    }
    front++;
  }
  return rear;
}

void sink(short r, short c) {
  auto& a = cell[side];
  if (r == n - 1 || a[r][c] < 0 || a[r + 1][c] != -2)
    return;
  swap(a[r][c], a[r + 1][c]);
  sink(r + 1, c);
}

void sinkAll() {
  for (short r = n - 1; r >= 0; r--)
    for (short c = 0; c < n; c++)
      sink(r, c);
}

bool autoPlay() {
  bool used[20][20] = {};
  short size = 0, most = 0, br = 0, bc = 0;
  for (short r = 0; r < n; r++)
    for (short c = 0; c < n; c++) {
      if (cell[side][r][c] <= 0 || used[r][c])
        continue;
      short s = spread(r, c, used);
      if (s > size || (s == size && zeros >= most))
        size = s, most = zeros, br = r, bc = c;
    }
  if (size <= 1)
    return false;
  spread(br, bc, used);
  for (short i = 0; i < size; i++)
    cell[side][qr[i]][qc[i]] = -2;
  score += size * size;
  sinkAll();
  for (short r = 0; r < n; r++)
    for (short c = 0; c < n; c++)
      cell[!side][n - 1 - c][r] = cell[side][r][c];
  side = !side;
  sinkAll();
  return true;
}

int main() {
  cin >> n >> m;
  for (short r = 0; r < n; r++)
    for (short c = 0; c < n; c++)
      cin >> cell[0][r][c];
  while (autoPlay()) {
  }
  cout << score;
}
