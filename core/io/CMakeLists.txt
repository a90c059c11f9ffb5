pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libisal libarchive libxxhash)
alhena_add_library(io
  alhena_file.cpp alhena_source.cpp byte_stream.cpp file.cpp gemini_source.cpp label_lookup.cpp labels.cpp memory_source.cpp
  open_graph.cpp result_file.cpp shared_output.cpp text_parcels.cpp write_alhena.cpp write_graph.cpp
  PUBLIC Alhena::comm
  PRIVATE PkgConfig::codecs)
