alhena_add_library(openrank history.cpp month.cpp series.cpp trends.cpp PUBLIC Alhena::toolkit)
target_include_directories(alhena_openrank PUBLIC ${PROJECT_SOURCE_DIR})
alhena_unite(alhena_openrank ".*")
