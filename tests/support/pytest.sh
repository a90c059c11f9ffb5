#!/bin/bash
# pytest.sh BUILD FILE: runs the file's tests on the programs in BUILD.
source tests/support/expect.sh

python=$1/python/bin/python
[[ -x $1/python/bin/pytest ]] || skip "'make test' installs pytest and the libraries that give the answers"
ALHENA_PROGRAMS=$1/bin PYTHONPATH=$PWD/tests/support:$1/package/python PYTHONPYCACHEPREFIX=$1/python/compiled OPENBLAS_NUM_THREADS=1 \
  HYPOTHESIS_STORAGE_DIRECTORY=$scratch/hypothesis MPLCONFIGDIR=$1/python/matplotlib \
  "$python" -m pytest -q -p no:cacheprovider --basetemp "$scratch/pytest" "$2"
