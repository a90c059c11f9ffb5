alhena_add_library(openrank month.cpp series.cpp PUBLIC Alhena::series)
alhena_unite(alhena_openrank ".*")
