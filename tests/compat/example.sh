# shellcheck shell=bash
# Moves to the scratch folder, with the programs in $1 on the path, and makes a small graph there in several forms.
source tests/support/expect.sh
PATH=$1/toolkits:$1/preprocess:$PATH
cd "$scratch" || exit

# words N... writes each number below 256 as 32 bits.
words() {
  local word
  for word; do printf '%b\0\0\0' "\\0$(printf %o "$word")"; done
}

printf '%s\n' '0 1 1' '0 2 2.5' '1 3 3' '2 3 1' '3 4 0.5' '5 6 1' >graph.txt
words 0 1 0 2 1 3 2 3 3 4 5 6 >plain.bin
expect 0 '*' convert graph.txt weighted.bin --to gemini-weighted
