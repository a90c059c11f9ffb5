#!/bin/bash
# fetch_content_test.sh EXAMPLE CMAKE_OPTION...
# An example builds with the lines of docs/installing.md in place of find_package, from a git URL of this working tree.
source tests/library/answers.sh

git rev-parse --git-dir &>/dev/null || skip "this is not a git checkout"
mkdir "$scratch/origin"
git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -cT - | tar -xC "$scratch/origin"
cp -r "examples/$1" "$scratch/project"
code_block cmake 2 docs/installing.md | sed "s|YOUR_URL|file://$scratch/origin|; s|TAG_OR_COMMIT|main|" >"$scratch/lines"
sed -i -e "/^find_package/ { r $scratch/lines" -e 'd }' "$scratch/project/CMakeLists.txt"

cd "$scratch/origin"
expect 0 '*' git init --initial-branch main
expect 0 '*' git add .
expect 0 '*' git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -m "The working tree"

cd "$scratch/project"
expect 0 '*' cmake -G Ninja -B build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 "${@:2}"
expect 0 '*' cmake --build build --parallel "$(nproc)"
"check_$1" "build/$1"

[[ ! -e build/_deps/alhena-build/bin ]] || fail "Alhena's programs were built"
if [[ $1 == in_memory ]]; then
  expect 0 '' find build -name 'libalhena_app.a' -o -name 'libalhena_*gpu.a'
elif command -v nvcc >/dev/null; then
  has_kernels build/hits AddUp || fail "hits was not built for the GPU"
fi
