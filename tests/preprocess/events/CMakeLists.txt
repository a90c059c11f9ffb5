alhena_add_python_test(github_tables_test tables_test.py)
alhena_add_test(github_test cache_test.cpp explain_test.cpp exports_test.cpp framing_test.cpp logs_test.cpp methods_test.cpp
  LINK github_events PROGRAMS preprocess_github datasets_generate toolkits_pagerank)
alhena_unite(github_test "cache_test|explain_test|exports_test")
