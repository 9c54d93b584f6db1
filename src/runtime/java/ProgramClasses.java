package refute;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives each case the program's classes with new static state. A new loader does that exactly. It
 * is far faster to keep the classes with their compiled code, clear their static fields and run
 * their initialisers again, though those then run before main, not at a class's first use.
 */
public final class ProgramClasses {
  private static final Set<String> REDIRECTED =
      Set.of("java/lang/System.exit", "java/lang/IO.readln");
  // Methods whose effect outlasts a case, or depends on the JVM's end.
  private static final Set<String> UNSERVED =
      Set.of("addShutdownHook", "setDaemon", "setProperty", "setDefaultUncaughtExceptionHandler");

  // Of the present loader's classes. The initialisers are in the order in which they first ended.
  private static final Map<Field, Object> zeroByField = new HashMap<>();
  private static final List<Method> initialisers = new ArrayList<>();
  private static volatile int unfinishedInitialisers;

  private final Map<String, byte[]> bytesByName = new HashMap<>();
  private final boolean takesBatches;
  private String obstacle;
  private ClassLoader loader;

  /** For batches it keeps the classes, and the real standard streams are not the case's. */
  ProgramClasses(Path folder, boolean takesBatches) throws IOException {
    this.takesBatches = takesBatches;
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.toArray(Path[]::new)) {
        String file = folder.relativize(path).toString();
        if (file.endsWith(".class")) {
          String name = file.substring(0, file.lastIndexOf('.')).replace('/', '.');
          bytesByName.put(name, patched(Files.readAllBytes(path)));
        }
      }
    }
  }

  /** Why a warm JVM cannot run these classes as a fresh one would, or null. */
  String obstacle() {
    return obstacle;
  }

  ClassLoader loaderForNextCase() throws ReflectiveOperationException {
    // A class whose initialiser has failed is of no further use.
    if (loader == null || !takesBatches || unfinishedInitialisers > 0) {
      zeroByField.clear();
      initialisers.clear();
      unfinishedInitialisers = 0;
      loader = newLoader();
    }
    for (Map.Entry<Field, Object> entry : zeroByField.entrySet()) {
      entry.getKey().set(null, entry.getValue());
    }
    for (Method initialiser : initialisers.toArray(Method[]::new)) {
      initialiser.invoke(null);
    }
    return loader;
  }

  /** The JVM calls this in place of a class's own initialiser. */
  public static void initialise(Class<?> owner) throws ReflectiveOperationException {
    unfinishedInitialisers++;
    for (Field field : owner.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
        field.setAccessible(true);
        zeroByField.put(field, Array.get(Array.newInstance(field.getType(), 1), 0));
      }
    }
    for (Method method : owner.getDeclaredMethods()) {
      if (method.getName().equals(ClassPatch.INITIALISER)) {
        method.setAccessible(true);
        method.invoke(null);
        initialisers.add(method);
      }
    }
    unfinishedInitialisers--;
  }

  private byte[] patched(byte[] bytes) throws IOException {
    ClassPatch patch = new ClassPatch(bytes);
    for (String name : patch.usedNames()) {
      if (UNSERVED.contains(name) || (takesBatches && name.equals("java/io/FileDescriptor"))) {
        obstacle = "it uses " + name;
      }
    }
    patch.redirect(REDIRECTED);
    if (takesBatches) {
      patch.makeResettable();
    }
    return patch.bytes();
  }

  private ClassLoader newLoader() {
    return new ClassLoader(JavaHost.class.getClassLoader()) {
      // The program's classes come first: a failed search of the parent is slow.
      @Override
      protected synchronized Class<?> loadClass(String name, boolean resolve)
          throws ClassNotFoundException {
        byte[] bytes = bytesByName.get(name);
        if (bytes == null) {
          return Class.forName(name, false, getParent());
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
      }
    };
  }
}
