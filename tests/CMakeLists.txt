find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

set(ALHENA_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Public graphs and event logs with known answers")

add_subdirectory(support)
add_subdirectory(emulator)

# Every other folder with a CMakeLists.txt holds the tests of the floor that it is named after.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt core/*/CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "/(support|emulator)/CMakeLists.txt$")
if(ALHENA_ANY_MPI)
  list(FILTER lists INCLUDE REGEX "/engine/CMakeLists.txt$")
endif()
foreach(list ${lists})
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
