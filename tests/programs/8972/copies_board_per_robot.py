import copy
import sys


def step(board, y, x):
    new_board = copy.deepcopy(board)
    around = [(y + i, x + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
    ny, nx = min(around, key=lambda p: abs(p[0] - iy) + abs(p[1] - ix))
    new_board[y][x] -= 1
    new_board[ny][nx] += 1
    return new_board


data = sys.stdin.read().split()
R, C = int(data[0]), int(data[1])
graph = [[int(ch == 'R') for ch in row] for row in data[2:2 + R]]
for row in range(R):
    if 'I' in data[2 + row]:
        iy, ix = row, data[2 + row].find('I')

commands = list(map(int, data[-1]))
for t in range(len(commands)):
    iy += 1 - (commands[t] - 1) // 3
    ix += (commands[t] - 1) % 3 - 1
    arduinos = [(y, x) for y in range(R) for x in range(C) if graph[y][x]]
    for y, x in arduinos:
        graph = step(graph, y, x)
    if graph[iy][ix]:
        print("kraj " + str(t + 1))
        break
    graph = [[v if v < 2 else 0 for v in row] for row in graph]
else:
    graph[iy][ix] = 2
    for row in graph:
        print(*[".RI"[v] for v in row], sep="")
