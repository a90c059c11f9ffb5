# Read while installing. A man page is made from the installed program's own --help, so the two cannot differ.

function(alhena_install_man_page name bin_folder man_folder)
  get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  cmake_path(APPEND prefix ${bin_folder} ${name} OUTPUT_VARIABLE program)
  cmake_path(APPEND prefix ${man_folder} man1 OUTPUT_VARIABLE folder)
  execute_process(COMMAND $ENV{DESTDIR}${program} --help OUTPUT_VARIABLE help RESULT_VARIABLE status ERROR_QUIET
    INPUT_FILE /dev/null TIMEOUT 60)
  if(NOT status EQUAL 0 OR NOT help MATCHES "^Usage: [^\n]*(\n [^\n]*)*\n\n([^.:\n]+)")
    message(STATUS "No man page for ${name}, which has no --help")
    return()
  endif()

  file(MAKE_DIRECTORY $ENV{DESTDIR}${folder})
  execute_process(COMMAND help2man --no-info "--name=${CMAKE_MATCH_2}" --output=$ENV{DESTDIR}${folder}/${name}.1
    $ENV{DESTDIR}${program} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(STATUS "No man page for ${name}: help2man is missing, or failed")
    return()
  endif()
  message(STATUS "Installing: $ENV{DESTDIR}${folder}/${name}.1")
  set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} ${folder}/${name}.1 PARENT_SCOPE)
endfunction()
