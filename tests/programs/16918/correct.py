import sys
from collections import deque

R, C, N = map(int, sys.stdin.readline().split())
board = [list(sys.stdin.readline().rstrip()) for _ in range(R)]
q = deque()

for second in range(2, N + 1):
    if second % 2 == 0:
        for i in range(R):
            q.extend((i, j) for j in range(C) if board[i][j] == 'O')
            board[i] = ['O'] * C
        continue
    while q:
        i, j = q.popleft()
        board[i][j] = '.'
        if i > 0:
            board[i - 1][j] = '.'
        if i < R - 1:
            board[i + 1][j] = '.'
        if j > 0:
            board[i][j - 1] = '.'
        if j < C - 1:
            board[i][j + 1] = '.'

print('\n'.join(map(''.join, board)))
