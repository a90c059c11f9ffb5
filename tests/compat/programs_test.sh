#!/bin/bash
# Whole programs for Gemini: those of docs/gemini.md agree, and bad files and mistakes end the job with their cause.
source tests/compat/example.sh
mpiexec=$2 callbacks=$3 rule=$4 misuse=$5

widths=$'0\tinf\n1\t1\n2\t2.5\n3\t1\n4\t0.5\n5\t0\n6\t0'
expect 0 "$widths" "$rule" graph.txt --quiet --output -
expect 0 "$widths" "$callbacks" weighted.bin 7
expect 0 "$widths" "$mpiexec" -n 3 "$callbacks" weighted.bin 7

printf '0 1 0.1\n1 2 2\n' >doubles.txt
expect 0 '*' convert doubles.txt doubles.dat --undirected
expect 0 $'0\tinf\n1\t0.1\n2\t0.1' "$callbacks" doubles.dat 3
expect 0 '4 edges, 1 threads' env OMP_NUM_THREADS=2 OMP_THREAD_LIMIT=1 "$misuse" doubles.dat 3
expect 1 '*has 3 vertices, not 4*' "$misuse" doubles.dat 4

head -c 45 plain.bin >short.bin
words 1 0 2 0 2 0 3 0 >wide.bin
words 1 0 2 0 >star.bin
expect 1 '*error: *absent.bin*' "$misuse" absent.bin 8
expect 1 '*short.bin is cut short*' "$misuse" short.bin 8
expect 1 '*graph.txt is text*' "$misuse" graph.txt 8
expect 1 '*seems to have weights*reads records of 8 bytes*' "$misuse" weighted.bin 8
expect 1 '*seems to have no weights*reads records of 12 bytes*' "$callbacks" plain.bin 8
expect 1 '*seems to have 64-bit ids*' "$misuse" wide.bin 8
expect 0 '*2 edges*' "$misuse" star.bin 8
expect 1 '*cut short, or has other edge data*' "$misuse" short.bin 8 doubles
expect 1 '*offset 32 has id 4, but the vertex count is 4*' "$misuse" plain.bin 4 doubles
expect 1 '*has id 6, but the vertex count is 6*' "$mpiexec" -n 3 "$misuse" plain.bin 6
[[ $(grep -c error: <<<"$output") == 1 ]] || fail "the error was not reported once: $output"

expect 1 '*emit was given vertex 8*' "$mpiexec" -n 2 "$misuse" plain.bin 8 vertex
expect 1 '*message of 1 bytes, in a step whose messages have 4*' "$misuse" plain.bin 8 size
expect 1 '*outside a signal*' "$misuse" plain.bin 8 slot
expect 1 '*callback is null*' "$misuse" plain.bin 8 null
expect 1 '*has 48 bytes, and not the 8*' "$misuse" plain.bin 8 restore
expect 134 '*argc < 0*' "$misuse" plain.bin 8 assert
