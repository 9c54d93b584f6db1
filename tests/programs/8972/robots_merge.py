move = {'1': (1, -1), '2': (1, 0), '3': (1, 1), '4': (0, -1), '5': (0, 0),
        '6': (0, 1), '7': (-1, -1), '8': (-1, 0), '9': (-1, 1)}


def closer(a, b):
    if a < b:
        return a + 1
    if a > b:
        return a - 1
    return a


def solution():
    R, C = map(int, input().split())
    arr = [input() for _ in range(R)]
    crazy = {(i, j) for i in range(R) for j in range(C) if arr[i][j] == 'R'}
    r, c = divmod(''.join(arr).index('I'), C)
    count = 0
    for d in input():
        count += 1
        r, c = r + move[d][0], c + move[d][1]
        moved = set()
        for i, j in crazy:
            moved.add((closer(i, r), closer(j, c)))
        if (r, c) in moved:
            print(f'kraj {count}')
            return
        crazy = moved
    for i in range(R):
        line = ''
        for j in range(C):
            if (i, j) == (r, c):
                line += 'I'
            elif (i, j) in crazy:
                line += 'R'
            else:
                line += '.'
        print(line)


solution()
