import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Is run as `checker INPUT OUTPUT ANSWER`, and exits with 0 to accept or 1 to reject. */
class Checker {
  static String[] tokensIn(String path) throws IOException {
    return new String(Files.readAllBytes(Path.of(path))).trim().split("\\s+");
  }

  public static void main(String[] arguments) throws IOException {
    // arguments[0] holds the input. The answer is the reference's, and empty without --ref.
    String[] output = tokensIn(arguments[1]);
    String[] answer = tokensIn(arguments[2]);

    // Put the problem's own rule here.
    Arrays.sort(output);
    Arrays.sort(answer);
    if (!Arrays.equals(output, answer)) {
      System.err.println("the tokens are not those of the answer");
      System.exit(1);
    }
  }
}
