cmake_minimum_required(VERSION 3.22)
project(Nearest CXX)

find_package(Alhena 0.1 REQUIRED)
alhena_add_algorithm(nearest nearest.cpp)
