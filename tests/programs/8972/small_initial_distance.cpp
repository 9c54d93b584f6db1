#include <cmath>
#include <iostream>
#include <string>
#include <vector>
#define MAX 101
using namespace std;

struct Pos {
  int x, y;
};

int R, C;
char MAP[MAX][MAX];
string Cmd;
Pos Jongsu;
int dx[] = {0, 1, 1, 1, 0, 0, 0, -1, -1, -1};
int dy[] = {0, -1, 0, 1, -1, 0, 1, -1, 0, 1};

void Input() {
  cin >> R >> C;
  for (int i = 0; i < R; i++) {
    cin >> MAP[i][0];
    for (int j = 1; j < C; j++)
      cin >> MAP[i][j];
    for (int j = 0; j < C; j++)
      if (MAP[i][j] == 'I')
        Jongsu = {i, j};
  }
  cin >> Cmd;
}

Pos Chase(Pos p) {
  int minDist = MAX;
  Pos result = p;
  for (int d = 1; d <= 9; d++) {
    Pos n = {p.x + dx[d], p.y + dy[d]};
    int dist = abs(n.x - Jongsu.x) + abs(n.y - Jongsu.y);
    if (dist < minDist) {
      minDist = dist;
      result = n;
    }
  }
  return result;
}

void Solution() {
  for (unsigned t = 0; t < Cmd.length(); t++) {
    Jongsu.x += dx[Cmd[t] - '0'];
    Jongsu.y += dy[Cmd[t] - '0'];
    vector<Pos> moved;
    for (int i = 0; i < R; i++) {
      for (int j = 0; j < C; j++) {
        if (MAP[i][j] == 'R')
          moved.push_back(Chase({i, j}));
        MAP[i][j] = '.';
      }
    }
    MAP[Jongsu.x][Jongsu.y] = 'I';
    for (Pos p : moved) {
      if (MAP[p.x][p.y] == 'I') {
        cout << "kraj " << t + 1 << endl;
        return;
      }
      MAP[p.x][p.y] = MAP[p.x][p.y] == '.' ? 'R' : 'X';
    }
  }
  for (int i = 0; i < R; i++) {
    for (int j = 0; j < C; j++)
      cout << (MAP[i][j] == 'X' ? '.' : MAP[i][j]);
    cout << endl;
  }
}

int main() {
  Input();
  Solution();
  return 0;
}
