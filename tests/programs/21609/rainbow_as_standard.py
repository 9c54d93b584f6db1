import sys

input = sys.stdin.readline
sys.setrecursionlimit(10 ** 6)
dr = [-1, 1, 0, 0]
dc = [0, 0, -1, 1]


def dfs(r, c, color):
    visited[r][c] = True
    if board[r][c] == 0:
        rainbow.append([r, c])
    else:
        normal.append([r, c])
    for d in range(4):
        nr = r + dr[d]
        nc = c + dc[d]
        if 0 <= nr < N and 0 <= nc < N and not visited[nr][nc]:
            if board[nr][nc] == color or board[nr][nc] == 0:
                dfs(nr, nc, color)


def gravity():
    for c in range(N):
        floor = N - 1
        for r in reversed(range(N)):
            if board[r][c] == -1:
                floor = r - 1
            elif board[r][c] is not None:
                board[r][c], board[floor][c] = board[floor][c], board[r][c]
                floor -= 1


N, M = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(N)]
answer = 0

while True:
    visited = [[False] * N for _ in range(N)]
    candidates = []
    for i in range(N):
        for j in range(N):
            if board[i][j] in range(1, M + 1) and not visited[i][j]:
                normal, rainbow = [], []
                dfs(i, j, board[i][j])
                for r, c in rainbow:
                    visited[r][c] = False
                blocks = normal + rainbow
                if len(blocks) > 1:
                    candidates.append([len(blocks), len(rainbow), min(blocks), blocks])
    if not candidates:
        break
    candidates.sort(key=lambda x: (x[0], x[1], x[2]))
    answer += candidates[-1][0] ** 2
    for r, c in candidates[-1][3]:
        board[r][c] = None
    gravity()
    board = [[board[j][N - 1 - i] for j in range(N)] for i in range(N)]
    gravity()

print(answer)
