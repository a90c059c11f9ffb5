# The kernel emulator. Link `emulator`, `emulator_asan` or `emulator_tsan`, and CUDA source compiles as plain C++.

find_package(Boost 1.71 REQUIRED COMPONENTS context)
find_package(Threads REQUIRED)

add_library(emulator STATIC
  runtime/arena.cpp runtime/blocks.cpp runtime/cards.cpp runtime/memory.cpp runtime/sanitizers.cpp runtime/streams.cpp)
target_include_directories(emulator BEFORE PUBLIC include)
target_compile_definitions(emulator INTERFACE ALHENA_HD=)
target_compile_options(emulator PRIVATE -O1 -fno-sanitize=all INTERFACE -Wno-unknown-pragmas)
target_link_libraries(emulator PRIVATE Boost::context OpenMP::OpenMP_CXX Threads::Threads)

# Sanitizers do not mix, so in a build that has its own, these two add none.
function(add_sanitized_emulator name sanitizers)
  add_library(${name} INTERFACE)
  target_link_libraries(${name} INTERFACE emulator)
  if(NOT ALHENA_SANITIZE)
    target_compile_options(${name} INTERFACE -fsanitize=${sanitizers} -fno-sanitize-recover=all -g1)
    target_link_options(${name} INTERFACE -fsanitize=${sanitizers})
  endif()
endfunction()
add_sanitized_emulator(emulator_asan address,alignment,bounds)
add_sanitized_emulator(emulator_tsan thread)

alhena_add_test(emulator_test atomics_test.cpp runtime_test.cpp LINK emulator)
target_compile_options(emulator_test PRIVATE -O0)
alhena_add_shell_test(emulator_nvcc_test nvcc_test.sh)

# The planted faults need all three builds.
if(ALHENA_SANITIZE)
  return()
endif()

foreach(build emulator emulator_asan emulator_tsan)
  add_executable(planted_${build} planted.cpp planted_main.cpp)
  target_compile_options(planted_${build} PRIVATE -O0)
  target_link_libraries(planted_${build} PRIVATE ${build} Alhena::app)
endforeach()
alhena_add_test(emulator_faults_test faults_test.cpp
  PROGRAMS planted_emulator planted_emulator_asan planted_emulator_tsan)
target_compile_definitions(emulator_faults_test PRIVATE PLANTED_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
