pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libisal libarchive libxxhash)
find_package(absl REQUIRED)
alhena_add_library(io
  label_lookup.cpp labels.cpp memory_source.cpp result_file.cpp simplify.cpp vertex_files.cpp write_edges.cpp
  binary/alhena_edges.cpp binary/alhena_file.cpp binary/alhena_source.cpp binary/gemini_source.cpp
  bytes/byte_stream.cpp bytes/copies.cpp bytes/file.cpp bytes/shared_output.cpp
  numbering/integer_dictionary.cpp numbering/number_map.cpp numbering/relabel.cpp numbering/renumber.cpp
  numbering/text_parcels.cpp
  text/content.cpp text/edge_list_layout.cpp text/edge_parser.cpp text/fields.cpp text/heading.cpp
  text/label_dictionary.cpp text/numbered_layouts.cpp text/rows.cpp text/sample.cpp
  text/text_file.cpp text/text_source.cpp
  PUBLIC Alhena::comm
  PRIVATE PkgConfig::codecs absl::flat_hash_map)
# Spark's library takes the last two groups, which must not reach the text readers.
alhena_unite(alhena_io "text/.*" "relabel|renumber|vertex_files|integer_dictionary|write_edges"
  "binary/.*|copies" "memory_source|simplify|label_lookup|number_map|result_file|shared_output|text_parcels")
