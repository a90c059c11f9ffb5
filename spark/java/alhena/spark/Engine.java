package alhena.spark;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.resource.ResourceInformation;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The call into the native engine, with what Spark gave the current task. */
final class Engine {
  private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
  private static final Set<String> WARNED = ConcurrentHashMap.newKeySet();

  private Engine() {}

  /** jni.cpp uses the members by name. */
  private static final class Task {
    private final TaskContext context = TaskContext.get(); // null on the driver, which evaluates constants itself
    final int threads = context == null ? 1 : context.cpus();
    final String gpu;
    final boolean needsGpu;
    String device;
    String warning;

    Task(String wish) {
      ResourceInformation gpus = context == null || wish.equals("cpu") ? null : context.resourcesJMap().get("gpu");
      gpu = gpus == null || gpus.addresses().length == 0 ? "" : gpus.addresses()[0];
      needsGpu = wish.equals("gpu");
    }

    void afterRound() {
      if (context != null && context.isInterrupted())
        throw new TaskKilledException();
    }
  }

  /**
   * Each of the algorithm's fields in turn, with a value for each id. Throws IllegalArgumentException for bad input,
   * and IllegalStateException for any other failure.
   */
  static double[] run(Algorithm algorithm, Graph graph, Options options) {
    NativeLibrary.load();
    Task task = new Task(options.device());
    long start = System.nanoTime();
    double[] values = compute(algorithm.measure, options.own().toArray(), graph, options, task);
    if (!task.warning.isEmpty() && WARNED.add(task.warning))
      LOG.warn("Using the CPU: {}", task.warning);
    LOG.info("{} of {} vertices and {} edges on {} took {} ms", algorithm, graph.vertices, graph.ends.length / 2,
        task.device, (System.nanoTime() - start) / 1_000_000);
    return values;
  }

  private static native double[] compute(String measure, Object[] ownOptions, Graph graph, Options options, Task task);
}
