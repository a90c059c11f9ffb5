#!/bin/bash
# engine_alone_test.sh fetched | installed BUILD
# The program of docs/api.md builds on a machine that seems to have no Expat, ISA-L, Boost, MPI or nvcc.
source tests/library/answers.sh

mkdir "$scratch/project" "$scratch/modules" "$scratch/headers"
code_block 'int main' docs/api.md >"$scratch/project/reference.cpp"
cp examples/in_memory/in_memory.cpp "$scratch/project"
cat >"$scratch/project/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.22)
project(Reference CXX)
find_package(Alhena 0.1 REQUIRED COMPONENTS ${components})
add_executable(reference reference.cpp)
target_link_libraries(reference PRIVATE Alhena::engine)
END
if [[ $1 == fetched ]]; then
  fetch_instead "$scratch/project/CMakeLists.txt"
else
  expect 0 '*' cmake --install "$2" --component library --prefix "$scratch/installed"
fi
cd "$scratch/project"

# pkg-config sees only the modules that the engine may need, and the others' headers stop the compiler.
for module in fmt libxxhash numa absl_flat_hash_map; do
  folder=$(pkg-config --variable=pcfiledir "$module")
  ln -s "$folder/${module/flat_hash_map/}"*.pc "$scratch/modules"
done
for header in lzma.h expat.h isa-l/igzip_lib.h boost/config.hpp; do
  install -D <(echo '#error this library is hidden') "$scratch/headers/$header"
done
export PKG_CONFIG_LIBDIR=$scratch/modules PKG_CONFIG_PATH='' CPATH=$scratch/headers${CPATH:+:$CPATH}
! pkg-config --exists libisal || skip "this pkg-config adds folders of its own, as conda's does"

# build OPTION...
build() {
  expect 0 '*' cmake -G Ninja -B build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 "$@"
  expect 0 '*' cmake --build build
}
build -DCMAKE_DISABLE_FIND_PACKAGE_{MPI,Boost,CUDAToolkit}=ON -DCMAKE_CUDA_COMPILER=NOTFOUND \
  -DCMAKE_PREFIX_PATH="$scratch/installed" -Dcomponents=engine
expect 0 '0 3 1 inf ' build/reference
expect 1 '' grep -E -e '(-l|/lib)(lzma|expat|isal|boost|mpi|cuda)' build/build.ninja

if [[ $1 == installed ]]; then
  expect 1 '*Alhena needs*ISA-L*' cmake -G Ninja -B whole -DCMAKE_PREFIX_PATH="$scratch/installed"
  read -ra flags <<<"$(pkg-config --cflags --libs "$scratch"/installed/lib*/pkgconfig/alhena-engine.pc)"
  expect 0 '' "$CXX" build/CMakeFiles/reference.dir/reference.cpp.o "${flags[@]}" -o linked
  expect 0 '0 3 1 inf ' ./linked
  exit
fi

expect 0 '*' find build/_deps/alhena-build -name '*.o'
(($(wc -l <<<"$output") <= 15)) || fail "the engine alone builds too many objects:" "$output"

# Several ranks need MPI, and still nothing else.
printf '%s\n' 'add_executable(in_memory in_memory.cpp)' 'target_link_libraries(in_memory Alhena::engine Alhena::mpi)' \
  >>CMakeLists.txt
build -DCMAKE_DISABLE_FIND_PACKAGE_MPI=OFF
check_in_memory build/in_memory
