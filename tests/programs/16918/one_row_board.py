import sys


def explode(rows):
    new_rows = []
    for i, row in enumerate(rows):
        if i == 0:
            near = [rows[1]]
        elif i == len(rows) - 1:
            near = [rows[i - 1]]
        else:
            near = [rows[i - 1], rows[i + 1]]
        near += [row, row[1:] + '.', '.' + row[:-1]]
        new_rows.append(''.join('.' if 'O' in cells else 'O' for cells in zip(*near)))
    return new_rows


def main():
    read = sys.stdin.readline
    height, width, time = map(int, read().split())
    rows = [read().strip() for _ in range(height)]
    while time >= 3:
        rows = explode(rows)
        time -= 2
    for row in rows:
        print('O' * width if time == 2 else row)


if __name__ == '__main__':
    main()
