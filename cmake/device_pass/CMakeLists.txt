# The GPU's half of alhena_add_algorithm, whose `target` and `source` this sees. CMake enables a language only at the top
# of a folder, so with a folder of its own the caller's project needs no CUDA.
alhena_enable_cuda()
add_library(${target}_cuda OBJECT)
alhena_compile_for(${target}_cuda cuda ${source})
target_link_libraries(${target}_cuda PRIVATE Alhena::toolkit Alhena::placement_cuda)
target_include_directories(${target}_cuda PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
target_compile_definitions(${target}_cuda PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
target_compile_options(${target}_cuda PRIVATE $<$<CONFIG:>:-O3>)
target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_cuda>)
