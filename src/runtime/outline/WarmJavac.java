package refute;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import javax.tools.ToolProvider;

/** A host whose cases are javac's arguments, one on each line, or "outline" and a file. */
public final class WarmJavac {
  private WarmJavac() {}

  public static void main(String[] unused) throws IOException {
    Cases cases = new Cases();
    cases.reply("ready");
    while (cases.start() != null) {
      String[] words = new String(cases.input().readAllBytes(), StandardCharsets.UTF_8).split("\n");
      ByteArrayOutputStream output = new ByteArrayOutputStream();
      int exitCode = 0;
      if (words[0].equals("outline")) {
        output.write(JavaOutline.of(words[1]).getBytes(StandardCharsets.UTF_8));
      } else {
        exitCode = ToolProvider.getSystemJavaCompiler().run(null, output, output, words);
      }
      cases.write(output.toByteArray(), 0, output.size());
      cases.finish(exitCode);
    }
  }
}
