pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
find_package(absl REQUIRED)

# Edges and labels in memory. Nothing here may call the library below.
alhena_add_library(edges
  label_lookup.cpp labels.cpp memory_source.cpp simplify.cpp
  numbering/integer_dictionary.cpp numbering/number_map.cpp numbering/renumber.cpp numbering/text_parcels.cpp
  text/label_dictionary.cpp
  PUBLIC Alhena::comm
  PRIVATE PkgConfig::xxhash absl::flat_hash_map)
# Spark's library takes this group, which must not reach Abseil.
alhena_unite(alhena_edges "label_lookup|labels|memory_source|simplify|number_map|renumber|text_parcels")

if(NOT codecs_FOUND)
  return()
endif()

# Reading and writing files.
alhena_add_library(io
  result_file.cpp vertex_files.cpp vertex_names.cpp write_edges.cpp
  arrow/batch_builder.cpp arrow/column.cpp arrow/edge_batch.cpp arrow/edge_file.cpp arrow/encoder.cpp arrow/parts.cpp
  arrow/plugin.cpp arrow/table_source.cpp
  binary/alhena_edges.cpp binary/alhena_file.cpp binary/alhena_source.cpp binary/gemini_source.cpp
  bytes/byte_stream.cpp bytes/copies.cpp bytes/decompressors.cpp bytes/file.cpp bytes/shared_output.cpp
  numbering/relabel.cpp
  output/columnar_table.cpp output/destination.cpp output/edge_cells.cpp output/label_cells.cpp
  output/packed_file.cpp output/speller.cpp output/table_writer.cpp
  text/attributes.cpp text/columns.cpp text/content.cpp text/edge_list_layout.cpp text/edge_numbering.cpp
  text/edge_parser.cpp text/plain_pairs.cpp text/ends.cpp text/entries.cpp text/fields.cpp text/heading.cpp text/hindsight.cpp
  text/lookalikes.cpp text/marked_rows.cpp text/matrix.cpp text/metis.cpp text/numbered_layouts.cpp text/recognise.cpp
  text/respell.cpp text/rows.cpp text/sample.cpp text/text_file.cpp text/text_source.cpp text/vertex_rows.cpp
  xml/write_xml.cpp xml/xml_graph.cpp xml/xml_parser.cpp xml/xml_source.cpp
  PUBLIC Alhena::edges
  PRIVATE PkgConfig::codecs PkgConfig::xxhash BZip2::BZip2 ${CMAKE_DL_LIBS})
# These look only at the head of a file.
alhena_unite(alhena_io COLD "columns|edge_list_layout|ends|heading|lookalikes|marked_rows|numbered_layouts|recognise|respell")
# These work by the batch, and Arrow's own code takes the time.
alhena_unite(alhena_io COLD "batch_builder|edge_file|encoder|parts|plugin|table_source")
# Spark's library takes the last group, which must not reach the text readers or the writers.
alhena_unite(alhena_io
  "attributes|content|edge_numbering|edge_parser|fields|hindsight|matrix|metis|plain_pairs|rows|sample|text_file|text_source|vertex_rows"
  "column|edge_batch" "xml/xml_.*" "byte_stream|decompressors" "entries|relabel|vertex_files|vertex_names|write_edges"
  "output/.*|result_file|write_xml" "binary/.*|copies|shared_output")
