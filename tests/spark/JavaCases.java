import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.inline;
import static org.apache.spark.sql.functions.struct;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.resource.ResourceProfile;
import org.apache.spark.resource.ResourceProfileBuilder;
import org.apache.spark.resource.TaskResourceRequests;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.types.StructType;

/** The cases of functions_test.py that need Java. It checks what they return. */
public final class JavaCases {
  private JavaCases() {}

  /** The manual's query, in tasks that have one CPU and no GPU, so that two share an executor. */
  public static List<String> rankInSmallTasks(SparkSession spark) {
    Column edges = collect_list(struct(col("source"), col("target"), col("weight")));
    Dataset<Row> ranks = spark.table("edges")
                             .groupBy("day")
                             .agg(call_function("alhena.pagerank", edges).as("ranks"))
                             .select(col("day"), inline(col("ranks")));
    ResourceProfile small = new ResourceProfileBuilder().require(new TaskResourceRequests().cpus(1)).build();
    return ranks.javaRDD().map(row -> row.mkString("\t")).withResources(small).collect();
  }

  /** Loads the jar many times over, and asks each copy from several threads for the components of one edge. */
  public static List<String> runInClassLoaders(String jar, int count) throws IOException {
    URL[] path = {Path.of(jar).toUri().toURL()};
    List<String> answers = new ArrayList<>();
    for (int round = 0; round < count; ++round) {
      try (URLClassLoader loader = new URLClassLoader(path, SparkSession.class.getClassLoader())) {
        int first = 4 * round;
        answers.addAll(IntStream.range(first, first + 4).parallel().mapToObj(i -> componentOf(loader, i)).toList());
      }
      if (round % 4 == 3)
        System.gc(); // unloads the libraries of the loaders so far
    }
    return answers;
  }

  private static String componentOf(ClassLoader loader, int vertex) {
    try {
      Class<?> functions = loader.loadClass("alhena.spark.Functions");
      if (functions.getClassLoader() != loader)
        return "a shared class";
      ScalarFunction<?> components = (ScalarFunction<?>) ((FunctionCatalog) functions.getConstructor().newInstance())
                                         .loadFunction(Identifier.of(new String[0], "components"))
                                         .bind(StructType.fromDDL("edges ARRAY<STRUCT<source: INT, target: INT>>"));
      ArrayData edges = new GenericArrayData(new Object[] {row(vertex + 1, vertex)});
      InternalRow last = ((ArrayData) components.produceResult(row(edges))).getStruct(1, 2);
      return last.getInt(0) + " in " + last.getInt(1);
    } catch (Exception error) {
      return error.toString();
    }
  }

  private static InternalRow row(Object... values) {
    return new GenericInternalRow(values);
  }
}
