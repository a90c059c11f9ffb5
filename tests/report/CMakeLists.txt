alhena_add_builtin(emulated_openrank openrank emulated)

# OpenRank and the report share a program, as the report shows OpenRank's months.
set(toolkits bc bfs cc cdlp kcore lcc openrank pagerank sssp)
list(TRANSFORM toolkits PREPEND toolkits_)
alhena_add_test(report_test openrank_test.cpp report_test.cpp ../toolkits/workspace.cpp
  PROGRAMS ${toolkits} preprocess_convert preprocess_github emulated_openrank)
target_compile_definitions(report_test PRIVATE EMULATED_OPENRANK="$<TARGET_FILE:emulated_openrank>")

alhena_add_python_test(page_test page_test.py)
alhena_add_python_test(ranking_test ranking_test.py)
