# Every source here is a toolkit.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  alhena_add_program(${name})
  alhena_add_algorithm(toolkits_${name} ${source})
endforeach()
