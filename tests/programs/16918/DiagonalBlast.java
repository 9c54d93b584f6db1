import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.List;

public class DiagonalBlast {
  static class Point {
    int x, y;

    Point(int x, int y) {
      this.x = x;
      this.y = y;
    }
  }

  static BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
  static BufferedWriter bw = new BufferedWriter(new OutputStreamWriter(System.out));
  static List<Point> list = new ArrayList<>();
  static char[][] map;
  static int R, C;

  static void fill() {
    list.clear();
    for (int i = 0; i < R; i++) {
      for (int j = 0; j < C; j++) {
        if (map[i][j] == 'O')
          list.add(new Point(i, j));
        map[i][j] = 'O';
      }
    }
  }

  static void boom(Point p) {
    for (int i = Math.max(0, p.x - 1); i <= Math.min(R - 1, p.x + 1); i++) {
      for (int j = Math.max(0, p.y - 1); j <= Math.min(C - 1, p.y + 1); j++) {
        map[i][j] = '.';
      }
    }
  }

  public static void main(String[] args) throws IOException {
    String[] input = br.readLine().split(" ");
    R = Integer.parseInt(input[0]);
    C = Integer.parseInt(input[1]);
    int N = Integer.parseInt(input[2]);
    map = new char[R][];
    for (int i = 0; i < R; i++)
      map[i] = br.readLine().toCharArray();
    for (int t = 2; t <= N; t++) {
      if (t % 2 == 0) {
        fill();
      } else {
        for (Point p : list)
          boom(p);
      }
    }
    for (char[] row : map) {
      bw.write(row);
      bw.newLine();
    }
    bw.close();
  }
}
