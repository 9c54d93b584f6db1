from collections import deque


def find_groups():
    done = set()
    for i in range(n):
        for j in range(n):
            if a[i][j] <= 0 or (i, j) in done:
                continue
            group = {(i, j)}
            q = deque(group)
            while q:
                x, y = q.popleft()
                for p in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                    if 0 <= p[0] < n and 0 <= p[1] < n and p not in group:
                        if a[p[0]][p[1]] in (0, a[i][j]):
                            group.add(p)
                            q.append(p)
            done |= group
            if len(group) >= 2:
                yield len(group), sum(a[x][y] == 0 for x, y in group), i, j, group


def gravity():
    for j in range(n):
        for i in range(n - 2, -1, -1):
            k = i
            while k + 1 < n and a[k][j] >= 0 and a[k + 1][j] == -2:
                a[k + 1][j], a[k][j] = a[k][j], -2
                k += 1


n, m = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(n)]
score = 0
while True:
    best = max(find_groups(), default=None)
    if best is None:
        break
    score += best[0] ** 2
    for x, y in best[4]:
        a[x][y] = -2
    gravity()
    a = [list(row) for row in zip(*a)][::-1]
    gravity()
print(score)
