alhena_add_program(convert convert.cpp)
