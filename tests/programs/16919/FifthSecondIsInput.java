import java.util.Scanner;

public class FifthSecondIsInput {
  static String[] board;

  static boolean isBomb(int i, int j) {
    if (i < 0 || i >= board.length || j < 0 || j >= board[i].length()) {
      return false;
    }
    return board[i].charAt(j) == 'O';
  }

  static boolean isSafe(int i, int j) {
    return !(isBomb(i, j) || isBomb(i + 1, j) || isBomb(i - 1, j) || isBomb(i, j + 1)
        || isBomb(i, j - 1));
  }

  public static void main(String[] args) {
    Scanner scan = new Scanner(System.in);
    int r = scan.nextInt();
    int c = scan.nextInt();
    int n = scan.nextInt();
    board = new String[r];
    for (int i = 0; i < r; i++) {
      board[i] = scan.next();
    }

    if (n % 4 == 1) {
      System.out.println(String.join("\n", board));
      return;
    }
    for (int i = 0; i < r; i++) {
      String line = "";
      for (int j = 0; j < c; j++) {
        line += n % 2 == 0 || isSafe(i, j) ? "O" : ".";
      }
      System.out.println(line);
    }
  }
}
