#!/bin/bash
# old_cuda_test.sh CMAKE FOLDER: everything that uses CUDA compiles with the oldest release that Alhena supports, for the
# oldest card. The toolkit comes from conda-forge, and stays in FOLDER. OLD_NVCC names another nvcc.
source tests/support/expect.sh

cmake=$1 toolkit=$2
nvcc=${OLD_NVCC:-$toolkit/bin/nvcc}
if [[ ! -x $nvcc ]]; then
  [[ -z ${OLD_NVCC:-} ]] || fail "$OLD_NVCC is not a program"
  command -v micromamba >/dev/null || skip "this needs micromamba, or OLD_NVCC naming the nvcc of a CUDA 12"
  micromamba create --yes --quiet --prefix "$toolkit" --override-channels --channel conda-forge cuda-version=12.2 \
    cuda-nvcc-tools cuda-nvcc-dev_linux-64 cuda-cudart-dev cuda-cudart-static cuda-cccl ||
    skip "micromamba could not install CUDA 12.2"
fi

build=$scratch/build
expect 0 '*CUDA compiler identification is NVIDIA 12.*' env CUDACXX="$nvcc" CUDAARCHS=70-real \
  "$cmake" -S . -B "$build" -DALHENA_TESTS=ON -DALHENA_SPARK=OFF -DALHENA_WERROR=ON \
  -DCMAKE_CUDA_FLAGS_RELEASE=-O0 # which is for the host's half alone

# commands PATTERN prints those of the build that match.
commands() {
  jq -r --arg pattern "$1" '.[] | select(.command | test($pattern)) | "cd \(.directory | @sh) && \(.command)"' \
    "$build/compile_commands.json"
}

# Reading the engine's headers is most of a measure's time, so one source holds them all, and users' toolkits too.
all=$build/analyzer/cuda/pagerank.cu
printf '#include "%s"\n' "$PWD"/examples/{hits/hits,nearest/nearest}.cpp >>"$all"
for source in "$PWD"/analyzer/measures/*.cpp; do grep -qF "$source" "$all" || echo "#include \"$source\"" >>"$all"; done

{
  commands 'measure_pagerank_cuda.dir'
  commands '[.]cu ' | grep -v '/measure_[a-z_]*_cuda.dir'
  commands 'alhena_cuda.dir.*[.]cpp[.]o ' | sed 's/$/ -fsyntax-only/'
} >"$scratch/commands"
for source in "$all" gpu/*.cu gpu/device.cpp; do
  grep -qF "/${source##*/}" "$scratch/commands" || fail "the build does not compile $source"
done
expect 0 '*' xargs -a "$scratch/commands" -d '\n' -n 1 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-2}" bash -c
