alhena_add_test(byte_stream_test byte_stream_test.cpp)
alhena_add_test(graph_files_test binary_test.cpp doubts_test.cpp graph_text.cpp text_test.cpp transform_test.cpp
  vertex_rows_test.cpp RANKS 1 3)
alhena_unite(graph_files_test COLD "doubts_test|text_test|vertex_rows_test")
alhena_add_python_test(arrow_edges_test arrow/edges_test.py)
alhena_add_python_test(arrow_damage_test arrow/damage_test.py)
alhena_add_python_test(outputs_test outputs_test.py)
alhena_add_python_test(xml_test xml_test.py)
