#!/bin/bash
# named_cards_test.sh EMULATED_PAGERANK CPU_PAGERANK: where CUDA cannot name the cards that are passed over, the kernel
# module's list does. The list is a stand-in, in a private view of this machine.
source tests/support/expect.sh

mkdir -p "$scratch/driver/nvidia/gpus"
with_list() {
  # shellcheck disable=SC2016 # the inner shell expands them
  unshare --map-root-user --mount bash -c 'mount --bind "$0" /proc/driver && exec "$@"' "$scratch/driver" "$@"
}
with_list true 2>/dev/null || skip "this system refuses private namespaces"
printf '0 1\n1 0\n' >"$scratch/pair.txt"

expect 0 '*0.5*' with_list "$2" "$scratch/pair.txt"
[[ $output != *warning* ]] || fail "there is no card to warn of" "$output"

for card in '3b NVIDIA A100' '5e Tesla T4' '86 NVIDIA A100'; do
  folder=$scratch/driver/nvidia/gpus/0000:${card%% *}:00.0
  mkdir "$folder"
  printf 'Model: \t\t %s\nIRQ:   \t\t 33\n' "${card#* }" >"$folder/information"
done
cards='the NVIDIA A100 and the Tesla T4'
expect 0 "*warning: passing over a GPU, as the driver of $cards supports CUDA 11.4*Update the driver*0.5*" \
  with_list env ALHENA_EMULATOR_DRIVER=old "$1" "$scratch/pair.txt"
expect 0 "*warning: passing over a GPU, as this build has no CUDA back end for $cards. Build again with nvcc*0.5*" \
  with_list "$2" "$scratch/pair.txt"
expect 0 '*0.5*' with_list "$2" "$scratch/pair.txt" --device cpu
[[ $output != *warning* ]] || fail "no card was asked for" "$output"
