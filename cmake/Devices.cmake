# Sets ALHENA_DEVICE to `cuda` if this build has an nvcc that will do, and else to `no_gpu`.

include(${CMAKE_CURRENT_LIST_DIR}/CudaArchitectures.cmake)

set(ALHENA_DEVICE no_gpu)
if(NOT ALHENA_CUDA)
  return()
endif()

include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  find_program(ALHENA_REFUSED_NVCC nvcc)
  if(ALHENA_REFUSED_NVCC)
    message(WARNING "Building for the CPU only: ${ALHENA_REFUSED_NVCC} cannot compile a test program. Check that it "
      "supports this C++ compiler, and any cards that CUDAARCHS names. Then use a new build folder.")
  endif()
  return()
endif()

execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE nvcc_banner)
if(nvcc_banner MATCHES "release ([0-9]+\\.[0-9]+)" AND CMAKE_MATCH_1 VERSION_LESS 12.2)
  message(WARNING "Building for the CPU only: ${CMAKE_CUDA_COMPILER} is CUDA ${CMAKE_MATCH_1}, and the kernels need 12.2 "
    "or later. Put a newer nvcc on PATH, and use a new build folder.")
  return()
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND "$ENV{CUDAARCHS}" STREQUAL "")
  alhena_choose_architectures(architectures ${CMAKE_CUDA_COMPILER})
  set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "CUDA architectures")
endif()
alhena_enable_cuda()
find_package(CUDAToolkit REQUIRED)
set(ALHENA_DEVICE cuda)

# Profilers and sanitizers then name source lines. The kernels' instructions are the same.
add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>)
