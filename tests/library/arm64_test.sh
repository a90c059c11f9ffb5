#!/bin/bash
# arm64_test.sh FOLDER: every program cross-compiles for arm64, and the engine passes its tests under qemu. The
# libraries are the distribution's own for arm64, unpacked into FOLDER, which needs no root.
source tests/library/answers.sh

for tool in aarch64-linux-gnu-g++ qemu-aarch64 apt-get; do command -v $tool >/dev/null || skip "$tool is missing"; done
root=$1/root
if [[ ! -e $root/complete ]]; then
  mkdir -p "$1"/apt/{lists,archives}/partial "$root"
  touch "$1/apt/status"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o Dir::State="$1/apt" -o Dir::Cache="$1/apt"
    -o Dir::State::status="$1/apt/status" -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=1)
  mapfile -t packages < <(awk '$1 ~ /^(build|test)$/ && $2 ~ /-dev$/ && $2 !~ /mpi/ { print $2 }' scripts/packages.txt)
  "${apt[@]}" update || skip "the lists of packages for arm64 could not be fetched"
  "${apt[@]}" install --yes --download-only --no-install-recommends "${packages[@]}" ||
    skip "the packages for arm64 could not be fetched"
  for package in "$1"/apt/archives/*.deb; do dpkg-deb --extract "$package" "$root"; done
  find "$root" -lname '/*' -exec bash -c 'ln -sfn "$0$(readlink "$1")" "$1"' "$root" {} \;
  touch "$root/complete"
fi

# MPI is the one that the Python package has, which needs no library until there are several ranks.
cat >"$1/toolchain.cmake" <<END
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_SYSROOT $root)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(ENV{PKG_CONFIG_SYSROOT_DIR} $root)
set(ENV{PKG_CONFIG_LIBDIR} $root/usr/lib/aarch64-linux-gnu/pkgconfig:$root/usr/share/pkgconfig)
END
expect 0 '*' cmake -S . -B "$1/build" -G Ninja --toolchain "$1/toolchain.cmake" -DALHENA_CUDA=OFF -DALHENA_TESTS=ON \
  -DALHENA_ANY_MPI=ON
mapfile -t programs < <(printf '%s\n' {toolkits,preprocess}/*.cpp datasets/generate.cpp | sed 's/[.]cpp//; s,/,_,')
ninja -C "$1/build" engine_cpu "${programs[@]}"

# The C library must be the loader's own, and not the compiler's: with that one, pthread_create never returns.
emulated=(qemu-aarch64 -L "$root" -E "LD_LIBRARY_PATH=$root/lib/aarch64-linux-gnu:/usr/aarch64-linux-gnu/lib")
ALHENA_TEST_DEVICE=cpu RC_PARAMS='seed=1 max_success=10' "${emulated[@]}" "$1/build/tests/engine/engine_cpu"
expect 0 '*' "${emulated[@]}" "$1/build/bin/preprocess/convert" "$scratch/graph.txt" "$scratch/graph.dat"
expect 0 '*' "${emulated[@]}" "$1/build/bin/toolkits/bfs" "$scratch/graph.dat" --source 9 --output "$scratch/depths.tsv"
expect_table "$(awk '{ print $1, $2, 1 }' "$scratch/graph.txt" | plain_distances 9)" grep -v inf "$scratch/depths.tsv"
