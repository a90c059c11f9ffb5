# A .deb and a tarball of the whole installation, in build/packages.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME alhena)
set(CPACK_PACKAGE_FILE_NAME alhena-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Alhena project")
set(CPACK_PACKAGE_DESCRIPTION "PageRank and other toolkits that run over MPI ranks, on CPUs or GPUs; a preprocessor
that turns GitHub's event logs into graphs; and the C++ library for writing
further algorithms.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

if(MPI_CXX_LIB_NAMES MATCHES mpich)
  set(launcher mpich)
  set(mpi_headers libmpich-dev)
else()
  set(launcher openmpi-bin)
  set(mpi_headers libopenmpi-dev)
endif()

# Shared libraries are read off the programs. What only the library's users need is recommended, so that a compute node
# can do without a compiler.
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${launcher}, curl")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, cmake, make, pkg-config, ${mpi_headers}, libabsl-dev, \
libboost-program-options-dev, libbz2-dev, libexpat1-dev, libfmt-dev, libisal-dev, liblzma-dev, libnuma-dev, \
libxxhash-dev, libzstd-dev")

include(CPack)
