# Every build compiles the harness, so that it cannot rot. tests/fuzz/run makes the Clang build that links the targets.
add_library(fuzz_harness OBJECT readers.cpp)
target_link_libraries(fuzz_harness PUBLIC Alhena::io)

if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  foreach(parser any text mtx dimacs gemini alhena vertices labels personalize)
    add_executable(fuzz_${parser})
    target_link_libraries(fuzz_${parser} PRIVATE fuzz_harness -fsanitize=fuzzer)
  endforeach()
endif()
