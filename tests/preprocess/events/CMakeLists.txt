alhena_add_test(github_test framing_test.cpp logs_test.cpp methods_test.cpp
  LINK github_events PROGRAMS preprocess_github datasets_generate toolkits_pagerank)
