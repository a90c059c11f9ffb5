# alhena_add_gpu_library(DEVICE RUNTIME) builds the back end, Alhena::DEVICE, against a CUDA runtime: the real one, or
# the tests' emulator.
function(alhena_add_gpu_library device runtime)
  set(sources bulk_memory.cpp cards.cpp device.cpp inventory.cpp layouts.cpp link.cpp nccl_library.cpp nccl_link.cpp options.cpp
    resources.cpp)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
  alhena_add_library(${device} ${sources} PUBLIC Alhena::graph ${runtime} PRIVATE ${CMAKE_DL_LIBS})
  alhena_compile_for(alhena_${device} ${device} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/building.cu
    ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/scan.cu)
endfunction()

alhena_add_library(no_gpu cards.cpp no_inventory.cpp options.cpp PUBLIC Alhena::graph)
if(ALHENA_DEVICE STREQUAL "cuda")
  alhena_add_gpu_library(cuda CUDA::cudart_static)
  target_compile_options(alhena_cuda PUBLIC ${ALHENA_PORTABLE_OPTION})
  # An older nvcc fails on the constrained destructors that GCC's std::variant uses unless it is told that there are none.
  set(is_old $<AND:$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>,$<VERSION_LESS:$<CUDA_COMPILER_VERSION>,12.4>>)
  target_compile_options(alhena_cuda PUBLIC $<${is_old}:-U__cpp_concepts> $<${is_old}:-D__cpp_concepts=201907L>)
endif()
