R, C, N = map(int, input().split())
everything = {(i, j) for i in range(R) for j in range(C)}
bombs = set()
for i in range(R):
    s = input()
    for j in range(C):
        if s[j] == "O":
            bombs.add((i, j))

while N > 5:
    N -= 4

time = 1
while time < N:
    time += 1
    if time % 2 == 0:
        old = bombs
        bombs = set(everything)
    else:
        for i, j in old:
            bombs -= {(i, j), (i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)}

for i in range(R):
    for j in range(C):
        print("O" if (i, j) in bombs else ".", end="")
    print()
