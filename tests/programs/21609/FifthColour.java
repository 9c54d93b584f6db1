import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.ArrayList;
import java.util.List;

public class FifthColour {
  static final int MAX_COLOR = 5;
  static final int REMOVED = -7;

  int size;
  int[][] blocks;
  boolean[][][] visit;

  void collect(int y, int x, int color, List<Integer> into) {
    if (y < 0 || x < 0 || y >= size || x >= size || visit[color][y][x]) {
      return;
    }
    if (blocks[y][x] == color || blocks[y][x] == 0) {
      visit[color][y][x] = true;
      into.add(y * size + x);
      collect(y - 1, x, color, into);
      collect(y + 1, x, color, into);
      collect(y, x - 1, color, into);
      collect(y, x + 1, color, into);
    }
  }

  int removeBest() {
    visit = new boolean[MAX_COLOR][size][size];
    List<Integer> best = new ArrayList<>();
    long bestRank = 2000;
    for (int p = 0; p < size * size; p++) {
      if (blocks[p / size][p % size] > 0) {
        List<Integer> group = new ArrayList<>();
        collect(p / size, p % size, blocks[p / size][p % size], group);
        long rank = group.size() * 1000L;
        rank += group.stream().filter(q -> blocks[q / size][q % size] == 0).count();
        if (rank >= bestRank) {
          bestRank = rank;
          best = group;
        }
      }
    }
    for (int p : best) {
      blocks[p / size][p % size] = REMOVED;
    }
    return best.size();
  }

  void pullDown() {
    for (int pass = 0; pass < size; pass++) {
      for (int y = size - 1; y > 0; y--) {
        for (int x = 0; x < size; x++) {
          if (blocks[y][x] == REMOVED && blocks[y - 1][x] > -1) {
            blocks[y][x] = blocks[y - 1][x];
            blocks[y - 1][x] = REMOVED;
          }
        }
      }
    }
  }

  void solve() throws IOException {
    StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    in.nextToken();
    size = (int) in.nval;
    in.nextToken();
    blocks = new int[size][size];
    for (int p = 0; p < size * size; p++) {
      in.nextToken();
      blocks[p / size][p % size] = (int) in.nval;
    }
    int score = 0;
    int removed;
    while ((removed = removeBest()) > 0) {
      score += removed * removed;
      pullDown();
      int[][] before = blocks;
      blocks = new int[size][size];
      for (int p = 0; p < size * size; p++) {
        blocks[size - 1 - p % size][p / size] = before[p / size][p % size];
      }
      pullDown();
    }
    System.out.println(score);
  }

  public static void main(String[] args) throws IOException { new FifthColour().solve(); }
}
