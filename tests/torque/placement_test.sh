#!/bin/bash
# placement_test.sh MPIEXEC: where the job scripts put ranks, and what they give each.
source tests/torque/job.sh

toolkit probe <<'END'
echo "$HOSTNAME threads=$OMP_NUM_THREADS cards=$CUDA_VISIBLE_DEVICES cpus=$(env -i nproc) $(printf '[%s]' "$@")" >>ranks
tr '\0' ' ' </proc/$PPID/cmdline >parent.$HOSTNAME
END
placed() {
  rm -f ranks
  expect 0 '*' job "${@:2}"
  [[ $(sort ranks) == "$1" ]] || fail "${*:2}" "expected: $1" "got: $(sort ranks)"
}
unbound="cpus=$(env -i nproc)"

placed "node1 threads=3 cards= $unbound [a b][it's]
node2 threads=2 cards= $unbound [a b][it's]" cpu.pbs 'node1 node1 node1 node2 node2' '' probe 'a b' "it's"

# Shares follow hosts in any order. No lone colon reaches the launcher, where it would begin another command.
cat >strict <<END
#!/bin/bash
for word; do [[ \$word != : ]] || exit 139; done
exec ${mpiexec@Q} "\$@"
END
chmod +x strict
settings=("MPIEXEC=$PWD/strict")
placed "node1 threads=1 cards= $unbound [:][][+1][-n]
node2 threads=2 cards= $unbound [:][][+1][-n]" cpu.pbs 'node2 node2 node1' '' probe : '' +1 -n

# The first node's own cards must not be taken for the second's.
settings=(CUDA_VISIBLE_DEVICES=1)
placed "node1 threads=2 cards=1 $unbound [--device][gpu]
node2 threads=2 cards=0,2 $unbound [--device][gpu]
node2 threads=2 cards=0,2 $unbound [--device][gpu]" \
  gpu.pbs 'node1 node1 node2 node2 node2 node2' 'node1-gpu1 node2.example.org-gpu2 node2.example.org-gpu0' probe
placed "node2 threads=1 cards=0 $unbound [--device][gpu]" gpu.pbs 'node1 node2' node2-gpu0 probe

# PBS Pro, with select=2:ncpus=3+1:ncpus=1+1:ncpus=4:mpiprocs=2:ompthreads=2. Its qstat folds long lines.
mkdir pro
cat >pro/qstat <<'END'
#!/bin/bash
[[ $* == '-f 7.head' ]] || exit
printf 'Job Id: 7.head\n    exec_host = node1/0*3+node1/1*3+no\n\tde2/0+node2/1*4\n    Resource_List.walltime = 01:02:03\n'
END
chmod +x pro/qstat
# shellcheck disable=SC2016 # for the shell on the node, whose PATH has the cluster's ssh
settings=(sh -c 'PATH=$0:$PATH exec env "$@"' "$work/pro" -u PBS_WALLTIME -u PBS_GPUFILE NCPUS=3 OMP_NUM_THREADS=3)
placed "node1 threads=6 cards= $unbound [--checkpoint][saved]
node2 threads=5 cards= $unbound [--checkpoint][saved]" cpu.pbs 'node1 node1 node2 node2 node2' '' probe --checkpoint saved
expect 0 'timeout *USR1 3603 *' cat parent.node2
expect 1 '*PBS Pro does not list*' job gpu.pbs 'node1 node2' '' probe
settings+=(PBS_JOBID=8.head)
placed "node1 threads=3 cards= $unbound []
node2 threads=3 cards= $unbound []" cpu.pbs 'node1 node2' '' probe
[[ $output == *'qstat does not answer'* ]] || fail 'no warning' "$output"

settings=()
expect 1 '*this job has no GPU*' job gpu.pbs 'node1 node2' '' probe
expect 1 '*there is no program*pagerunk*' job cpu.pbs node1 '' pagerunk
settings=(ALHENA_SAVE_SECONDS=2min)
expect 1 '*ALHENA_SAVE_SECONDS must be*' job cpu.pbs node1 '' probe --checkpoint saved
expect 1 '*PBS_NODEFILE lists no nodes*' env -u PBS_NODEFILE "$alhena/torque/launch" cpu true
