#!/bin/bash
# requeue_test.sh PROGRAMS MPIEXEC INTERRUPTER
# Slurm requeues a job that is running on two nodes. The job saves on Slurm's TERM, and goes on by itself on one node.
source tests/slurm/inside.sh
enter_cluster "$@"
source "$root/tests/checkpoint/jobs.sh"

# So high a damping keeps the ranks moving to the last round.
job=(pagerank grid.dat --damping 0.999 --iterations 300)
expect 0 '*' "${job[@]}" --output expected.tsv

# A busy machine may need more than the local cluster's few seconds between TERM and KILL.
sed -i 's/^KillWait=.*/KillWait=60/' "$SLURM_CONF"
expect 0 '*' scontrol reconfigure

# In the job's first life, rank 1 pauses in round 5, so that the job cannot end before it is requeued. Slurm wakes a job
# just before it sends TERM.
cat >rank.sh <<END
[[ -n \$SLURM_RESTART_COUNT ]] || set -- "\$@" --checkpoint-every 0
if [[ \$SLURM_PROCID == 1 ]]; then
  echo \$\$ >rank.pid
  export LD_PRELOAD=${interrupter@Q} INTERRUPT="$(in_save "$(kill -l STOP)" 5)"
fi
exec "\$@"
END
id=$(sbatch --parsable --nodes=2 --requeue --open-mode=append --output=job.log \
  --wrap "srun bash rank.sh ${job[*]} --checkpoint saved --output got.tsv")
has_paused() { [[ -s rank.pid ]] && grep -q '^State:.T' "/proc/$(<rank.pid)/status"; }
is() { [[ $(squeue --noheader --states=all --jobs="$id" --format=%T) == "$1" ]]; }

# The partition starts nothing until the job has its new size. Slurm's own delay before a restart must stay, or a node may
# refuse the job.
eventually has_paused
expect 0 '' scontrol update PartitionName=cpu State=DOWN
expect 0 '' scontrol requeue "$id"
eventually is PENDING
[[ ! -e got.tsv ]] || fail "a run that stopped wrote its output"
round=$(committed)
expect 0 '' scontrol update "JobId=$id" NumNodes=1-1 NumTasks=1 NumCPUs=1
expect 0 '' scontrol update PartitionName=cpu State=UP
eventually is COMPLETED
expect 0 '*Restarts=1 *NumNodes=1 *' scontrol show job "$id"
expect 0 "*2 hosts*stopped on TERM, with round $round saved*resuming from round $round *" cat job.log
same_answer expected.tsv got.tsv
