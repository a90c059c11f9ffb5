#!/bin/bash
# failures_test.sh srun|mpirun PROGRAMS PROBE
# Real failures on two hosts, with rank 0 on node1 and rank 1 on node2.
source tests/slurm/inside.sh
enter_cluster "$@"

pagerank=$2/toolkits/pagerank convert=$2/preprocess/convert probe=$3
export ALHENA_LINK_TIMEOUT=3
unset OMPI_MCA_odls_base_sigkill_timeout
launcher=(srun --nodes 2)
[[ $1 == srun ]] || launcher=("$root/torque/supervise" mpirun --host 'node1,node2' -x ALHENA_LINK_TIMEOUT)

# start COMMAND... launches it. A rank first runs the shell commands in $on_node1 or $on_node2. A hang ends as 124.
start() {
  rm -f job.log ./*.pid
  # shellcheck disable=SC2016 # for the rank's shell
  timeout --kill-after 5 180 "${launcher[@]}" env "node1=${on_node1:-}" "node2=${on_node2:-}" \
    bash -c 'echo $$ >"$HOSTNAME.pid"; eval "${!HOSTNAME}"; exec "$@"' rank "$@" --threads "${threads:-1}" \
    >job.log 2>&1 </dev/null &
  job=$! started=$SECONDS
}

has_ended() { ! grep -qs '^State:.[^Z]' "/proc/$1/status"; }

# No rank lives on, and the earlier results are as they were.
ranks_end() {
  local file
  for file in ./*.pid; do eventually has_ended "$(<"$file")"; done
  expect 0 'ranks.tsv' on node1 ls -A out
  expect 0 'earlier' on node1 cat out/ranks.tsv
}

# ends PATTERN: the launcher fails by itself, with the message.
ends() {
  local status=0
  wait "$job" || status=$?
  echo "$((SECONDS - started)) s, status $status: $(grep -m 1 -e ': error: .*rank' job.log)"
  # shellcheck disable=SC2053 # the pattern is meant as one
  [[ $status != @(0|124) && $((SECONDS - started)) -lt 180 && $(<job.log) == *$1* ]] ||
    fail "expected a failure with: $1" "got status $status and: $(<job.log)"
  ranks_end
}

start_ranking() { start "$pagerank" "$@" --output out/ranks.tsv; }

start_endless() {
  start_ranking ring.txt --iterations 9999999999
  eventually grep -qs 'Running on 2 hosts' job.log
  sleep 0.5
  started=$SECONDS
}

mkdir out
echo earlier >out/ranks.tsv
awk 'BEGIN { for (v = 10000; v < 70000; ++v) print v, (v == 69999 ? 10000 : v + 1) }' >ring.txt

echo 'A rank is killed'
start_endless
kill -KILL "$(<node2.pid)"
ends 'pagerank: error: rank 1 on node2 has died'
start_endless
kill -KILL "$(<node1.pid)"
ends 'pagerank: error: rank 0 on node1 has died'

echo 'The root is told to end, halfway through a file'
start "$probe" write --output out/ranks.tsv
eventually grep -qs '^[0-9]* [0-9]*$' job.log
sleep 0.5
kill -TERM "$(<node1.pid)"
ends 'rank 0 *signal 15 (Terminated)'

echo 'One rank fails alone'
start "$probe" fail-alone
ends 'probe: error: bad block (on rank 1, node2)'

# shellcheck disable=SC2016 # for the rank's shell
on_node2='set -- "$@" --tip 3' start "$probe" show
ends 'probe: error: *--tip* (on rank 1). See'

echo 'One node has another file of the same size, or none'
mkdir elsewhere
sed 's/^20000 20001$/20000 20002/' ring.txt >elsewhere/ring.txt
for folder in . elsewhere; do "$convert" $folder/ring.txt $folder/ring.dat --quiet; done
on_node2='cd elsewhere' start_ranking ring.dat
ends 'ring.dat is not the same file on rank 1 (node2) as on rank 0 (node1)'
rm elsewhere/ring.txt
on_node2='cd elsewhere' start_ranking ring.txt
ends 'cannot read ring.txt: No such file* (on rank 1, node2)'

echo 'The disk is full'
on node1 sh -c 'mount -t tmpfs -o size=64k none out && echo earlier >out/ranks.tsv'
start_ranking ring.txt --iterations 1
ends 'cannot write out/ranks.tsv: No space left on device* (on rank 0, node1)'
on node1 umount out

echo 'Memory runs out, for an array or for a thread'
printf '\0\0\0\0\1\0\0\0' >pair.bin
on_node2='ulimit -v 600000' start_ranking pair.bin --vertices 300000000 --shares 1,1000 --device cpu
ends 'pagerank: error: out of memory* (on rank 1, node2)'
threads=200 on_node2='ulimit -s 8192 -v 1000000' start_ranking ring.txt --device cpu
ends 'out of memory for a thread* (on rank 1, node2)'

echo "The graph exceeds the job's memory limit on one node"
limit_memory node2 $((1 << 30))
start_ranking pair.bin --vertices 300000000 --shares 1,1000 --device cpu
ends "pair.bin, with 300000000 vertices, needs * the job may use 1.0 GiB. * memory limit (on rank 1, node2)"
on node2 umount /sys/fs/cgroup

echo 'A rank is stopped for longer than a host may be silent'
start "$probe" write --output slow.txt
eventually grep -qs '^[0-9]* [0-9]*$' job.log
kill -STOP "$(<node2.pid)"
sleep $((ALHENA_LINK_TIMEOUT + 2))
kill -CONT "$(<node2.pid)"
touch slow.txt.go
wait "$job" || fail "a slow rank failed the job" "$(<job.log)"
expect 0 new cat slow.txt

echo 'The management network is out, while MPI has its own'
on node1 ip link add fabric type veth peer name fabric netns "$(</var/spool/nodes/node2/slurmd.pid)"
for node in 1 2; do on node$node sh -c "ip address add 10.214.0.$node/24 dev fabric && ip link set fabric up"; done
on_fabric() { OMPI_MCA_btl=tcp,self OMPI_MCA_btl_tcp_if_include=fabric "$@"; }
isolate() { for node in node1 node2; do bridge link set dev $node isolated "$1"; done; }
outlasts() {
  sleep $((ALHENA_LINK_TIMEOUT + 1))
  if grep -q ': error: ' job.log || has_ended "$(<node1.pid)"; then fail "$1 ended the job" "$(<job.log)"; fi
}
on_fabric start_endless
isolate on
eventually grep -qs 'rank 1 on node2 does not answer rank 0 over TCP' job.log
outlasts 'the outage'
isolate off
sleep 2 # for the next probe
kill -STOP "$(<node2.pid)"
outlasts 'a slow rank after the outage'
kill -CONT "$(<node2.pid)"
isolate on
on node1 ip link set fabric down
ends 'has not answered rank [01] on node[12] for 3 s: the link is cut'
isolate off
on node1 ip link set fabric up

echo 'The work ends during such an outage'
on_fabric start "$probe" write --output late.txt
eventually grep -qs '^[0-9]* [0-9]*$' job.log
ip link set node2 nomaster
touch late.txt.go
sleep $((ALHENA_LINK_TIMEOUT + 2))
expect 0 new cat late.txt
ip link set node2 master switch
wait "$job" || fail "the outage failed a finished job" "$(<job.log)"
on node1 ip link delete fabric

echo 'The nodes lose each other'
start_endless
isolate on
ends 'has not answered rank [01] on node[12] for 3 s: the link is cut'
isolate off

echo 'A node loses the whole network'
start_endless
ip link set node2 nomaster
ends 'rank 1 on node2 has not answered rank 0 on node1 for 3 s: the link is cut'
