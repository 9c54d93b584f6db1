#include <cstring>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int N, M, answer;
int board[21][21];
bool visited[21][21];
int dx[4] = {0, 0, 1, -1};
int dy[4] = {1, -1, 0, 0};

vector<pair<int, int>> bfs(int sx, int sy, int& rainbow) {
  vector<pair<int, int>> group;
  queue<pair<int, int>> q;
  q.push(make_pair(sx, sy));
  visited[sx][sy] = true;
  while (!q.empty()) {
    pair<int, int> cur = q.front();
    q.pop();
    group.push_back(cur);
    for (int i = 0; i < 4; i++) {
      int nx = cur.first + dx[i];
      int ny = cur.second + dy[i];
      if (nx < 0 || ny < 0 || nx >= N || ny >= N || visited[nx][ny])
        continue;
      if (board[nx][ny] == board[sx][sy] || board[nx][ny] == 0) {
        if (board[nx][ny] == 0)
          rainbow++;
        visited[nx][ny] = true;
        q.push(make_pair(nx, ny));
      }
    }
  }
  return group;
}

void gravity() {
  for (int j = 0; j < N; j++) {
    for (int i = N - 2; i >= 0; i--) {
      if (board[i][j] < 0)
        continue;
      int k = i;
      while (k + 1 < N && board[k + 1][j] == -2)
        k++;
      swap(board[i][j], board[k][j]);
    }
  }
}

void rotateBoard() {
  int tmp[21][21] = {};
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      tmp[N - j - 1][i] = board[i][j];
  memcpy(board, tmp, sizeof(tmp));
}

int main() {
  cin >> N >> M;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      cin >> board[i][j];
  while (1) {
    memset(visited, false, sizeof(visited));
    vector<pair<int, int>> best;
    int bestRainbow = 0;
    for (int i = 0; i < N; i++) {
      for (int j = 0; j < N; j++) {
        if (board[i][j] <= 0 || visited[i][j])
          continue;
        int rainbow = 0;
        vector<pair<int, int>> g = bfs(i, j, rainbow);
        if (g.size() > best.size() || (g.size() == best.size() && rainbow >= bestRainbow)) {
          best = g;
          bestRainbow = rainbow;
        }
      }
    }
    if (best.size() < 2)
      break;
    answer += best.size() * best.size();
    for (auto p : best)
      board[p.first][p.second] = -2;
    gravity();
    rotateBoard();
    gravity();
  }
  cout << answer;
}
