n = int(input())
a = list(map(int, input().split()))
print(sum(a) + (a[0] == a[-1]))
