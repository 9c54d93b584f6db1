from collections import deque

EMPTY = 9


def bfs(board, start):
    color = board[start]
    group = set()
    queue = deque([start])
    while queue:
        y, x = queue.popleft()
        group.add((y, x))
        for near in [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]:
            if near not in group and board.get(near) in (0, color):
                queue.append(near)
    return group


def pick(board):
    best_key, best, seen = (2, 0), None, set()
    for pos in sorted(board):
        if 0 < board[pos] < EMPTY and pos not in seen:
            group = bfs(board, pos)
            seen.update(group)
            key = (len(group), [board[p] for p in group].count(0))
            if key >= best_key:
                best_key, best = key, group
    return best


def fall(board):
    for y, x in sorted(board, reverse=True):
        while 0 <= board[y, x] < EMPTY and board.get((y + 1, x)) == EMPTY:
            board[y + 1, x] = board[y, x]
            board[y, x] = EMPTY
            y += 1


def solve():
    n = int(input().split()[0])
    board = {(y, x): int(v) for y in range(n) for x, v in enumerate(input().split())}
    total = 0
    while group := pick(board):
        total += len(group) * len(group)
        board.update(dict.fromkeys(group, EMPTY))
        fall(board)
        board = {(n - 1 - x, y): v for (y, x), v in board.items()}
        fall(board)
    return total


print(solve())
