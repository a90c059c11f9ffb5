package alhena.spark;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Turns one graph's edges into one array of (vertex, value), in label order. Each task gets a copy. */
final class GraphFunction implements ScalarFunction<ArrayData> {
  private static final long serialVersionUID = 1;

  private record Call(Graph graph, Options options, ArrayData result) {}

  private final Signature signature;

  // Spark copies an expression into the filters that it pushes down, as before inline or explode, and so asks for the
  // same graph up to three times running.
  private transient Call last;

  GraphFunction(Signature signature) {
    this.signature = signature;
  }

  @Override
  public String name() {
    return signature.algorithm().name();
  }

  @Override
  public String canonicalName() {
    return "alhena." + name() + "(" + signature.arguments().json() + ")";
  }

  @Override
  public DataType[] inputTypes() {
    return Arrays.stream(signature.arguments().fields()).map(StructField::dataType).toArray(DataType[] ::new);
  }

  @Override
  public DataType resultType() {
    StructType row = new StructType().add("vertex", signature.vertex(), false);
    Algorithm.Value value = signature.algorithm().value;
    DataType number = value == Algorithm.Value.COUNT ? DataTypes.IntegerType : DataTypes.DoubleType;
    for (String field : signature.algorithm().fields)
      row = row.add(field, value == Algorithm.Value.VERTEX ? signature.vertex() : number, false);
    return DataTypes.createArrayType(row, false);
  }

  @Override
  public ArrayData produceResult(InternalRow arguments) {
    if (arguments.isNullAt(0))
      return null;
    StructType fields = signature.options();
    boolean hasOptions = fields.size() > 0 && !arguments.isNullAt(1);
    Options.Given given = new Options.Given(fields, hasOptions ? arguments.getStruct(1, fields.size()) : null);
    try {
      return answer(
          new Graph(signature, new Edges(signature, arguments), given), Options.of(signature.algorithm(), given));
    } catch (IllegalArgumentException error) {
      throw new IllegalArgumentException("alhena." + name() + ": " + error.getMessage());
    } catch (IllegalStateException error) {
      throw new IllegalStateException("alhena." + name() + ": " + error.getMessage(), error.getCause());
    }
  }

  private ArrayData answer(Graph graph, Options options) {
    Call known = last;
    if (known != null && known.options.equals(options) && known.graph.isSameAs(graph))
      return known.result;
    double[] values = Engine.run(signature.algorithm(), graph, options);
    Object[] rows = new Object[graph.vertices];
    for (int id = 0; id < rows.length; ++id) {
      Object[] row = new Object[1 + values.length / rows.length];
      row[0] = graph.labels[id];
      for (int field = 1; field < row.length; ++field)
        row[field] = valueOf(values[(field - 1) * rows.length + id], graph);
      rows[id] = new GenericInternalRow(row);
    }
    ArrayData result = new GenericArrayData(rows);
    last = new Call(graph, options, result);
    return result;
  }

  private Object valueOf(double number, Graph graph) {
    if (signature.algorithm().value == Algorithm.Value.REAL)
      return number;
    return signature.algorithm().value == Algorithm.Value.VERTEX ? graph.labels[(int) number] : (int) number;
  }

  // Spark compares expressions to match GROUP BY with SELECT, and to reuse what it has cached.
  @Override
  public boolean equals(Object other) {
    return other instanceof GraphFunction function && signature.equals(function.signature);
  }

  @Override
  public int hashCode() {
    return canonicalName().hashCode();
  }
}
