#!/bin/bash
# scripts/install-packages, on a PATH where the package tools, sudo and id are stand-ins.
source tests/support/expect.sh

unset CONDA_PREFIX
mkdir "$scratch/bin"
ln -s "$(command -v dirname)" "$(command -v env)" "$scratch/bin"
ln -s /bin/true "$scratch/bin"

stand_in() {
  printf '#!/bin/bash\n%s\n' "$(cat)" >"$scratch/bin/$1"
  chmod +x "$scratch/bin/$1"
}
stand_in id <<'EOF'
echo "$USER_ID"
EOF
stand_in dpkg-query <<'EOF'
[[ " $ABSENT " == *" $3 "* ]] && echo not-installed || echo installed
EOF
stand_in apt-get <<'EOF'
echo "ran apt-get $*"
exit "${APT_STATUS:-0}"
EOF

# install_as USER_ID ABSENT_PACKAGES ARGUMENT...
install_as() {
  PATH=$scratch/bin USER_ID=$1 ABSENT=$2 INSTALL_PACKAGES=${wanted:-yes} scripts/install-packages "${@:3}"
}

expect 0 '' install_as 1000 libgtest-dev build
expect 0 'Installing*: g++ libgtest-dev*ran apt-get update*ran apt-get install*remove g++ libgtest-dev' \
  install_as 0 'g++ libgtest-dev shellcheck' build test
wanted=no expect 0 '' install_as 0 g++ build
APT_STATUS=100 expect 1 '*Could not install*apt-get install --no-install-recommends g++' install_as 0 g++ build

# With no root and no sudo: the line to run, and a failure only if the build needs it.
expect 1 '*sudo apt-get install --no-install-recommends g++ munge' install_as 1000 'g++ munge' build --optional slurm
[[ $output != *"ran apt-get"* ]] || fail "apt-get ran without root"
expect 0 '*will skip*--no-install-recommends munge' install_as 1000 munge build --optional slurm

stand_in sudo <<<'exit 1'
expect 1 '*sudo apt-get install --no-install-recommends g++' install_as 1000 g++ build
stand_in sudo <<<'echo -n "sudo: " && shift && "$@"'
expect 0 '*sudo: ran apt-get install*g++' install_as 1000 g++ build

# A cluster's own MPI is not doubled.
stand_in mpicxx </dev/null
expect 0 '' install_as 0 'libopenmpi-dev openmpi-bin' build

rm "$scratch/bin/apt-get"
expect 0 'This is not Debian or Ubuntu*packages.txt*' install_as 0 g++ build
