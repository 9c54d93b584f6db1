import sys
from collections import Counter

input = sys.stdin.readline
dx = [0, 1, 1, 1, 0, 0, 0, -1, -1, -1]
dy = [0, -1, 0, 1, -1, 0, 1, -1, 0, 1]

r, c = map(int, input().split())
robots = set()
for i in range(r):
    for j, ch in enumerate(input().strip()):
        if ch == 'I':
            x, y = i, j
        elif ch == 'R':
            robots.add((i, j))

for turn, key in enumerate(input().strip(), 1):
    x += dx[int(key)]
    y += dy[int(key)]
    landed = Counter((a + (x > a) - (x < a), b + (y > b) - (y < b)) for a, b in robots)
    if (x, y) in robots or (x, y) in landed:
        print('kraj', turn)
        exit()
    robots = {cell for cell in landed if landed[cell] == 1}

board = [['.'] * c for _ in range(r)]
board[x][y] = 'I'
for a, b in robots:
    board[a][b] = 'R'
for row in board:
    print(''.join(row))
