package alhena.spark;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.StructType;

/** A function whose argument types are not yet known. Each constant is spelled as in SQL. */
enum Algorithm implements UnboundFunction {
  pagerank("pagerank", Value.REAL, "rank", true, "damping tolerance iterations personalize precision"),
  eigenvector("eigenvector", Value.REAL, "score", true, "tolerance iterations"),
  katz("katz", Value.REAL, "score", true, "alpha beta raw tolerance iterations"),
  hits("hits", Value.REAL, "hub authority", true, "tolerance iterations"),
  betweenness("bc", Value.REAL, "score", false, "source samples seed"),
  closeness("closeness", Value.REAL, "score", false, "harmonic samples seed"),
  similar("similar", Value.REAL, "score", false, "source measure"),
  bfs("bfs", Value.REAL, "distance", false, "source"),
  sssp("sssp", Value.REAL, "distance", true, "source weights"),
  components("cc", Value.VERTEX, "component", false, ""),
  strong_components("scc", Value.VERTEX, "component", false, ""),
  leiden("leiden", Value.VERTEX, "community", true, "objective resolution seed iterations"),
  cdlp("cdlp", Value.VERTEX, "community", false, "iterations"),
  kcore("kcore", Value.COUNT, "core", false, ""),
  lcc("lcc", Value.REAL, "score", false, "");

  enum Value { REAL, COUNT, VERTEX }

  final String measure; // the engine's name for it
  final Value value;
  final List<String> fields;
  final boolean usesWeights;
  final List<String> ownOptions;
  final List<String> options;

  Algorithm(String measure, Value value, String fields, boolean usesWeights, String ownOptions) {
    this.measure = measure;
    this.value = value;
    this.fields = List.of(fields.split(" "));
    this.usesWeights = usesWeights;
    this.ownOptions = ownOptions.isEmpty() ? List.of() : List.of(ownOptions.split(" "));
    Stream<String> common = Stream.of("undirected", "unweighted", "simplify", "vertices", "device");
    options = Stream.concat(this.ownOptions.stream(), common).toList();
  }

  @Override
  public String description() {
    return name() + "(edges[, options]) gives each vertex's " + String.join(" and ", fields) + ", as the toolkit "
        + measure + " does. Options: " + String.join(", ", options);
  }

  @Override
  public BoundFunction bind(StructType arguments) {
    return new GraphFunction(Signature.of(this, arguments));
  }
}
