package alhena.spark;

import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * Alhena's SQL functions. The setting {@code spark.sql.catalog.alhena=alhena.spark.Functions} makes them {@code
 * alhena.pagerank} and so on, in every language.
 */
public final class Functions implements FunctionCatalog {
  private String name;

  @Override
  public void initialize(String name, CaseInsensitiveStringMap settings) {
    this.name = name;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Identifier[] listFunctions(String[] namespace) {
    return all()
        .filter(function -> namespace.length == 0)
        .map(function -> Identifier.of(namespace, function.name()))
        .toArray(Identifier[] ::new);
  }

  @Override
  public UnboundFunction loadFunction(Identifier identifier) throws NoSuchFunctionException {
    return all()
        .filter(function -> identifier.namespace().length == 0 && function.name().equalsIgnoreCase(identifier.name()))
        .findAny()
        .orElseThrow(() -> new NoSuchFunctionException(identifier));
  }

  private static Stream<UnboundFunction> all() {
    return Stream.concat(Stream.of(EdgeCollector.UNBOUND), Stream.of(Algorithm.values()));
  }
}
