# Which cards the kernels are compiled for, unless the user says. Every architecture is another pass of nvcc over them.

# The A100's. With it comes PTX, which the driver compiles for any later card.
set(ALHENA_PORTABLE_ARCHITECTURE 80)

# A driver cannot compile PTX from a toolkit newer than itself, which is common on clusters. So a portable build also
# holds machine code for the H100. It is made from the same PTX, so only the assembler runs twice.
set(is_portable $<STREQUAL:$<TARGET_PROPERTY:CUDA_ARCHITECTURES>,${ALHENA_PORTABLE_ARCHITECTURE}>)
set(ALHENA_PORTABLE_OPTION "$<$<AND:$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>,${is_portable}>:--generate-code=arch=compute_80$<COMMA>code=sm_90>")

# alhena_choose_architectures(RESULT NVCC) gives those of this machine's cards that NVCC can compile the kernels for, or
# else the portable one. Whatever nvidia-smi does, NVCC accepts the result.
function(alhena_choose_architectures result nvcc)
  set(oldest 70)  # the V100, whose threads are the first that may wait for one another within a warp
  execute_process(COMMAND ${nvcc} --list-gpu-arch OUTPUT_VARIABLE supported ERROR_QUIET)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE printed ERROR_QUIET TIMEOUT 20)

  # Errors come on standard output too, and some hold a version.
  string(REGEX MATCHALL "[^\r\n]+" cards "${printed}")
  list(FILTER cards INCLUDE REGEX "^[0-9]+\\.[0-9]$")
  list(REMOVE_DUPLICATES cards)

  set(chosen "")
  foreach(card ${cards})
    string(REPLACE "." "" architecture ${card})
    if(architecture LESS oldest)
      message(WARNING "This build will not use the GPU of compute capability ${card}: the kernels need 7.0 or later.")
    elseif(supported MATCHES "compute_${architecture}(\n|$)")
      list(APPEND chosen ${architecture})
    elseif(architecture LESS ALHENA_PORTABLE_ARCHITECTURE)
      message(WARNING "This build will not use the GPU of compute capability ${card}, which ${nvcc} has dropped. "
        "Put the nvcc of CUDA 12 on PATH, and use a new build folder.")
    endif()
  endforeach()

  if(chosen)
    message(STATUS "Kernels are for this machine's GPUs: ${chosen}. CUDAARCHS names others")
  else()
    set(chosen ${ALHENA_PORTABLE_ARCHITECTURE})
    message(STATUS "Kernels are for any GPU from the A100 on. CUDAARCHS names others")
  endif()
  set(${result} ${chosen} PARENT_SCOPE)
endfunction()
