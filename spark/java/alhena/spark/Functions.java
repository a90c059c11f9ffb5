package alhena.spark;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * Alhena's SQL functions. The setting {@code spark.sql.catalog.alhena=alhena.spark.Functions} makes them {@code
 * alhena.pagerank} and {@code alhena.components}, in every language.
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
    return Arrays.stream(Algorithm.values())
        .filter(algorithm -> namespace.length == 0)
        .map(algorithm -> Identifier.of(namespace, algorithm.name()))
        .toArray(Identifier[] ::new);
  }

  @Override
  public UnboundFunction loadFunction(Identifier identifier) throws NoSuchFunctionException {
    for (Algorithm algorithm : Algorithm.values()) {
      if (identifier.namespace().length == 0 && algorithm.name().equalsIgnoreCase(identifier.name())) {
        return algorithm;
      }
    }
    throw new NoSuchFunctionException(identifier);
  }
}
