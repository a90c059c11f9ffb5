package alhena.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The types of one call, checked while Spark analyses the query. {@code options} has its names in lower case, and
 * {@code vertex} is the type of the vertices in the result.
 */
record Signature(Algorithm algorithm, StructType arguments, StructType edge, StructType options, DataType vertex)
    implements Serializable {
  /** Throws UnsupportedOperationException, which Spark reports as an AnalysisException. */
  static Signature of(Algorithm algorithm, StructType arguments) {
    require(arguments.size() == 1 || arguments.size() == 2, "it takes an array of edges, and perhaps options");
    StructType edge = edgeIn(arguments.apply(0).dataType());
    require(edge.size() == 2 || edge.size() == 3,
        "give the edges as alhena.edges(source, target) or collect_list(struct(source, target)), perhaps with a weight");
    require(edge.size() == 2 || Types.isNumber(edge.apply(2).dataType()),
        "an edge's third field is its weight, and must be a number");
    StructType options =
        arguments.size() == 2 ? checkOptions(algorithm, arguments.apply(1).dataType()) : new StructType();

    List<DataType> vertexTypes = new ArrayList<>(List.of(edge.apply(0).dataType(), edge.apply(1).dataType()));
    for (StructField option : options.fields()) {
      if (List.of("vertices", "personalize", "source").contains(option.name()))
        vertexTypes.add(vertexTypeIn(option.dataType()));
    }
    return new Signature(algorithm, arguments, edge, options, commonType(vertexTypes));
  }

  boolean hasColumns() {
    return arguments.apply(0).dataType() instanceof StructType;
  }

  /** The fields of an array of structs, or the elements of a struct of arrays. Anything else has none. */
  private static StructType edgeIn(DataType edges) {
    if (edges instanceof ArrayType array && array.elementType() instanceof StructType row)
      return row;
    StructType edge = new StructType();
    for (StructField column : edges instanceof StructType columns ? columns.fields() : new StructField[0]) {
      if (!(column.dataType() instanceof ArrayType array))
        return new StructType();
      edge = edge.add(column.name(), array.elementType());
    }
    return edge;
  }

  static DataType vertexTypeIn(DataType option) {
    return option instanceof ArrayType list ? list.elementType()
        : option instanceof MapType map     ? map.keyType()
                                            : option;
  }

  static DataType commonType(List<DataType> types) {
    if (types.stream().allMatch(Types::isString))
      return DataTypes.StringType;
    require(types.stream().allMatch(Types::isInteger),
        "the vertices must be all integers, or all strings with the default collation. Cast them");
    return types.stream().anyMatch(type -> type instanceof LongType) ? DataTypes.LongType : DataTypes.IntegerType;
  }

  private static StructType checkOptions(Algorithm algorithm, DataType type) {
    require(type instanceof StructType, "give the options as a struct, such as named_struct('device', 'cpu')");
    StructType options = new StructType();
    for (StructField field : ((StructType) type).fields()) {
      String name = field.name().toLowerCase(Locale.ROOT);
      require(algorithm.options.contains(name),
          "there is no option '" + field.name() + "'. The options are " + String.join(", ", algorithm.options));
      require(options.getFieldIndex(name).isEmpty(), "the option " + name + " is given twice");
      checkOption(name, field.dataType());
      options = options.add(name, field.dataType());
    }
    require(options.getFieldIndex("tolerance").isEmpty() || options.getFieldIndex("iterations").isEmpty(),
        "give tolerance or iterations, not both");
    return options;
  }

  private static void checkOption(String name, DataType type) {
    String must = "the option " + name + " must be ";
    switch (name) {
      case "damping", "tolerance", "alpha", "beta", "resolution" -> require(Types.isNumber(type), must + "a number");
      case "iterations", "samples", "seed" -> require(Types.isInteger(type), must + "an integer");
      case "precision", "device", "measure", "objective", "weights" -> require(Types.isString(type), must + "a string");
      case "source" -> require(!(type instanceof MapType), must + "a vertex, or an array of them");
      case "vertices" -> require(type instanceof ArrayType, must + "an array of vertices");
      case "personalize" -> require(
          type instanceof ArrayType || type instanceof MapType map && Types.isNumber(map.valueType()),
          must + "an array of vertices, or a map from vertices to weights");
      default -> require(type instanceof BooleanType, must + "true or false");
    }
  }

  static void require(boolean condition, String otherwise) {
    if (!condition) throw new UnsupportedOperationException(otherwise);
  }
}
