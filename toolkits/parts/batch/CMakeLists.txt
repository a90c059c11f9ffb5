add_library(alhena_batch STATIC
  batch.cpp calibration.cpp device.cpp dispatcher.cpp execution.cpp graph_size.cpp ledger.cpp mailbox.cpp periods.cpp
  plan.cpp relaxation.cpp settings.cpp simplex.cpp summary.cpp tasks.cpp worker.cpp)
target_link_libraries(alhena_batch PUBLIC Alhena::series Alhena::no_gpu PRIVATE Alhena::mpi fmt::fmt)
target_include_directories(alhena_batch PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(alhena_batch PRIVATE -O1)  # it builds sooner, and the time goes to the toolkit
alhena_reuse_headers(alhena_batch)
