import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.graphx.Edge;
import org.apache.spark.graphx.Graph;
import org.apache.spark.graphx.GraphXUtils;
import org.apache.spark.graphx.lib.ConnectedComponents;
import org.apache.spark.graphx.lib.PageRank;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;
import scala.reflect.ClassTag;

/**
 * Times Alhena's SQL functions beside GraphX, from one cached table of daily edges to every vertex's value on the
 * driver. The arguments are the number of trials, and then one undirected edge list for each day.
 *
 * <p>GraphX treats sinks in another way, but an undirected graph has none, so the answers must agree round for round.
 */
public final class BesideGraphX {
  private static final int ROUNDS = 20;
  private static final double TRIAL_SECONDS = 2; // a shorter run is repeated, and the mean taken
  private static final ClassTag<Object> INT = ClassTag.apply(int.class);

  /** Each way gives (day * 2^32 + vertex, value). */
  private record Way(String name, Supplier<List<Tuple2<Object, Object>>> run) {}

  private final SparkSession spark;
  private final Dataset<Row> edges;
  private final int days;
  private final int cores;

  private BesideGraphX(SparkSession spark, List<String> files) {
    this.spark = spark;
    days = files.size();
    cores = spark.sparkContext().defaultParallelism();
    Dataset<Row> all = null;
    for (int day = 0; day < days; ++day) {
      Dataset<Row> one = spark.read()
                             .schema("source LONG, target LONG")
                             .options(Map.of("sep", "\t", "comment", "#"))
                             .csv(files.get(day))
                             .withColumn("day", lit((long) day));
      all = day == 0 ? one : all.union(one);
    }
    edges = all.cache();
    edges.createOrReplaceTempView("edges");
  }

  public static void main(String[] arguments) throws IOException {
    SparkConf settings = new SparkConf().set("spark.sql.catalog.alhena", "alhena.spark.Functions");
    GraphXUtils.registerKryoClasses(settings);
    try (SparkSession spark = SparkSession.builder().config(settings).getOrCreate()) {
      BesideGraphX bench = new BesideGraphX(spark, List.of(arguments).subList(1, arguments.length));
      System.out.printf("%d days, %,d edges, %d cores%n", bench.days, bench.edges.count(), bench.cores);
      bench.compare(true, Integer.parseInt(arguments[0]));
      bench.compare(false, Integer.parseInt(arguments[0]));
    }
  }

  /** The first trial warms the JVM. Each way's best of the others counts. */
  private void compare(boolean ranks, int trials) {
    List<Way> ways = List.of(new Way("Alhena", () -> alhena(ranks, "alhena.edges(source, target)")),
        new Way("Alhena, from collect_list", () -> alhena(ranks, "collect_list(struct(source, target))")),
        new Way("GraphX, all days as one graph", () -> graphx(ranks, edges)),
        new Way("GraphX, a graph a day", () -> graphxByDay(ranks)));
    double[] best = new double[ways.size()];
    Arrays.fill(best, Double.POSITIVE_INFINITY);
    Map<Long, Double> expected = null;
    for (int trial = 0; trial <= trials; ++trial) {
      for (int way = 0; way < ways.size(); ++way) {
        System.gc();
        long start = System.nanoTime();
        List<Tuple2<Object, Object>> rows;
        int runs = 0;
        do {
          rows = ways.get(way).run().get();
          ++runs;
        } while (System.nanoTime() - start < TRIAL_SECONDS * 1e9);
        if (trial > 0)
          best[way] = Math.min(best[way], (System.nanoTime() - start) / 1e9 / runs);
        if (expected == null)
          expected = answers(ranks, rows);
        requireSame(expected, answers(ranks, rows), ways.get(way).name());
      }
    }
    for (int way = 0; way < ways.size(); ++way) {
      System.out.printf("%-10s  %-30s %7.2f s %6.1f times Alhena's%n", ranks ? "pagerank" : "components",
          ways.get(way).name(), best[way], best[way] / best[0]);
    }
  }

  private List<Tuple2<Object, Object>> alhena(boolean ranks, String collecting) {
    String call =
        ranks ? "pagerank(%s, named_struct('undirected', true, 'iterations', " + ROUNDS + "))" : "components(%s)";
    String query = "SELECT day, inline(alhena." + call + ") FROM edges GROUP BY day";
    List<Tuple2<Object, Object>> values = new ArrayList<>();
    for (Row row : spark.sql(query.formatted(collecting)).collectAsList()) {
      values.add(new Tuple2<>(row.getLong(0) << 32 | row.getLong(1), row.get(2)));
    }
    return values;
  }

  private List<Tuple2<Object, Object>> graphxByDay(boolean ranks) {
    List<Tuple2<Object, Object>> values = new ArrayList<>();
    for (int day = 0; day < days; ++day) values.addAll(graphx(ranks, edges.where(col("day").equalTo(day))));
    return values;
  }

  /** With one partition for each core, and no shuffle of the edges. Components follow an edge both ways as it is. */
  private List<Tuple2<Object, Object>> graphx(boolean ranks, Dataset<Row> table) {
    JavaRDD<Edge<Object>> arcs = table.queryExecution().toRdd().toJavaRDD().coalesce(cores).flatMap(row -> {
      long source = row.getLong(2) << 32 | row.getLong(0);
      long target = row.getLong(2) << 32 | row.getLong(1);
      Edge<Object> forward = new Edge<>(source, target, 1);
      return (ranks && source != target ? List.of(forward, new Edge<Object>(target, source, 1)) : List.of(forward))
          .iterator();
    });
    Graph<Object, Object> graph =
        Graph.fromEdges(arcs.rdd(), 1, StorageLevel.MEMORY_ONLY(), StorageLevel.MEMORY_ONLY(), INT, INT);
    Graph<Object, Object> result =
        ranks ? PageRank.run(graph, ROUNDS, 0.15, INT, INT) : ConnectedComponents.run(graph, INT, INT);
    RDD<Tuple2<Object, Object>> vertices = result.vertices();
    List<Tuple2<Object, Object>> values = vertices.toJavaRDD().collect();
    result.unpersist(false);
    graph.unpersist(false);
    return values;
  }

  /** Scales each day's ranks to sum to 1, and takes the day out of a component's name. */
  private Map<Long, Double> answers(boolean ranks, List<Tuple2<Object, Object>> rows) {
    double[] sums = new double[days];
    for (Tuple2<Object, Object> row : rows) sums[(int) ((Long) row._1() >> 32)] += ((Number) row._2()).doubleValue();
    Map<Long, Double> values = new HashMap<>();
    for (Tuple2<Object, Object> row : rows) {
      long key = (Long) row._1();
      values.put(key, ranks ? (Double) row._2() / sums[(int) (key >> 32)] : (Long) row._2() & 0xFFFFFFFFL);
    }
    return values;
  }

  private static void requireSame(Map<Long, Double> expected, Map<Long, Double> found, String name) {
    if (!expected.keySet().equals(found.keySet()))
      throw new IllegalStateException(name + " has other vertices");
    expected.forEach((key, value) -> {
      if (!(Math.abs(found.get(key) - value) <= 1e-10 * value)) {
        throw new IllegalStateException(name + " gives " + found.get(key) + " where Alhena gives " + value);
      }
    });
  }
}
