#include <cstring>
#include <iostream>
using namespace std;

int R, C, N;
char board[201][201], temp[201][201];
int dr[5] = {0, 0, 0, 1, -1};
int dc[5] = {0, 1, -1, 0, 0};

void bomb() {
  memcpy(temp, board, sizeof(board));
  memset(board, 'O', sizeof(board));
  for (int i = 0; i < R; i++)
    for (int j = 0; j < C; j++)
      if (temp[i][j] == 'O')
        for (int d = 0; d < 5; d++)
          if (i + dr[d] >= 0 && j + dc[d] >= 0)
            board[i + dr[d]][j + dc[d]] = '.';
}

int main() {
  cin >> R >> C >> N;
  for (int i = 0; i < R; i++)
    for (int j = 0; j < C; j++)
      cin >> board[i][j];

  switch (N % 4) {
    case 1:
      bomb();
      bomb();
      break;
    case 3:
      bomb();
      break;
    default:
      memset(board, 'O', sizeof(board));
  }

  for (int i = 0; i < R; i++) {
    for (int j = 0; j < C; j++)
      cout << board[i][j];
    cout << '\n';
  }
}
