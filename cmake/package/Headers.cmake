# Read while installing, so that it sees what the headers include now, and not what they did when CMake last ran.

# Installs the public headers, and those that they reach. The public ones are alhena.hpp, those that it names, and the
# three below that it cannot name, as they depend on the device or need MPI.
function(alhena_install_headers source_folder include_folder)
  get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  set(waiting alhena.hpp core/cpu/backend.hpp gpu/backend.hpp core/comm/mpi.hpp)
  set(installed)
  while(waiting)
    list(POP_FRONT waiting header)
    list(APPEND installed ${header})
    cmake_path(APPEND prefix "${include_folder}" alhena ${header} OUTPUT_VARIABLE destination)
    cmake_path(GET destination PARENT_PATH folder)
    file(INSTALL "${source_folder}/${header}" DESTINATION "${folder}")

    file(STRINGS "${source_folder}/${header}" included REGEX "^#include \"alhena/")
    list(TRANSFORM included REPLACE "^#include \"alhena/([^\"]+)\".*" "\\1")
    list(APPEND waiting ${included})
    list(REMOVE_ITEM waiting ${installed})
  endwhile()
  set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} PARENT_SCOPE)
endfunction()
