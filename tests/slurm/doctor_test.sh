#!/bin/bash
# doctor_test.sh DOCTOR EMULATED_DOCTOR NCCL SKEWED_CLOCK
# Faults are planted on the local cluster, and the doctor must find each and name its fix.
source tests/slurm/inside.sh
enter_cluster "$@"

doctor=$1 emulated=$2
export CUDA_VISIBLE_DEVICES=
unset OMP_NUM_THREADS PBS_NODEFILE
cpus=$(nproc)

shows() { [[ $output == *$1* ]] || fail "expected: $1" "in: $output"; }
omits() { [[ $output != *$1* ]] || fail "did not expect: $1" "in: $output"; }

# with_node2 COMMANDS ARGUMENT... runs the doctor on both nodes, after these shell commands on the second.
with_node2() {
  # shellcheck disable=SC2016 # for the rank's shell
  srun --nodes 2 --exclusive bash -c '[[ $HOSTNAME == node1 ]] || eval "$0"; exec "$@"' "$1" "$doctor" "${@:2}"
}

seq 100000 >graph
mkdir copy
cp -p graph copy

expect 0 "rank *"$'\n'"0 * head * $cpus (*No GPU on rank 0 (head): ?*No problem found" "$doctor"
omits Advice

expect 0 '*0 * node1 *same file *MB/s to rank 1*1 * node2 *0.0?? s *equal copy *MB/s to rank 0*No problem found' \
  with_node2 'cd copy' graph
omits 'bound to one core'

# A link of 80 Mbit/s carries 10 MB/s, less the headers.
sed -i s/^77777$/77778/ copy/graph
on node1 tc qdisc add dev cable root tbf rate 80mbit burst 16k latency 100ms
expect 1 '*doctor: error: found 2 problems*' \
  with_node2 "cd copy; ulimit -v 1000000; export LD_PRELOAD=${4@Q} OMP_NUM_THREADS=$((cpus + 1))" graph
on node1 tc qdisc delete dev cable root
shows 'node2 * -4[12].??? s *DIFFERENT'
shows "Problem: rank 1 (node2): the clock is 42 s behind rank 0's. Run chrony"
shows 'Problem: rank 1 (node2): graph differs*Copy it again'
shows 'Advice: rank 1 (node2): ulimit -v allows only 976.6 MiB. Raise'
shows "Advice: rank 1 (node2): $((cpus + 1)) threads share $cpus CPU"
shows ' @([0-9]|10).? MB/s to rank 1*Advice: rank* 0* (node1*): the network is slow. Use'

rm copy/graph
limit_memory node2 $((768 << 20))
expect 1 '*UNREADABLE*Problem: rank 1 (node2): graph cannot be read*mounts its folder*' with_node2 'cd copy' graph
on node2 umount /sys/fs/cgroup
shows 'node2 * 768.0 MiB '

# MPI goes by addresses, and so works where a name is wrong.
echo '127.0.1.1 node1 node2' >hosts
# shellcheck disable=SC2016 # for the rank's shell
misnamed='set -- unshare --mount sh -c "mount --bind hosts /etc/hosts && exec \"\$0\"" "$1"'
expect 1 '*Problem: rank 1 (node2): cannot reach rank 0 on node1 over TCP*firewall*found 1 problem*' with_node2 "$misnamed"
ALHENA_LINK_TIMEOUT=0 expect 0 '*No problem found' with_node2 "$misnamed"

expect 0 '*Advice: the job has 2 hosts, and ranks on only 1. Start it*' salloc --nodes 2 "$doctor"
if ((cpus > 2)) || [[ $cpus == 2 && $(</sys/devices/system/cpu/cpu0/topology/thread_siblings_list) == 0 ]]; then
  expect 0 '*Advice: rank 0 is bound to one core*srun -c N*' srun --nodes 2 "$doctor"
fi

export ALHENA_EMULATOR_CARDS=2 ALHENA_NCCL=$3 CUDA_VISIBLE_DEVICES=0,1
expect 0 '*0 * 2.14.0 *1 * 2.14.0 *A test value went card to card through NCCL*No problem found*' mpirun -n 2 "$emulated"
omits 'No GPU'
expect 0 '*No NCCL on ranks 0-1*did not open*went through pinned memory*Advice: *Install it*' \
  env ALHENA_NCCL=absent.so mpirun -n 2 "$emulated"
expect 1 '*Problem: rank 0 (head): a GPU is expected, but the driver*supports CUDA 11.4*Update the driver*' \
  env ALHENA_EMULATOR_DRIVER=old "$emulated"
