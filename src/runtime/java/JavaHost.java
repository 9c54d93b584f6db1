package refute;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/**
 * The host for Java; runtime/host_protocol.h has the protocol. One JVM stays warm, and each case
 * gets the program's classes from a new loader, which makes their static state new as well.
 *
 * <p>Usage: JavaHost CLASS_FOLDER MAIN_CLASS [ARGUMENT...]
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
        STANDARD_OUTPUT.write(bytes, offset, length);
      }
    }

    @Override
    public synchronized void close() {
      closed = true;
    }
  }

  private static final OutputStream STANDARD_OUTPUT = new FileOutputStream(FileDescriptor.out);
  private static final FileInputStream STANDARD_INPUT =
      new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {}
      };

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
    ProgramClasses classes = new ProgramClasses(Path.of(words[0]));
    String[] arguments = Arrays.copyOfRange(words, 2, words.length);
    try (BufferedReader requests = new BufferedReader(new FileReader("/proc/self/fd/3"));
        OutputStream replies = new FileOutputStream("/proc/self/fd/4")) {
      if (classes.obstacle() != null) {
        replies.write(("unfit " + classes.obstacle() + "\n").getBytes(StandardCharsets.UTF_8));
        return;
      }
      Thread.setDefaultUncaughtExceptionHandler(
          (thread, thrown) -> threadRanOutOfMemory |= thrown instanceof OutOfMemoryError);
      replies.write("ready\n".getBytes(StandardCharsets.UTF_8));
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        if (!line.isEmpty()) {
          arguments[line.charAt(0) - '0'] = line.substring(2);
        }
        // As the launcher sets it.
        System.setProperty("sun.java.command", (words[1] + " " + String.join(" ", arguments)).trim());
        String reply = runCase(classes.newLoader(), words[1], arguments.clone());
        replies.write((reply + "\n").getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  private static String runCase(ClassLoader loader, String mainClass, String[] arguments)
      throws InterruptedException {
    output = new CaseOutput();
    exitCode = null;
    threadRanOutOfMemory = false;
    lines = null;
    System.setIn(new BufferedInputStream(STANDARD_INPUT));
    // Buffered as the JVM's own is: what System.out.write(int) leaves unflushed is never printed.
    System.setOut(new PrintStream(new BufferedOutputStream(output), true, StandardCharsets.UTF_8));
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    Locale locale = Locale.getDefault();

    Throwable thrown = callMain(loader, mainClass, arguments);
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
    if (exitCode != null) {
      return "exit " + exitCode + " 0";
    }
    return thrown == null ? "exit 0 0" : "exit 1 0";
  }

  /** Returns what the program threw, or null. */
  private static Throwable callMain(ClassLoader loader, String mainClass, String[] arguments) {
    try {
      Class<?> owner = Class.forName(mainClass, true, loader);
      Method main = mainMethod(owner);
      main.setAccessible(true);
      Object receiver = Modifier.isStatic(main.getModifiers()) ? null : newInstance(owner);
      main.invoke(receiver, main.getParameterCount() == 0 ? null : new Object[] {arguments});
      return null;
    } catch (InvocationTargetException wrapper) {
      return wrapper.getCause();
    } catch (ReflectiveOperationException | Error problem) {
      return problem;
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
