#!/bin/bash
# architectures_test.sh CMAKE: which cards a build is for, given what stand-ins for nvidia-smi and nvcc print.
source tests/support/expect.sh

cmake=$1
mkdir "$scratch/bin"
stand_in() { printf '#!/bin/bash\n%s\n' "$2" >"$scratch/bin/$1" && chmod +x "$scratch/bin/$1"; }
stand_in nvcc-12 'printf "compute_%s\n" 50 60 70 75 80 86 89 90'
stand_in nvcc-13 'printf "compute_%s\n" 75 80 86 89 90 100 120'
cat >"$scratch/choose.cmake" <<END
include("$PWD/cmake/CudaArchitectures.cmake")
alhena_choose_architectures(chosen \${NVCC})
message("[\${chosen}]")
END

# chooses CUDA SMI_SCRIPT ARCHITECTURES [WARNING]
chooses() {
  stand_in nvidia-smi "$2"
  expect 0 "*\[$3\]" env PATH="$scratch/bin:$PATH" "$cmake" -DNVCC="nvcc-$1" -P "$scratch/choose.cmake"
  if (($# > 3)); then [[ $(xargs -0 <<<"$output" | tr -s ' \n' ' ') == *"$4"* ]]; else [[ $output != *Warning* ]]; fi ||
    fail "$2" "expected the warning: ${4:-none}" "$output"
}
chooses 13 'echo 9.0' 90
chooses 13 'printf "8.0\n9.0\n8.0\n12.0\n"' '80;90;120'
chooses 12 'echo 7.0' 70
chooses 13 'echo 7.0' 80 'capability 7.0, which nvcc-13 has dropped'
chooses 13 'printf "7.0\n9.0\n"' 90 'capability 7.0'
chooses 12 'echo 6.0' 80 'the kernels need 7.0'
chooses 12 'echo 10.0' 80 # the driver compiles the PTX
chooses 13 'exit 127' 80
chooses 13 'echo "[N/A]"' 80
chooses 13 'echo No devices were found; exit 6' 80
chooses 13 'printf "Failed to initialize NVML: Driver/library version mismatch\nNVML library version: 535.86\n"; exit 18' 80
chooses 13 "echo 'Field \"compute_cap\" is not a valid field to query; see [7.5'; exit 2" 80
