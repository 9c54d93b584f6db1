package refute;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/**
 * The hosts for Java, in which one JVM stays warm.
 *
 * <p>Usage: JavaHost CLASS_FOLDER MAIN_CLASS [ARGUMENT...], with REFUTE_HOST set to "batches", or
 * to "files" for one case at a time.
 */
public final class JavaHost {
  /** Unwinds the program from its call to System.exit. */
  private static final class Exit extends Error {
    private static final long serialVersionUID = 1;

    Exit() {
      super(null, null, false, false);
    }
  }

  /** Standard output for one case. Closing it leaves the descriptor open for the next. */
  private static final class CaseOutput extends OutputStream {
    private boolean closed;

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
      if (!closed) {
        cases.write(bytes, offset, length);
      }
    }

    @Override
    public synchronized void close() {
      closed = true;
    }
  }

  private static final PrintStream NO_ERRORS =
      new PrintStream(OutputStream.nullOutputStream()) {
        @Override
        public void close() {}
      };

  private static Cases cases;
  private static volatile CaseOutput output;
  private static volatile Integer exitCode;
  private static volatile boolean threadRanOutOfMemory;
  private static BufferedReader lines;

  private JavaHost() {}

  /** Stands in for System.exit. What a catch or finally block prints after it is dropped. */
  public static void exit(int code) {
    if (exitCode == null) {
      exitCode = code & 0xff;
    }
    output.close();
    throw new Exit();
  }

  /** Stands in for Java 25's IO.readln, which would keep the first case's reader. */
  public static synchronized String readln() throws IOException {
    if (lines == null) {
      lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    }
    return lines.readLine();
  }

  public static String readln(String prompt) throws IOException {
    System.out.print(prompt);
    return readln();
  }

  public static void main(String[] words) throws IOException, InterruptedException {
    boolean takesBatches = "batches".equals(System.getenv("REFUTE_HOST"));
    cases = takesBatches ? new Cases.Batched() : new Cases();
    ProgramClasses classes = new ProgramClasses(Path.of(words[0]), takesBatches);
    if (classes.obstacle() != null) {
      cases.reply("unfit " + classes.obstacle());
      return;
    }
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, thrown) -> threadRanOutOfMemory |= thrown instanceof OutOfMemoryError);
    cases.reply("ready");
    String[] arguments = Arrays.copyOfRange(words, 2, words.length);
    for (String line = cases.start(); line != null; line = cases.start()) {
      if (!line.isEmpty()) {
        arguments[line.charAt(0) - '0'] = line.substring(2);
      }
      // As the launcher sets it.
      System.setProperty("sun.java.command", (words[1] + " " + String.join(" ", arguments)).trim());
      String trouble = runCase(classes, words[1], arguments.clone());
      if (trouble != null) {
        cases.reply(trouble);
        Runtime.getRuntime().halt(0);
      }
      cases.finish(exitCode);
    }
  }

  /** Gives the reply for a case that the host cannot go on from, or null. */
  private static String runCase(ProgramClasses classes, String mainClass, String[] arguments)
      throws InterruptedException {
    output = new CaseOutput();
    exitCode = null;
    threadRanOutOfMemory = false;
    lines = null;
    System.setIn(new BufferedInputStream(cases.input()));
    // Buffered as the JVM's own is: what System.out.write(int) leaves unflushed is never printed.
    System.setOut(new PrintStream(new BufferedOutputStream(output), true, StandardCharsets.UTF_8));
    System.setErr(NO_ERRORS);
    Locale locale = Locale.getDefault();

    Throwable thrown = callMain(classes, mainClass, arguments);
    boolean threadsLeft = !awaitOtherThreads();
    output.close();
    Locale.setDefault(locale);

    if (threadsLeft) {
      return "unfit it leaves a thread running";
    }
    if (!FileDescriptor.in.valid() || !FileDescriptor.out.valid()) {
      return "unfit it closes a file descriptor of the JVM";
    }
    if (thrown instanceof OutOfMemoryError || threadRanOutOfMemory) {
      return "memory";
    }
    if (exitCode == null) {
      exitCode = thrown == null ? 0 : 1;
    }
    return null;
  }

  /** Returns the first cause of what the program threw, or null. */
  private static Throwable callMain(ProgramClasses classes, String mainClass, String[] arguments) {
    try {
      Class<?> owner = Class.forName(mainClass, true, classes.loaderForNextCase());
      Method main = mainMethod(owner);
      main.setAccessible(true);
      Object receiver = Modifier.isStatic(main.getModifiers()) ? null : newInstance(owner);
      main.invoke(receiver, main.getParameterCount() == 0 ? null : new Object[] {arguments});
      return null;
    } catch (ReflectiveOperationException | Error problem) {
      Throwable cause = problem;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      return cause;
    }
  }

  /** Since Java 25, main need not be public or static, or take the arguments. */
  private static Method mainMethod(Class<?> owner) throws NoSuchMethodException {
    try {
      return owner.getDeclaredMethod("main", String[].class);
    } catch (NoSuchMethodException none) {
      return owner.getDeclaredMethod("main");
    }
  }

  private static Object newInstance(Class<?> owner) throws ReflectiveOperationException {
    Constructor<?> constructor = owner.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  /** Waits as the JVM would. False if a thread remains that only the JVM's end would stop. */
  private static boolean awaitOtherThreads() throws InterruptedException {
    while (Thread.activeCount() > 1) {
      Thread[] threads = new Thread[2];
      Thread.enumerate(threads);
      Thread other = threads[0] == Thread.currentThread() ? threads[1] : threads[0];
      if (other != null) {
        if (other.isDaemon()) {
          return false;
        }
        other.join(50);
        if (other.isAlive() && exitCode != null) {
          return false;
        }
      }
    }
    return true;
  }
}
