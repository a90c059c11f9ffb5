alhena_add_test(byte_stream_test byte_stream_test.cpp)
alhena_add_test(graph_files_test binary_test.cpp graph_text.cpp text_test.cpp transform_test.cpp RANKS 1 3)
