#!/bin/bash
# Builds PageRank against MPICH, and runs the jobs with Hydra.
source tests/slurm/require.sh

[[ -n $(command -v mpicxx.mpich) && -n $(command -v mpichversion) ]] || skip "MPICH is missing"
expect 0 '*' cmake -B "$scratch/build" -G Ninja -DALHENA_CUDA=OFF -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DMPI_CXX_COMPILER=mpicxx.mpich
expect 0 '*' cmake --build "$scratch/build" --target toolkits_pagerank

# MPICH's transport looks for network devices in /sys, which on the local cluster's nodes shows those of the machine.
cat >"$scratch/pagerank" <<END
#!/bin/sh
exec unshare --mount sh -c 'mount -t sysfs none /sys && exec "\$@"' sh "$scratch/build/bin/toolkits/pagerank" "\$@"
END
chmod +x "$scratch/pagerank"
bash tests/torque/jobs_test.sh mpiexec.mpich "$scratch/pagerank"
