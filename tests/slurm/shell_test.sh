#!/bin/bash
# shell_test.sh BFS GEMINI_PROGRAM
# A program that a step's task starts is a rank only if the other tasks start it too.
source tests/slurm/inside.sh
enter_cluster "$@"

ln -s "$1" bfs
ln -s "$2" gemini
echo 0 1 >graph.txt
printf '\0\0\0\0\1\0\0\0\0\0\200\77' >graph.bin
printf '#!/bin/bash\n./bfs graph.txt --source 0\nexit\n' >wrapper
chmod +x wrapper
alone='Running on node1: 1 rank'
together='Running on 2 hosts'

at_terminal() { timeout 120 script --quiet --return --command "$1" /dev/null; }

# shell OPTIONS types the lines of standard input into an interactive shell. The first that fails ends it.
shell() {
  { echo 'set -e' && cat && echo exit; } >typed
  rm -f -- *.log
  at_terminal "srun $1 --pty bash --norc +o history" <typed >screen || fail "in srun $1 --pty bash" "$(tail screen ./*.log)"
}

# The second task's shell has no input, and ends at once.
shell '-N 2' <<'END'
./bfs graph.txt --source 0 >direct.log
echo "$(./bfs graph.txt --source 0)" >substituted.log
./wrapper >script.log
./gemini graph.bin 2 >gemini.log
srun --overlap -N 2 ./wrapper >srun.log </dev/null
mpirun --host node1:2 -n 2 ./wrapper >mpirun.log </dev/null
sbatch -N 1 -w node1 --time 2 --output batch.log --wrap './wrapper; echo over'
END
eventually grep -qs over batch.log
expect 0 "*$alone*" cat batch.log
expect 0 "*$alone*$alone*$alone*" cat direct.log substituted.log script.log
expect 0 "*$together*" cat srun.log
expect 0 '*Running on node1: 2 ranks*' cat mpirun.log

expect 0 "*$alone*$alone*" srun -n 1 -w node1 sh -c './wrapper && ./wrapper'
expect 0 "*$together*" at_terminal 'srun -N 2 --pty ./wrapper'
expect 0 "*$together*" srun -n 1 -w node1 ./wrapper : -n 1 -w node2 ./wrapper
