import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.PriorityQueue;
import java.util.StringTokenizer;

public class Correct {
  static class Group implements Comparable<Group> {
    ArrayList<int[]> blocks = new ArrayList<>();
    int rainbow, row, col;

    @Override
    public int compareTo(Group o) {
      if (blocks.size() != o.blocks.size())
        return o.blocks.size() - blocks.size();
      if (rainbow != o.rainbow)
        return o.rainbow - rainbow;
      return row != o.row ? o.row - row : o.col - col;
    }
  }

  static final int NONE = -9;
  static int N;
  static int[][] map;
  static int[] dr = {-1, 0, 1, 0}, dc = {0, 1, 0, -1};

  static Group bfs(int r, int c, boolean[][] visited) {
    Group g = new Group();
    g.row = r;
    g.col = c;
    g.blocks.add(new int[] {r, c});
    visited[r][c] = true;
    for (int i = 0; i < g.blocks.size(); i++) {
      for (int d = 0; d < 4; d++) {
        int nr = g.blocks.get(i)[0] + dr[d], nc = g.blocks.get(i)[1] + dc[d];
        if (nr < 0 || nc < 0 || nr >= N || nc >= N || visited[nr][nc])
          continue;
        if (map[nr][nc] != 0 && map[nr][nc] != map[r][c])
          continue;
        visited[nr][nc] = true;
        g.blocks.add(new int[] {nr, nc});
      }
    }
    for (int[] b : g.blocks) {
      if (map[b[0]][b[1]] == 0) {
        g.rainbow++;
        visited[b[0]][b[1]] = false;
      }
    }
    return g;
  }

  static void fall() {
    for (int c = 0; c < N; c++) {
      int gap = 0;
      for (int r = N - 1; r >= 0; r--) {
        if (map[r][c] == NONE) {
          gap++;
        } else if (map[r][c] == -1) {
          gap = 0;
        } else if (gap > 0) {
          map[r + gap][c] = map[r][c];
          map[r][c] = NONE;
        }
      }
    }
  }

  public static void main(String[] args) throws IOException {
    BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
    N = Integer.parseInt(new StringTokenizer(br.readLine()).nextToken());
    map = new int[N][N];
    for (int r = 0; r < N; r++) {
      StringTokenizer st = new StringTokenizer(br.readLine());
      for (int c = 0; c < N; c++)
        map[r][c] = Integer.parseInt(st.nextToken());
    }
    int score = 0;
    while (true) {
      PriorityQueue<Group> pq = new PriorityQueue<>();
      boolean[][] visited = new boolean[N][N];
      for (int r = 0; r < N; r++)
        for (int c = 0; c < N; c++)
          if (map[r][c] > 0 && !visited[r][c])
            pq.add(bfs(r, c, visited));
      if (pq.isEmpty() || pq.peek().blocks.size() < 2)
        break;
      Group g = pq.poll();
      score += g.blocks.size() * g.blocks.size();
      for (int[] b : g.blocks)
        map[b[0]][b[1]] = NONE;
      fall();
      int[][] turned = new int[N][N];
      for (int r = 0; r < N; r++)
        for (int c = 0; c < N; c++)
          turned[N - 1 - c][r] = map[r][c];
      map = turned;
      fall();
    }
    System.out.println(score);
  }
}
