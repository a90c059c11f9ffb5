cmake_minimum_required(VERSION 3.22)
project(InMemory CXX)

find_package(Alhena 0.1 REQUIRED COMPONENTS engine mpi)
add_executable(in_memory in_memory.cpp)
target_link_libraries(in_memory PRIVATE Alhena::engine Alhena::mpi)
