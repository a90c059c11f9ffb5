cmake_minimum_required(VERSION 3.22)
project(Hits CXX)

find_package(Alhena 0.1 REQUIRED)
alhena_add_algorithm(hits hits.cpp)
