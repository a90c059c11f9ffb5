# All that builds and tests Alhena, from conda-forge, but for MPI: load the site's, or add openmpi. See docs/installing.md.
name: alhena
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler
  - cmake
  - make
  - ninja
  - pkg-config
  - bzip2
  - expat
  - fmt
  - isa-l
  - libabseil
  - libboost-devel
  - liblzma-devel
  - libnuma
  - rapidjson
  - simdjson
  - xxhash
  - zstd
  - curl
  # For the tests.
  - gmock
  - gtest
  - rapidcheck
  - git
  - help2man
  - jq
  - python=3.13
  - xz
