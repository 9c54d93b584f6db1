import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.StringTokenizer;

public class Correct {
  static int R, C, myR, myC;
  static int[] dr = {0, 1, 1, 1, 0, 0, 0, -1, -1, -1};
  static int[] dc = {0, -1, 0, 1, -1, 0, 1, -1, 0, 1};
  static Queue<int[]> robots = new ArrayDeque<>();

  public static void main(String[] args) throws IOException {
    BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
    StringTokenizer st = new StringTokenizer(br.readLine());
    R = Integer.parseInt(st.nextToken());
    C = Integer.parseInt(st.nextToken());
    for (int i = 0; i < R; i++) {
      String line = br.readLine();
      for (int j = 0; j < C; j++) {
        if (line.charAt(j) == 'R')
          robots.add(new int[] {i, j});
        if (line.charAt(j) == 'I') {
          myR = i;
          myC = j;
        }
      }
    }
    String cmd = br.readLine();
    for (int i = 0; i < cmd.length(); i++) {
      if (!survives(cmd.charAt(i) - '0')) {
        System.out.println("kraj " + (i + 1));
        System.exit(0);
      }
    }
    char[][] map = new char[R][C];
    for (char[] row : map)
      Arrays.fill(row, '.');
    for (int[] p : robots)
      map[p[0]][p[1]] = 'R';
    map[myR][myC] = 'I';
    StringBuilder sb = new StringBuilder();
    for (char[] row : map)
      sb.append(row).append('\n');
    System.out.print(sb);
  }

  static boolean survives(int d) {
    myR += dr[d];
    myC += dc[d];
    int[][] count = new int[R][C];
    for (int[] p : robots) {
      p[0] += Integer.compare(myR, p[0]);
      p[1] += Integer.compare(myC, p[1]);
      count[p[0]][p[1]]++;
    }
    robots.removeIf(p -> count[p[0]][p[1]] > 1);
    return count[myR][myC] == 0;
  }
}
