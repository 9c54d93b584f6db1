import java.util.Scanner;

public class WalksOntoRobot {
  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    int[] dx = {1, 1, 1, 0, 0, 0, -1, -1, -1};
    int[] dy = {-1, 0, 1, -1, 0, 1, -1, 0, 1};
    int n = sc.nextInt();
    int m = sc.nextInt();
    int[][] map = new int[n][m];
    int px = 0;
    int py = 0;
    for (int i = 0; i < n; i++) {
      char[] row = sc.next().toCharArray();
      for (int j = 0; j < m; j++) {
        if (row[j] == 'R') {
          map[i][j] = 1;
        } else if (row[j] == 'I') {
          px = i;
          py = j;
        }
      }
    }
    char[] order = sc.next().toCharArray();
    sc.close();

    for (int t = 0; t < order.length; t++) {
      px += dx[order[t] - '1'];
      py += dy[order[t] - '1'];
      int[][] next = new int[n][m];
      for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
          if (map[i][j] != 1)
            continue;
          int min = Integer.MAX_VALUE;
          int bx = i;
          int by = j;
          for (int d = 0; d < 9; d++) {
            int x = i + dx[d];
            int y = j + dy[d];
            if (d == 4 || x < 0 || y < 0 || x >= n || y >= m)
              continue;
            int dist = Math.abs(px - x) + Math.abs(py - y);
            if (dist < min) {
              min = dist;
              bx = x;
              by = y;
            }
          }
          next[bx][by]++;
        }
      }
      if (next[px][py] > 0) {
        System.out.println("kraj " + (t + 1));
        return;
      }
      map = next;
    }

    for (int i = 0; i < n; i++) {
      for (int j = 0; j < m; j++) {
        System.out.print(i == px && j == py ? "I" : map[i][j] == 1 ? "R" : ".");
      }
      System.out.println();
    }
  }
}
