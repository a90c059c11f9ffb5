package alhena.spark;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** One checked graph, in arrays that share nothing with Spark's rows. jni.cpp reads the fields by name. */
final class Graph {
  /** Each edge takes two places in one Java array. */
  private static final int MAX_EDGES = 1_000_000_000;

  final int vertices;
  final Object[] labels; // by id
  final int[] ends; // the ids of each edge's source and target
  final double[] weights; // by edge, or empty
  final double[] preferences; // each vertex's share of the teleport, or empty
  final int[] sources; // the ids that the option names

  /** Throws IllegalArgumentException, naming the edge or option that is wrong. */
  Graph(Signature signature, Edges edges, Options.Given options) {
    int count = edges.count;
    if (count > MAX_EDGES)
      throw new IllegalArgumentException("a graph may have " + MAX_EDGES + " edges, not " + count);
    boolean weighted = signature.algorithm().usesWeights && signature.edge().size() == 3 && !options.flag("unweighted");
    ends = new int[2 * count];
    weights = new double[weighted ? count : 0];

    Numbering numbering = Numbering.of(signature.vertex());
    readEdges(edges, signature.edge(), numbering);
    if (options.has("vertices"))
      readVertices(options, "vertices", numbering);
    vertices = numbering.size();
    int[] preferred = options.has("personalize") ? readVertices(options, "personalize", numbering) : null;
    String naming = numbering.size() > vertices ? "personalize" : "source";
    sources = options.has("source") ? readVertices(options, "source", numbering) : new int[0];

    Numbering.Order order = numbering.order();
    labels = order.labels();
    int[] idOfCode = order.idOfCode();
    if (labels.length > vertices) {
      throw new IllegalArgumentException(naming + " names " + labels[idOfCode[vertices]]
          + ", which is not in the graph. The option vertices can add it");
    }
    Arrays.setAll(sources, i -> idOfCode[sources[i]]);
    for (int end = 0; end < ends.length; ++end) ends[end] = idOfCode[ends[end]];
    preferences = preferred == null ? new double[0] : readPreferences(options, preferred, idOfCode);
  }

  boolean isSameAs(Graph other) {
    return Arrays.equals(ends, other.ends) && Arrays.equals(weights, other.weights)
        && Arrays.equals(labels, other.labels) && Arrays.equals(preferences, other.preferences)
        && Arrays.equals(sources, other.sources);
  }

  private void readEdges(Edges edges, StructType type, Numbering numbering) {
    DataType[] types = {type.apply(0).dataType(), type.apply(1).dataType()};
    DataType weight = weights.length > 0 ? type.apply(2).dataType() : null;
    for (int i = 0; i < edges.count; ++i) {
      if (!edges.moveTo(i))
        throw badEdge(i, null, type, "is null");
      for (int end = 0; end < 2; ++end) {
        if (edges.isNull(end))
          throw badEdge(i, edges, type, end == 0 ? "has a null source" : "has a null target");
        ends[2 * i + end] = numbering.code(edges.holder(end), edges.place(end), types[end]);
      }
      if (weight == null)
        continue;
      if (edges.isNull(2))
        throw badEdge(i, edges, type, "has a null weight");
      weights[i] = Types.number(edges.holder(2), edges.place(2), weight);
      if (!isWeight(weights[i]))
        throw badEdge(i, edges, type, "has a weight that is negative or not finite");
    }
  }

  private IllegalArgumentException badEdge(int index, Edges edges, StructType type, String problem) {
    IntFunction<Object> value =
        field -> edges.isNull(field) ? null : edges.holder(field).get(edges.place(field), type.apply(field).dataType());
    String shown = edges == null ? "" : ", " + Types.shown(type.size(), value) + ",";
    return new IllegalArgumentException(
        "edge " + (index + 1) + " of " + ends.length / 2 + shown + " " + problem + ". Correct it, or filter it out");
  }

  /** The codes of an option's vertices: one, the elements of an array, or the keys of a map. */
  private static int[] readVertices(Options.Given options, String name, Numbering numbering) {
    Object value = options.value(name);
    ArrayData list = value instanceof ArrayData array ? array : new GenericArrayData(new Object[] {value});
    if (value instanceof MapData map)
      list = map.keyArray();
    DataType type = Signature.vertexTypeIn(options.type(name));
    int[] codes = new int[list.numElements()];
    if (codes.length == 0 && name.equals("source"))
      throw new IllegalArgumentException("the option source has no vertices");
    for (int i = 0; i < codes.length; ++i) {
      if (list.isNullAt(i))
        throw new IllegalArgumentException("the option " + name + " holds a null vertex");
      codes[i] = numbering.code(list, i, type);
    }
    return codes;
  }

  private double[] readPreferences(Options.Given options, int[] codes, int[] idOfCode) {
    double[] shares = new double[vertices];
    ArrayData given = options.value("personalize") instanceof MapData map ? map.valueArray() : null;
    DataType type = options.type("personalize") instanceof MapType map ? map.valueType() : null;
    for (int i = 0; i < codes.length; ++i) {
      int id = idOfCode[codes[i]];
      double share = given == null ? 1 : given.isNullAt(i) ? Double.NaN : Types.number(given, i, type);
      if (!isWeight(share)) {
        throw new IllegalArgumentException(
            "personalize gives " + labels[id] + " a weight that is null, negative or not finite");
      }
      shares[id] += share;
    }
    return shares;
  }

  private static boolean isWeight(double weight) {
    return weight >= 0 && Double.isFinite(weight);
  }
}
