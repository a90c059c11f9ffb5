#!/bin/bash
# changing_file_test.sh PROGRAMS: a brief run maps its graph's lists, and still survives whatever is done to the file.
source tests/support/expect.sh

bin=$1
cd "$scratch"
case $(stat -f -c %T .) in
  ext2/ext3 | xfs | btrfs | tmpfs | overlayfs) ;;
  *) skip "files are not mapped on this file system" ;;
esac
"$bin/datasets/generate" uniform --scale 16 --weighted --output whole.dat --quiet
"$bin/datasets/generate" uniform --scale 16 --weighted --seed 2 --output other.dat --quiet

# interrupt TOOLKIT COMMAND... runs the command once the toolkit has verified the lists, and before it computes. A full
# pipe holds it there, at its first line. Sets $status, and leaves the toolkit's errors in a file.
interrupt() {
  rm -f graph.dat out.tsv pipe
  cp whole.dat graph.dat
  mkfifo pipe
  exec 3<>pipe
  dd if=/dev/zero of=pipe bs=4096 oflag=nonblock 2>/dev/null || true
  "$bin/toolkits/$1" graph.dat "${measures[@]}" --device cpu --output out.tsv >pipe 2>errors &
  local job=$! tries=0
  until [[ $(cat "/proc/$job/wchan") == *pipe_write ]]; do
    ((++tries < 1200)) || fail "$1 never came to its first line"
    sleep 0.05
  done
  grep -q graph.dat "/proc/$job/maps" || fail "$1 did not map its lists"
  "${@:2}"
  head -c 8192 <&3 >/dev/null
  status=0
  wait "$job" || status=$?
}

overwrite() { dd if="$1" of=graph.dat bs=64K seek=1 skip=1 count=150 conv=notrunc status=none; }
overwrite_in_secret() { overwrite other.dat && touch -r stamp graph.dat; }
hide() { touch -r graph.dat stamp && overwrite_in_secret; }
replace() { cp other.dat new.dat && mv new.dat graph.dat; }

for toolkit in bfs cc sssp analyze; do
  measures=()
  [[ $toolkit != analyze ]] || measures=("degree,pagerank,bfs")
  for change in 'truncate -s 100 graph.dat' 'overwrite /dev/urandom' 'overwrite other.dat' 'cp other.dat graph.dat' hide; do
    read -ra words <<<"$change"
    interrupt "$toolkit" "${words[@]}"
    [[ $status == 1 && $(<errors) == "$toolkit: error: graph.dat changed while it was being read."* && ! -e out.tsv ]] ||
      fail "$toolkit, after $change, ended with $status:" "$(<errors)"
  done

  # With --repeat the lists are copied, so this is the answer of the other way to read them.
  expect 0 '*' "$bin/toolkits/$toolkit" whole.dat "${measures[@]}" --device cpu --repeat 2 --output copied.tsv
  for change in true 'rm graph.dat' 'mv graph.dat moved.dat' replace; do
    read -ra words <<<"$change"
    interrupt "$toolkit" "${words[@]}"
    [[ $status == 0 ]] || fail "$toolkit, after $change, ended with $status:" "$(<errors)"
    cmp out.tsv copied.tsv || fail "$toolkit, after $change, gave another answer"
  done
done

# Mapped bytes are verified: in the weights, and in the neighbours, at the start and the end of each.
edges=$("$bin/toolkits/bfs" whole.dat --quiet --stats - | sed -n 's/^ *"edges": \([0-9]*\),$/\1/p' | head -1)
second=$((16 + 4 * edges + 8 * ((4 * edges + 4095) / 4096)))
for damage in "16 weights" "$((15 + 4 * edges)) weights" "$second neighbours" "$((second + 4 * edges - 1)) neighbours"; do
  cp whole.dat graph.dat
  printf '\252' | dd of=graph.dat bs=1 seek="${damage% *}" conv=notrunc status=none
  expect 1 "*'out.${damage#* }', fails its checksum*" "$bin/toolkits/sssp" graph.dat --device cpu
done
