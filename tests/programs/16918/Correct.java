import java.util.Scanner;

public class Correct {
  static final int[][] CROSS = {{0, 0}, {0, 1}, {1, 0}, {0, -1}, {-1, 0}};

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int r = in.nextInt(), c = in.nextInt(), n = in.nextInt();
    int[][] fuse = new int[r][c];
    for (int i = 0; i < r; i++) {
      String s = in.next();
      for (int j = 0; j < c; j++)
        fuse[i][j] = s.charAt(j) == 'O' ? 3 : 0;
    }
    for (int time = 1; time <= n; time++) {
      boolean[][] hit = new boolean[r + 2][c + 2];
      for (int i = 0; i < r; i++) {
        for (int j = 0; j < c; j++) {
          if (fuse[i][j] == 0) {
            if (time % 2 == 0)
              fuse[i][j] = 3;
          } else if (--fuse[i][j] == 0) {
            for (int[] d : CROSS)
              hit[i + 1 + d[0]][j + 1 + d[1]] = true;
          }
        }
      }
      for (int i = 0; i < r; i++)
        for (int j = 0; j < c; j++)
          if (hit[i + 1][j + 1])
            fuse[i][j] = 0;
    }
    for (int[] row : fuse) {
      StringBuilder line = new StringBuilder();
      for (int f : row)
        line.append(f > 0 ? 'O' : '.');
      System.out.println(line);
    }
  }
}
