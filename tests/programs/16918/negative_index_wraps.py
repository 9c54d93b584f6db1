r, c, n = map(int, input().split())
grid = []
for _ in range(r):
    grid.append(list(input()))


def full():
    return [['O' for _ in range(c)] for _ in range(r)]


def bomb(before):
    result = full()
    for x in range(r):
        for y in range(c):
            if before[x][y] == 'O':
                for a, b in (0, 0), (1, 0), (-1, 0), (0, 1), (0, -1):
                    try:
                        result[x + a][y + b] = '.'
                    except IndexError:
                        pass
    return result


if n % 2 == 0:
    grid = full()
else:
    for _ in range(n // 2):
        grid = bomb(grid)

for line in grid:
    print(''.join(line))
