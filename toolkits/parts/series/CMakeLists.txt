# What openrank and batch share: following vertices from one period to the next.
alhena_add_library(series history.cpp standings.cpp trends.cpp PUBLIC Alhena::toolkit)
target_include_directories(alhena_series PUBLIC ${PROJECT_SOURCE_DIR})
alhena_unite(alhena_series ".*")
