import java.awt.Point;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.Queue;
import java.util.Scanner;
import java.util.Set;

public class TiesToSmallest {
  static int n;
  static int[][] arr;
  static int[][] deltas = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    n = sc.nextInt();
    sc.nextInt();
    arr = new int[n][n];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        arr[i][j] = sc.nextInt();
      }
    }
    int result = 0;
    for (Set<Point> group = biggest(); group.size() >= 2; group = biggest()) {
      result += (int) Math.pow(group.size(), 2);
      group.forEach(p -> arr[p.x][p.y] = -2);
      down();
      rotate();
      down();
    }
    System.out.print(result);
  }

  private static Set<Point> biggest() {
    Set<Point> best = new HashSet<>();
    int bestZero = 0;
    boolean[][] check = new boolean[n][n];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        if (arr[i][j] < 1 || check[i][j])
          continue;
        Set<Point> group = search(new Point(i, j), arr[i][j]);
        int zero = 0;
        for (Point p : group) {
          check[p.x][p.y] = true;
          if (arr[p.x][p.y] == 0)
            zero++;
        }
        if (group.size() > best.size() || (group.size() == best.size() && zero > bestZero)) {
          best = group;
          bestZero = zero;
        }
      }
    }
    return best;
  }

  private static Set<Point> search(Point start, int color) {
    Set<Point> found = new HashSet<>();
    Queue<Point> queue = new LinkedList<>();
    found.add(start);
    queue.offer(start);
    while (!queue.isEmpty()) {
      Point now = queue.poll();
      for (int[] d : deltas) {
        Point p = new Point(now.x + d[0], now.y + d[1]);
        if (p.x < 0 || p.x >= n || p.y < 0 || p.y >= n)
          continue;
        if ((arr[p.x][p.y] == color || arr[p.x][p.y] == 0) && found.add(p))
          queue.offer(p);
      }
    }
    return found;
  }

  private static void down() {
    for (int j = 0; j < n; j++) {
      for (int i = n - 1; i > 0; i--) {
        if (arr[i][j] != -2)
          continue;
        int up = i - 1;
        while (up > 0 && arr[up][j] == -2)
          up--;
        if (arr[up][j] >= 0) {
          arr[i][j] = arr[up][j];
          arr[up][j] = -2;
        }
      }
    }
  }

  private static void rotate() {
    int[][] copy = new int[n][n];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        copy[i][j] = arr[j][n - i - 1];
      }
    }
    arr = copy;
  }
}
