#!/bin/bash
# demo_test.sh PROGRAMS
# `make demo` with the programs that are already built.
source tests/support/expect.sh

ln -s "$1" "$scratch/bin"
demo() { MAKEFLAGS='' make --assume-old=demo-programs demo INSTALL_PACKAGES=no BUILD="$scratch" "$@"; }

expect 0 '*datasets/generate events*preprocess/github*toolkits/pagerank graph.dat*These events are generated*' demo

# shellcheck disable=SC2016 # neither the shell nor make may expand any of it
awkward=$scratch/'my "logs" '\''$HOME $(error expanded) `false` #;.json.gz'
mv "$scratch/demo/generated-events.json.gz" "$awkward"
mv "$scratch/demo/graph.dat" "$scratch/expected.dat"
expect 0 '*toolkits/pagerank graph.dat*' demo EVENTS="$(realpath --relative-to=. "$awkward")"
[[ $output != *generated* ]] || fail "given events were called generated"
expect 0 '' cmp "$scratch/expected.dat" "$scratch/demo/graph.dat"

expect 2 '*error: *absent.json*' demo EVENTS=absent.json
