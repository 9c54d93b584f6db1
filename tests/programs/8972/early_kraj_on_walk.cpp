#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int W = 1000;
const int STEP[] = {0, W - 1, W, W + 1, -1, 0, 1, -W - 1, -W, -W + 1};
int player;
vector<int> mad;

bool playerTurn(int key) {
  player += STEP[key];
  return find(mad.begin(), mad.end(), player) == mad.end();
}

bool madTurn() {
  for (int& p : mad) {
    int dr = max(-1, min(1, player / W - p / W));
    int dc = max(-1, min(1, player % W - p % W));
    p += dr * W + dc;
    if (p == player)
      return false;
  }
  sort(mad.begin(), mad.end());
  vector<int> rest;
  for (size_t i = 0; i < mad.size(); i++) {
    if (i > 0 && mad[i - 1] == mad[i])
      continue;
    if (i + 1 < mad.size() && mad[i + 1] == mad[i])
      continue;
    rest.push_back(mad[i]);
  }
  mad = rest;
  return true;
}

int solve(const string& cmd) {
  for (int i = 0; i < (int)cmd.size(); i++) {
    if (!playerTurn(cmd[i] - '0'))
      return i;
    if (!madTurn())
      return i + 1;
  }
  return -1;
}

int main() {
  int h, w;
  cin >> h >> w;
  for (int i = 0; i < h * w; i++) {
    char ch;
    cin >> ch;
    if (ch == 'I')
      player = i / w * W + i % w;
    if (ch == 'R')
      mad.push_back(i / w * W + i % w);
  }
  string cmd;
  cin >> cmd;
  int result = solve(cmd);
  if (result != -1) {
    cout << "kraj " << result << '\n';
    return 0;
  }
  for (int i = 0; i < h; i++) {
    for (int j = 0; j < w; j++) {
      if (i * W + j == player)
        cout << "I";
      else if (binary_search(mad.begin(), mad.end(), i * W + j))
        cout << "R";
      else
        cout << ".";
    }
    cout << '\n';
  }
}
