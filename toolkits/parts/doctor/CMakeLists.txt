pkg_check_modules(numa REQUIRED IMPORTED_TARGET numa)
alhena_add_library(doctor doctor.cpp network.cpp PUBLIC Alhena::toolkit PRIVATE PkgConfig::numa)
target_include_directories(alhena_doctor PUBLIC ${PROJECT_SOURCE_DIR})

# The part that depends on the device. A program links Alhena::doctor, and then one of these.
function(alhena_add_doctor_library device source)
  alhena_add_library(doctor_${device} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${source}
    PUBLIC Alhena::toolkit Alhena::${device})
  target_include_directories(alhena_doctor_${device} PRIVATE ${PROJECT_SOURCE_DIR})
endfunction()
alhena_add_doctor_library(no_gpu no_gpu_trial.cpp)
if(ALHENA_DEVICE STREQUAL "cuda")
  alhena_add_doctor_library(cuda gpu_trial.cpp)
endif()
