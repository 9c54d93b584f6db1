#include <iostream>
#include <string>
using namespace std;

int R, C, N;
int planted[200][200];
int dx[4] = {-1, 1, 0, 0};
int dy[4] = {0, 0, -1, 1};

void install(int now) {
  for (int i = 0; i < R; i++)
    for (int j = 0; j < C; j++)
      if (planted[i][j] == -1)
        planted[i][j] = now;
}

void explode(int now) {
  for (int i = 0; i < R; i++) {
    for (int j = 0; j < C; j++) {
      if (planted[i][j] != now - 3)
        continue;
      planted[i][j] = -1;
      for (int k = 0; k < 4; k++) {
        int nx = i + dx[k];
        int ny = j + dy[k];
        if (nx < 0 || nx >= R || ny < 0 || ny >= C)
          continue;
        planted[nx][ny] = -1;
      }
    }
  }
}

int main() {
  cin >> R >> C >> N;
  for (int i = 0; i < R; i++) {
    string s;
    cin >> s;
    for (int j = 0; j < C; j++)
      planted[i][j] = s[j] == 'O' ? 0 : -1;
  }
  for (int now = 2; now <= N; now++) {
    if (now % 2 == 0)
      install(now);
    else
      explode(now);
  }
  for (int i = 0; i < R; i++) {
    for (int j = 0; j < C; j++) {
      if (planted[i][j] == -1)
        cout << ".";
      else
        cout << "O";
    }
    cout << "\n";
  }
  return 0;
}
