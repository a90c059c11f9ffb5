package alhena.spark;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** A call's edges, whether they came as an array of structs or as a struct of arrays. */
final class Edges {
  final int count;

  private final int fields;
  private final ArrayData rows; // or null
  private final ArrayData[] columns;
  private InternalRow row;
  private int index;

  /** Throws IllegalArgumentException. */
  Edges(Signature signature, InternalRow arguments) {
    fields = signature.edge().size();
    rows = signature.hasColumns() ? null : arguments.getArray(0);
    columns = new ArrayData[rows == null ? fields : 0];
    if (rows == null) {
      InternalRow arrays = arguments.getStruct(0, fields);
      Arrays.setAll(columns, i -> arrays.isNullAt(i) ? null : arrays.getArray(i));
    }
    if (Arrays.stream(columns).anyMatch(column -> column == null || column.numElements() != columns[0].numElements()))
      throw new IllegalArgumentException("the arrays of the edges must have one length, and none may be null");
    count = (rows == null ? columns[0] : rows).numElements();
  }

  /** Chooses the edge that the other methods speak of. False if it is null as a whole. */
  boolean moveTo(int edge) {
    index = edge;
    if (rows == null)
      return true;
    row = rows.isNullAt(edge) ? null : rows.getStruct(edge, fields);
    return row != null;
  }

  /** A field's value is that of {@code holder(field)} at {@code place(field)}. */
  SpecializedGetters holder(int field) {
    return rows == null ? columns[field] : row;
  }

  int place(int field) {
    return rows == null ? index : field;
  }

  boolean isNull(int field) {
    return holder(field).isNullAt(place(field));
  }
}
