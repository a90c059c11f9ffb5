# Installs the programs and the documentation. libexec/alhena has a checkout's folders, so that a job script serves in
# both. Each program also gets a link in bin, with a prefix that cannot clash, and a man page.

set(root ${CMAKE_INSTALL_LIBEXECDIR}/alhena)
file(RELATIVE_PATH root_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/alhena)
file(RELATIVE_PATH plugins_from_program ${CMAKE_INSTALL_FULL_LIBEXECDIR}/alhena/folder ${CMAKE_INSTALL_FULL_LIBDIR}/alhena/plugins)
file(MAKE_DIRECTORY ${staging}/bin)

install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/ManPage.cmake COMPONENT programs)

function(alhena_install_command command path)
  file(CREATE_LINK ${root_from_bin}/${path} ${staging}/bin/${command} SYMBOLIC)
  install(FILES ${staging}/bin/${command} TYPE BIN COMPONENT programs)
  install(CODE "alhena_install_man_page(${command} [[${CMAKE_INSTALL_BINDIR}]] [[${CMAKE_INSTALL_MANDIR}]])"
    COMPONENT programs)
endfunction()

foreach(folder toolkits preprocess datasets)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(FILTER targets INCLUDE REGEX "^${folder}_")
  foreach(target ${targets})
    string(REGEX REPLACE "^${folder}_" "" name ${target})
    get_target_property(type ${target} TYPE)
    get_target_property(linked ${target} LINK_LIBRARIES)
    if(Alhena::app IN_LIST linked)
      set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${plugins_from_program})
      install(TARGETS ${target} DESTINATION ${root}/${folder} COMPONENT programs)
    elseif(type STREQUAL "UTILITY")
      install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/${folder}/${name} DESTINATION ${root}/${folder} COMPONENT programs)
    else()
      continue()  # the one command, or a program for Gemini, which has no --help
    endif()
    alhena_install_command(alhena-${name} ${folder}/${name})
  endforeach()
endforeach()

install(TARGETS toolkits_alhena DESTINATION ${root}/toolkits COMPONENT programs)
alhena_install_command(alhena toolkits/alhena)

install(DIRECTORY slurm torque DESTINATION ${root} USE_SOURCE_PERMISSIONS OPTIONAL COMPONENT programs
  PATTERN configure EXCLUDE)
configure_file(slurm/configure ${staging}/configure @ONLY)
install(PROGRAMS ${staging}/configure DESTINATION ${root}/slurm COMPONENT programs)
alhena_install_command(alhena-slurm-configure slurm/configure)

set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc/alhena)
install(FILES README.md LICENSE DESTINATION ${documents} COMPONENT programs)
install(DIRECTORY docs examples DESTINATION ${documents} COMPONENT programs PATTERN build EXCLUDE)
