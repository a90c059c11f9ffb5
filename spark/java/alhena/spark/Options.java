package alhena.spark;

import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** The options of one graph that are single values. jni.cpp reads the fields by name; -1 iterations is no limit. */
record Options(double damping, double tolerance, long iterations, boolean singlePrecision, boolean undirected,
    boolean simplify, String device) {
  static Options of(Given given) {
    long iterations = -1;
    if (given.has("iterations")) {
      iterations = Types.integer(given.row, given.at("iterations"), given.type("iterations"));
      if (iterations < 0)
        throw new IllegalArgumentException("the iterations must be 0 or more");
    }
    return new Options(given.number("damping", 0.85), given.number("tolerance", 1e-6), iterations,
        given.choice("precision", "double", "single").equals("single"), given.flag("undirected"),
        given.flag("simplify"), given.choice("device", "auto", "cpu", "gpu"));
  }

  /** The struct of options as the query gave it. Reading a null throws IllegalArgumentException. */
  record Given(StructType fields, InternalRow row) {
    boolean has(String name) {
      return fields.getFieldIndex(name).isDefined();
    }

    int at(String name) {
      int at = fields.fieldIndex(name);
      if (row == null || row.isNullAt(at))
        throw new IllegalArgumentException("the option " + name + " is null");
      return at;
    }

    DataType type(String name) {
      return fields.apply(name).dataType();
    }

    boolean flag(String name) {
      return has(name) && Boolean.TRUE.equals(value(name));
    }

    double number(String name, double otherwise) {
      return has(name) ? Types.number(row, at(name), type(name)) : otherwise;
    }

    /** The first choice is the default. */
    String choice(String name, String... choices) {
      String choice = has(name) ? value(name).toString().toLowerCase(Locale.ROOT) : choices[0];
      if (List.of(choices).contains(choice))
        return choice;
      throw new IllegalArgumentException(
          "the option " + name + " is '" + choice + "', and must be one of " + String.join(", ", choices));
    }

    Object value(String name) {
      int at = at(name);
      return row.get(at, type(name));
    }
  }
}
