package refute;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;

/** The host's end of runtime/host_protocol.h: one case for each request, on the real streams. */
class Cases {
  private final BufferedReader requests = new BufferedReader(new FileReader("/proc/self/fd/3"));
  private final OutputStream replies = new FileOutputStream("/proc/self/fd/4");
  private final OutputStream standardOutput = new FileOutputStream(FileDescriptor.out);
  private final InputStream standardInput =
      new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {}
      };

  Cases() throws IOException {}

  /** Waits for a case, and gives its request line. Null once refute has no more. */
  String start() throws IOException {
    return requests.readLine();
  }

  InputStream input() {
    return standardInput;
  }

  void write(byte[] bytes, int offset, int length) throws IOException {
    standardOutput.write(bytes, offset, length);
  }

  void finish(int exitCode) throws IOException {
    reply("exit " + exitCode + " 0");
  }

  final void reply(String line) throws IOException {
    replies.write((line + "\n").getBytes(StandardCharsets.UTF_8));
  }

  /** Many cases for each request, in the layout of runtime/batch.h. */
  static final class Batched extends Cases {
    private static final int MAX_TEXT_BYTES = 4 << 20;
    private static final int FINISHED_AT = 4;
    private static final int CASES_AT = 8;
    private static final int CASE_BYTES = 96;
    private static final int INPUTS_AT = CASES_AT + 256 * CASE_BYTES;
    private static final int OUTPUTS_AT = INPUTS_AT + MAX_TEXT_BYTES;
    // Within a case.
    private static final int ARGUMENT_AT = 4;
    private static final int OUTPUT_END_AT = 68;
    private static final int EXIT_CODE_AT = 72;
    private static final int TICKS_AT = 88;

    private final ByteBuffer memory; // Its position is where the output goes on.
    private int count;
    private int finished;
    private int inputStart;
    private byte[] input;
    private long startTicks;

    Batched() throws IOException {
      try (RandomAccessFile file = new RandomAccessFile("/proc/self/fd/0", "rw")) {
        memory =
            file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, OUTPUTS_AT + MAX_TEXT_BYTES);
      }
      memory.order(ByteOrder.nativeOrder());
    }

    @Override
    String start() throws IOException {
      if (finished == count) {
        if (super.start() == null) {
          return null;
        }
        count = memory.getInt(0);
        finished = 0;
        inputStart = 0;
        memory.position(OUTPUTS_AT);
      }
      startTicks = System.nanoTime();
      input = new byte[memory.getInt(caseAt()) - inputStart];
      memory.duplicate().position(INPUTS_AT + inputStart).get(input);
      inputStart += input.length;
      StringBuilder line = new StringBuilder();
      for (int at = caseAt() + ARGUMENT_AT; memory.get(at) != 0; at++) {
        line.append((char) memory.get(at));
      }
      return line.toString();
    }

    @Override
    InputStream input() {
      return new ByteArrayInputStream(input);
    }

    @Override
    void write(byte[] bytes, int offset, int length) throws IOException {
      if (length > memory.remaining()) {
        reply("declined it prints several MB");
        Runtime.getRuntime().halt(0);
      }
      memory.put(bytes, offset, length);
    }

    @Override
    void finish(int exitCode) throws IOException {
      memory.putInt(caseAt() + OUTPUT_END_AT, memory.position() - OUTPUTS_AT);
      memory.putInt(caseAt() + EXIT_CODE_AT, exitCode);
      memory.putLong(caseAt() + TICKS_AT, System.nanoTime() - startTicks);
      memory.putInt(FINISHED_AT, ++finished);
      if (finished == count) {
        reply("done");
      }
    }

    private int caseAt() {
      return CASES_AT + finished * CASE_BYTES;
    }
  }
}
