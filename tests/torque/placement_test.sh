#!/bin/bash
# placement_test.sh MPIEXEC: where the job scripts put ranks, and what they give each.
source tests/torque/job.sh

toolkit probe <<'END'
echo "$HOSTNAME threads=$OMP_NUM_THREADS cards=$CUDA_VISIBLE_DEVICES cpus=$(env -i nproc) $(printf '[%s]' "$@")" >>ranks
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

expect 1 '*this job has no GPU*' job gpu.pbs 'node1 node2' '' probe
expect 1 '*there is no program*pagerunk*' job cpu.pbs node1 '' pagerunk
settings=(ALHENA_SAVE_SECONDS=2min)
expect 1 '*ALHENA_SAVE_SECONDS must be*' job cpu.pbs node1 '' probe --checkpoint saved
expect 1 '*PBS_NODEFILE lists no nodes*' env -u PBS_NODEFILE "$alhena/torque/launch" cpu true
