alhena_add_library(openrank history.cpp month.cpp series.cpp trends.cpp PUBLIC Alhena::toolkit)
alhena_unite(alhena_openrank ".*")
