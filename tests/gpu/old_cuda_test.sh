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
  "$cmake" -S . -B "$build" -DALHENA_WERROR=ON

# Only the kernels are wanted, so nvcc stops before the host's half, which is most of its time.
jq -r '.[] | select(.file | endswith(".cu")) | "cd \(.directory | @sh) && \(.command | sub(" -c "; " -cubin "))"' \
  "$build/compile_commands.json" | sed 's/ -o [^ ]*/ -o \/dev\/null/' >"$scratch/commands"
jq -r '.[] | select(.command | test("alhena_cuda.dir.*cpp")) | "cd \(.directory | @sh) && \(.command) -fsyntax-only"' \
  "$build/compile_commands.json" >>"$scratch/commands"
for source in analyzer/measures/*.cpp gpu/*.cu; do
  name=${source##*/}
  grep -q "cuda/${name%.*}.cu" "$scratch/commands" || fail "the build does not give $source to nvcc"
done
expect 0 '*' xargs -a "$scratch/commands" -d '\n' -n 1 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-2}" bash -c
