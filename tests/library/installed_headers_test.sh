#!/bin/bash
# installed_headers_test.sh BUILD
# Each public header compiles by itself from an installation, which holds no header that the compiler did not read.
source tests/support/expect.sh

expect 0 '*' cmake --install "$1" --component library --prefix "$scratch/installed"
root=$scratch/installed/include/alhena
mapfile -t public < <(sed -n 's|^#include "alhena/\(.*\)"|\1|p' alhena.hpp)
public+=(alhena.hpp core/cpu/backend.hpp gpu/backend.hpp core/comm/mpi.hpp)

while read -r header; do
  [[ "${public[*]/#//} " == *"/${header#alhena/} "* ]] || fail "docs/api.md names $header, which alhena.hpp does not"
done < <(grep -oE '[a-z_/]+\.hpp' docs/api.md)

export PKG_CONFIG_PATH=$scratch/installed/lib/pkgconfig:$scratch/installed/lib64/pkgconfig:${PKG_CONFIG_PATH:-}
for header in "${public[@]}"; do
  case $header in
    core/comm/mpi.hpp) read -ra flags <<<"$(pkg-config --cflags alhena-mpi)" ;;
    gpu/backend.hpp) read -ra flags <<<"$(pkg-config --cflags alhena-engine) -isystem tests/emulator/include" ;;
    *) read -ra flags <<<"$(pkg-config --cflags alhena-engine)" ;;
  esac
  echo "#include \"alhena/$header\"" >"$scratch/alone.cpp"
  expect 0 '' "$CXX" -std=c++20 "${flags[@]}" -fsyntax-only -MMD -MF "$scratch/alone.d" "$scratch/alone.cpp"
  grep -o '/include/alhena/[^ ]*' "$scratch/alone.d" >>"$scratch/read"
done

# Gemini's headers are public as a folder.
expect 0 '' diff -r compat/core "$root/compat/core"
rm -r "$root/compat/core"
expect 0 '' diff <(sort -u "$scratch/read") <(find "$root" -type f -printf '/include/alhena/%P\n' | sort)
