package alhena.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.catalog.functions.AggregateFunction;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The aggregate {@code edges(source, target[, weight])}. It gives a struct of arrays, and so makes no object for each
 * edge, as collect_list does on both sides of a shuffle.
 */
final class EdgeCollector implements AggregateFunction<Serializable, InternalRow> {
  private static final long serialVersionUID = 1;
  private static final String[] FIELDS = {"source", "target", "weight"};

  static final UnboundFunction UNBOUND = new UnboundFunction() {
    @Override
    public String name() {
      return "edges";
    }

    @Override
    public String description() {
      return "edges(source, target[, weight]) collects a group's edges, for the other functions";
    }

    @Override
    public BoundFunction bind(StructType arguments) {
      return new EdgeCollector(arguments);
    }
  };

  private final DataType[] given;
  private final DataType vertex;
  private final boolean isString;

  private EdgeCollector(StructType arguments) {
    given = Arrays.stream(arguments.fields()).map(StructField::dataType).toArray(DataType[] ::new);
    Signature.require(given.length == 2 || given.length == 3 && Types.isNumber(given[2]),
        "it takes a source, a target, and perhaps a number for the weight");
    vertex = Signature.commonType(List.of(given[0], given[1]));
    isString = Types.isString(vertex);
  }

  @Override
  public String name() {
    return "edges";
  }

  @Override
  public String canonicalName() {
    return "alhena.edges" + Arrays.toString(given);
  }

  @Override
  public DataType[] inputTypes() {
    return given.clone();
  }

  @Override
  public DataType resultType() {
    StructType result = new StructType();
    for (int i = 0; i < given.length; ++i)
      result = result.add(FIELDS[i] + "s", DataTypes.createArrayType(typeOf(i), false), false);
    return result;
  }

  @Override
  public EdgeColumns newAggregationState() {
    return new EdgeColumns(given.length);
  }

  @Override
  public EdgeColumns update(Serializable state, InternalRow edge) {
    EdgeColumns edges = EdgeColumns.of(state);
    for (int i = 0; i < given.length; ++i) {
      if (edge.isNullAt(i)) {
        throw new IllegalArgumentException("alhena.edges: the edge "
            + Types.shown(given.length, at -> edge.isNullAt(at) ? null : edge.get(at, given[at])) + " has a null "
            + FIELDS[i] + ". Correct it, or filter it out");
      }
    }
    edges.columns[0].addVertex(edge, 0, given[0], isString);
    edges.columns[1].addVertex(edge, 1, given[1], isString);
    if (given.length == 3)
      edges.columns[2].add(Double.doubleToRawLongBits(Types.number(edge, 2, given[2])));
    return edges;
  }

  @Override
  public EdgeColumns merge(Serializable state, Serializable other) {
    EdgeColumns edges = EdgeColumns.of(state);
    EdgeColumns more = EdgeColumns.of(other);
    for (int i = 0; i < given.length; ++i) edges.columns[i].addAll(more.columns[i]);
    return edges;
  }

  @Override
  public InternalRow produceResult(Serializable state) {
    EdgeColumns edges = EdgeColumns.of(state);
    Object[] arrays = new Object[given.length];
    Arrays.setAll(arrays, i -> edges.columns[i].toArray(typeOf(i)));
    return new GenericInternalRow(arrays);
  }

  private DataType typeOf(int column) {
    return column < 2 ? vertex : DataTypes.DoubleType;
  }

  // Spark compares expressions, to collect a group's edges once for several functions.
  @Override
  public boolean equals(Object other) {
    return other instanceof EdgeCollector collector && Arrays.equals(given, collector.given);
  }

  @Override
  public int hashCode() {
    return canonicalName().hashCode();
  }
}
