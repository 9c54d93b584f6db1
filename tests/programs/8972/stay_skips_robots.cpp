#include <cstdio>
#include <vector>
using namespace std;

struct Robot {
  int r, c;
  bool alive;
};

int main() {
  int R, C, r = 0, c = 0;
  char line[128];
  vector<Robot> v;
  scanf("%d%d", &R, &C);
  for (int i = 1; i <= R; i++) {
    scanf("%s", line + 1);
    for (int j = 1; j <= C; j++) {
      if (line[j] == 'R')
        v.push_back({i, j, true});
      if (line[j] == 'I')
        r = i, c = j;
    }
  }
  scanf("%s", line + 1);
  for (int t = 1; line[t] != '\0'; t++) {
    switch (line[t]) {
      case '1':
        r++, c--;
        break;
      case '2':
        r++;
        break;
      case '3':
        r++, c++;
        break;
      case '4':
        c--;
        break;
      case '5':
        continue;
      case '6':
        c++;
        break;
      case '7':
        r--, c--;
        break;
      case '8':
        r--;
        break;
      case '9':
        r--, c++;
        break;
    }
    int owner[102][102] = {};
    for (int k = 0; k < (int)v.size(); k++) {
      Robot& a = v[k];
      if (!a.alive)
        continue;
      if (a.r != r)
        a.r += a.r < r ? 1 : -1;
      if (a.c != c)
        a.c += a.c < c ? 1 : -1;
      if (a.r == r && a.c == c) {
        printf("kraj %d", t);
        return 0;
      }
      if (owner[a.r][a.c]) {
        a.alive = false;
        v[owner[a.r][a.c] - 1].alive = false;
      }
      owner[a.r][a.c] = k + 1;
    }
  }
  vector<vector<char>> out(R + 1, vector<char>(C + 1, '.'));
  out[r][c] = 'I';
  for (Robot a : v)
    if (a.alive)
      out[a.r][a.c] = 'R';
  for (int i = 1; i <= R; i++) {
    for (int j = 1; j <= C; j++)
      printf("%c", out[i][j]);
    printf("\n");
  }
}
