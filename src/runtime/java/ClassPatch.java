package refute;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;

/** Edits one class file, whose format is in chapter 4 of the JVM specification. */
final class ClassPatch {
  /** The name that the class's own static initialiser gets. */
  static final String INITIALISER = "refute$initialise";

  private static final int POOL_COUNT_OFFSET = 8;
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int CLASS = 7;
  private static final int METHOD = 10;
  private static final int NAME_AND_TYPE = 12;
  private static final int[] ENTRY_BYTES_BY_TAG = {
    0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3
  };
  private static final int STATIC = 0x8;
  private static final int FINAL = 0x10;
  private static final int INTERFACE_OR_ENUM = 0x4200;
  private static final int LDC_W = 0x13;
  private static final int INVOKESTATIC = 0xb8;
  private static final int RETURN = 0xb1;

  private final ByteBuffer file;
  private final int[] offsets;
  private final int poolEnd;
  private final ByteArrayOutputStream newConstants = new ByteArrayOutputStream();
  private final ByteArrayOutputStream newMethod = new ByteArrayOutputStream();
  private int poolCount;
  private int methodsEnd;

  ClassPatch(byte[] bytes) {
    file = ByteBuffer.wrap(bytes.clone());
    poolCount = file.getChar(POOL_COUNT_OFFSET);
    offsets = new int[poolCount];
    int end = POOL_COUNT_OFFSET + 2;
    for (int index = 1; index < poolCount; index++) {
      offsets[index] = end;
      int tag = bytes[end];
      end += ENTRY_BYTES_BY_TAG[tag] + (tag == UTF8 ? file.getChar(end + 1) : 0);
      if (tag == LONG || tag == DOUBLE) {
        index++; // These take two slots.
      }
    }
    poolEnd = end;
    methodsEnd = end;
  }

  /** The classes that it names, as "java/io/File", and the methods, as "exit". */
  Set<String> usedNames() {
    Set<String> names = new HashSet<>();
    for (int entry : offsets) {
      if (file.get(entry) == CLASS) {
        names.add(textAt(entry + 1));
      } else if (file.get(entry) == METHOD) {
        names.add(nameAt(entry + 3));
      }
    }
    return names;
  }

  /** Makes JavaHost the owner of these methods, each named as "java/lang/System.exit". */
  void redirect(Set<String> methods) throws IOException {
    int host = addConstant(CLASS, addText("refute/JavaHost"));
    for (int entry : offsets) {
      if (file.get(entry) == METHOD
          && methods.contains(nameAt(entry + 1) + "." + nameAt(entry + 3))) {
        file.putChar(entry + 1, (char) host);
      }
    }
  }

  /**
   * Turns the static initialiser into a method that can run again, and adds one that hands the
   * class to ProgramClasses. Interfaces and enums have to keep theirs.
   */
  void makeResettable() throws IOException {
    if ((file.getChar(poolEnd) & INTERFACE_OR_ENUM) != 0) {
      return;
    }
    int fieldCountAt = poolEnd + 8 + 2 * file.getChar(poolEnd + 6);
    int member = fieldCountAt + 2;
    for (int left = file.getChar(fieldCountAt); left > 0; left--, member = endOf(member)) {
      boolean isConstant =
          file.getChar(member + 6) > 0 && textAt(member + 8).equals("ConstantValue");
      if ((file.getChar(member) & STATIC) != 0 && !isConstant) {
        file.putChar(member, (char) (file.getChar(member) & ~FINAL));
      }
    }
    int methodCount = file.getChar(member);
    file.putChar(member, (char) (methodCount + 1));
    for (member += 2; methodCount > 0; methodCount--, member = endOf(member)) {
      if (textAt(member + 2).equals("<clinit>")) {
        file.putChar(member + 2, (char) addText(INITIALISER));
      }
    }
    methodsEnd = member;
    addInitialiser();
  }

  byte[] bytes() throws IOException {
    file.putChar(POOL_COUNT_OFFSET, (char) poolCount);
    ByteArrayOutputStream patched = new ByteArrayOutputStream();
    patched.write(file.array(), 0, poolEnd);
    newConstants.writeTo(patched);
    patched.write(file.array(), poolEnd, methodsEnd - poolEnd);
    newMethod.writeTo(patched);
    patched.write(file.array(), methodsEnd, file.limit() - methodsEnd);
    return patched.toByteArray();
  }

  /** As {@code static { ProgramClasses.initialise(This.class); }} compiles. */
  private void addInitialiser() throws IOException {
    int owner = addConstant(CLASS, addText("refute/ProgramClasses"));
    int name = addConstant(NAME_AND_TYPE, addText("initialise"), addText("(Ljava/lang/Class;)V"));
    int codeBytes = 7;
    DataOutputStream out = new DataOutputStream(newMethod);
    writeShorts(out, STATIC, addText("<clinit>"), addText("()V"), 1, addText("Code"));
    out.writeInt(12 + codeBytes);
    writeShorts(out, 1, 0); // The room for operands and for local variables.
    out.writeInt(codeBytes);
    out.writeByte(LDC_W);
    out.writeShort(file.getChar(poolEnd + 2));
    out.writeByte(INVOKESTATIC);
    out.writeShort(addConstant(METHOD, owner, name));
    out.writeByte(RETURN);
    writeShorts(out, 0, 0); // It has no handlers and no attributes.
  }

  private int addText(String text) throws IOException {
    newConstants.write(UTF8);
    new DataOutputStream(newConstants).writeUTF(text);
    return poolCount++;
  }

  private int addConstant(int tag, int... references) throws IOException {
    newConstants.write(tag);
    writeShorts(new DataOutputStream(newConstants), references);
    return poolCount++;
  }

  private static void writeShorts(DataOutputStream out, int... values) throws IOException {
    for (int value : values) {
      out.writeShort(value);
    }
  }

  /** Of a field or a method, with its attributes. */
  private int endOf(int member) {
    int end = member + 8;
    for (int left = file.getChar(member + 6); left > 0; left--) {
      end += 6 + file.getInt(end + 2);
    }
    return end;
  }

  private String textAt(int reference) {
    int text = offsets[file.getChar(reference)];
    return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
  }

  /** Follows a reference to a class, or to a name and type, on to its name. */
  private String nameAt(int reference) {
    return textAt(offsets[file.getChar(reference)] + 1);
  }
}
