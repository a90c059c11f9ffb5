package alhena.spark;

import java.util.List;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.StructType;

/** A function whose argument types are not yet known. Each constant is spelled as in SQL. */
enum Algorithm implements UnboundFunction {
  pagerank("each vertex's rank; the ranks sum to 1", "damping", "tolerance", "iterations", "personalize", "precision",
      "undirected", "unweighted", "simplify", "vertices", "device"),
  components("the smallest vertex in each vertex's weakly connected component", "vertices", "device");

  private final String result;
  final List<String> options;

  Algorithm(String result, String... options) {
    this.result = result;
    this.options = List.of(options);
  }

  @Override
  public String description() {
    return name() + "(edges[, options]) gives " + result + ". Options: " + String.join(", ", options);
  }

  @Override
  public BoundFunction bind(StructType arguments) {
    return new GraphFunction(Signature.of(this, arguments));
  }
}
