#!/bin/bash
# conda_test.sh DATA
# As an ordinary user, environment.yml alone builds Alhena and passes its tests. That is also the test of the newest
# compiler and libraries, and of Open MPI 5. Then the README's two commands work with the machine's own MPI.
source tests/support/expect.sh

command -v micromamba >/dev/null || skip "this needs micromamba"
git clone --quiet . "$scratch/alhena"
cp -r "$1" "$scratch/data"
cd "$scratch/alhena"
as_user=(env HOME="$scratch" MAMBA_ROOT_PREFIX="$scratch/conda" PATH="$(dirname "$(command -v micromamba)"):/usr/bin:/bin")
if [[ $(id -u) == 0 ]]; then
  chown -R nobody: "$scratch"
  as_user=(setpriv --reuid nobody --regid nogroup --clear-groups "${as_user[@]}")
fi
mamba() { "${as_user[@]}" micromamba "$@"; }

mamba create --yes --quiet --name whole --file environment.yml 'openmpi>=5' || skip "micromamba could not install them"
mamba run --name whole env -u CI make test CMAKE_OPTIONS="-DALHENA_CUDA=OFF -DALHENA_TEST_DATA=$scratch/data"
expect 1 '' grep -E '=/usr/(include|lib)' build/CMakeCache.txt

expect 0 '*' mamba create --yes --quiet --file environment.yml
expect 0 '*' mamba run --name alhena make install PREFIX="$scratch/local" BUILD=build-site CMAKE_OPTIONS=-DALHENA_CUDA=OFF
printf 'a b\nb c\n' >"$scratch/edges"
expect 0 '*2 ranks*Reached 3 of 3*' "${as_user[@]}" mpiexec --oversubscribe -n 2 "$scratch/local/bin/alhena" bfs "$scratch/edges"
