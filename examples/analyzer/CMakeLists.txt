cmake_minimum_required(VERSION 3.22)
project(Survey CXX)

find_package(Alhena 0.1 REQUIRED)
add_executable(survey survey.cpp)
target_link_libraries(survey PRIVATE Alhena::analyzer)
