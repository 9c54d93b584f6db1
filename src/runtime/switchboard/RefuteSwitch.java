/** Appended to a switchboard in Java; engine/fix/switchboard.h and protocol.h explain it. */
final class RefuteSwitch {
  private static final java.lang.String[] WORDS =
      java.lang.System.getProperty("sun.java.command").split(" ")[1].split(",");
  private static final int SLOT = java.lang.Integer.parseInt(WORDS[0]);
  static final int VARIANT = java.lang.Integer.parseInt(WORDS[1]);
  private static final long DEADLINE =
      java.lang.System.nanoTime() + 1000 * java.lang.Long.parseLong(WORDS[2]);
  private static final java.util.BitSet REACHED = new java.util.BitSet();
  private static int calls;

  private RefuteSwitch() {}

  /** The variant to run in that slot, or 0. */
  static int at(int slot) {
    if (++calls % 256 == 0 && java.lang.System.nanoTime() > DEADLINE) {
      java.lang.System.exit(99);
    }
    if (SLOT == 0 && VARIANT == 1 && !REACHED.get(slot)) {
      REACHED.set(slot);
      java.lang.System.out.println("\1".concat(java.lang.Integer.toString(slot)));
    }
    return slot == SLOT ? VARIANT : 0;
  }
}
