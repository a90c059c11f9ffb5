# Every build compiles the harness, so that it cannot rot. tests/fuzz/run makes the Clang build that links the targets.
add_library(fuzz_harness OBJECT readers.cpp)
target_link_libraries(fuzz_harness PUBLIC Alhena::graph)
add_library(fuzz_events_harness OBJECT events.cpp)
target_link_libraries(fuzz_events_harness PUBLIC github_events fmt::fmt)

if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  foreach(parser any text mtx dimacs metis matrix graphml gexf gemini alhena vertices labels personalize)
    add_executable(fuzz_${parser})
    target_link_libraries(fuzz_${parser} PRIVATE fuzz_harness -fsanitize=fuzzer)
  endforeach()
  add_executable(fuzz_events)
  target_link_libraries(fuzz_events PRIVATE fuzz_events_harness -fsanitize=fuzzer)
endif()
