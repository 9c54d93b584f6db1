lines = open(0).read().split()
R, C, N = map(int, lines[:3])
FULL = (1 << C) - 1
rows = [int(s.replace('O', '1').replace('.', '0'), 2) for s in lines[3:]]

if N > 5:
    N = (N - 2) % 4 + 2
if N % 2 == 0:
    rows = [FULL] * R
else:
    for _ in range(N // 2):
        p = [0] + rows + [0]
        rows = [FULL & ~(p[i - 1] | p[i + 1] | p[i] | p[i] << 1 | p[i] >> 1)
                for i in range(1, R + 1)]

for row in rows:
    print(bin(row)[2:].zfill(C).replace('1', 'O').replace('0', '.'))
