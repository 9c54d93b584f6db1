import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class Correct {
  private static final int[] DY = {0, -1, 1, 0, 0};
  private static final int[] DX = {0, 0, 0, -1, 1};

  public static void main(String[] args) throws IOException {
    BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
    StringTokenizer tokens = new StringTokenizer(reader.readLine());
    int height = Integer.parseInt(tokens.nextToken());
    int width = Integer.parseInt(tokens.nextToken());
    long time = Long.parseLong(tokens.nextToken());

    boolean[][][] empty = new boolean[4][height + 2][width + 2];
    for (int y = 1; y <= height; y++) {
      String line = reader.readLine();
      for (int x = 1; x <= width; x++) {
        empty[0][y][x] = line.charAt(x - 1) == '.';
      }
    }
    for (int k = 0; k < 2; k++) {
      for (int y = 1; y <= height; y++) {
        for (int x = 1; x <= width; x++) {
          for (int d = 0; d < 5 && !empty[k][y][x]; d++) {
            empty[k + 1][y + DY[d]][x + DX[d]] = true;
          }
        }
      }
    }

    int pick = 3;
    if (time == 1) {
      pick = 0;
    } else if (time % 4 == 3) {
      pick = 1;
    } else if (time % 4 == 1) {
      pick = 2;
    }
    StringBuilder answer = new StringBuilder();
    for (int y = 1; y <= height; y++) {
      for (int x = 1; x <= width; x++) {
        answer.append(empty[pick][y][x] ? '.' : 'O');
      }
      answer.append("\n");
    }
    System.out.println(answer);
  }
}
