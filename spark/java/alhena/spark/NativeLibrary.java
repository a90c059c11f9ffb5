package alhena.spark;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.io.FileUtils;

/** Loads the engine from the jar. The JVM ties a library's file to one class loader, so each unpacks its own. */
final class NativeLibrary {
  private static final String PLATFORM =
      System.getProperty("os.name").toLowerCase(Locale.ROOT) + "-" + System.getProperty("os.arch");

  private static boolean loaded = false;

  private NativeLibrary() {}

  /** Throws IllegalStateException, and then tries again at the next call. */
  static synchronized void load() {
    if (loaded)
      return;
    Path folder = null;
    try {
      String files = new String(read("files.txt"), StandardCharsets.UTF_8);
      folder = Files.createTempDirectory("alhena").toAbsolutePath();
      for (String file : files.split("\n")) Files.write(folder.resolve(file), read(file));
      System.load(folder.resolve("libalhena_spark.so").toString());
      loaded = true;
    } catch (IOException | UnsatisfiedLinkError error) {
      throw new IllegalStateException("cannot load the native library: " + error.getMessage()
              + ". Build the jar on a system like the executors', and let java.io.tmpdir be writable and not noexec",
          error);
    } finally {
      if (folder != null)
        FileUtils.deleteQuietly(folder.toFile()); // a loaded library needs its file no longer
    }
  }

  private static byte[] read(String file) throws IOException {
    try (InputStream stream = NativeLibrary.class.getResourceAsStream(PLATFORM + "/" + file)) {
      if (stream == null)
        throw new FileNotFoundException("the jar has none for " + PLATFORM);
      return stream.readAllBytes();
    }
  }
}
