pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libisal libarchive libxxhash)
find_package(absl REQUIRED)
alhena_add_library(io
  alhena_edges.cpp alhena_file.cpp alhena_source.cpp byte_stream.cpp copies.cpp file.cpp gemini_source.cpp
  label_lookup.cpp labels.cpp memory_source.cpp relabel.cpp renumber.cpp result_file.cpp shared_output.cpp
  simplify.cpp text_parcels.cpp vertex_files.cpp write_edges.cpp
  integer_dictionary.cpp number_map.cpp
  text/content.cpp text/edge_list_layout.cpp text/edge_parser.cpp text/fields.cpp text/heading.cpp
  text/label_dictionary.cpp text/numbered_layouts.cpp text/rows.cpp text/sample.cpp
  text/text_file.cpp text/text_source.cpp
  PUBLIC Alhena::comm
  PRIVATE PkgConfig::codecs absl::flat_hash_map)
# Spark's library takes the last two groups, which must not reach the text readers.
alhena_unite(alhena_io "text/.*" "relabel|renumber|vertex_files|integer_dictionary|write_edges"
  "alhena_.*|gemini_source|copies" "memory_source|simplify|label_lookup|number_map|result_file|shared_output|text_parcels")
