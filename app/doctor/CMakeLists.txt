pkg_check_modules(numa REQUIRED IMPORTED_TARGET numa)
alhena_add_library(doctor doctor.cpp network.cpp PUBLIC Alhena::toolkit PRIVATE PkgConfig::numa)

# The part that depends on the device. A program links Alhena::doctor, and then one of these.
function(alhena_add_doctor_library device source)
  alhena_add_library(doctor_${device} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${source}
    PUBLIC Alhena::toolkit Alhena::${device})
endfunction()
alhena_add_doctor_library(no_gpu no_gpu_trial.cpp)
if(ALHENA_DEVICE STREQUAL "cuda")
  alhena_add_doctor_library(cuda gpu_trial.cpp)
endif()
