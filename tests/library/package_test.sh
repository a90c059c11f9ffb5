#!/bin/bash
# package_test.sh BUILD MPIEXEC DATA
# dpkg installs the .deb under a root of the test's own, and the main job runs from there and from the tarball.
source tests/support/expect.sh

hour=$3/github/hours/2015-01-01-1.json.gz
[[ -e $hour ]] || skip "no public test data at $3"
[[ -z ${CONDA_PREFIX:-} ]] || skip "a .deb is built on the system's libraries, and not on conda's"
for tool in dpkg-shlibdeps help2man; do command -v $tool >/dev/null || skip "$tool is missing"; done
mapfile -t toolkits < <(grep -l '#include "alhena/' toolkits/*.cpp | xargs basename --suffix=.cpp)
cd "$scratch"
expect 0 '*' cpack --config "$1/CPackConfig.cmake" -B packages

# With a copy of this machine's list of packages, dpkg checks the dependencies for real.
mkdir -p root/var/lib/dpkg/{info,updates}
cp /var/lib/dpkg/status root/var/lib/dpkg
PATH=$PATH:/usr/sbin:/sbin expect 0 '*Setting up alhena*' \
  dpkg --root="$scratch/root" --log=/dev/null --force-not-root --install packages/alhena_*.deb

depends=", $(dpkg-deb --field packages/alhena_*.deb Depends | sed 's/ ([^)]*)//g'), "
for library in $(readelf -d root/usr/bin/* 2>/dev/null | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p' | sort -u); do
  owners=$(dpkg-query --search "*/$library" | cut -d : -f 1 | sort -u)
  for owner in $owners; do [[ $depends != *", $owner, "* ]] || continue 2; done
  fail "the programs need $library, of $owners, but the package depends only on$depends"
done

mkdir tarball
tar -xf packages/alhena-*.tar.gz -C tarball --strip-components 1
files_in() { (cd "$1" && find . ! -type d | sort); }
expect 0 '' diff <(files_in root/usr) <(files_in tarball)
expect 0 '' find tarball/bin ! -type d ! -name 'alhena-*' ! -name alhena

for name in "${toolkits[@]}" github convert generate download slurm-configure; do
  program=root/usr/bin/alhena-$name
  expect 0 "alhena-$name (Alhena) [0-9]*" "$program" --version
  expect 0 "* (Alhena) [0-9]*" root/usr/bin/alhena "$name" --version
  expect 0 "Usage: alhena-$name *Example:*alhena-$name *" "$program" --help
  page=$(tr -d "\\\\" <"root/usr/share/man/man1/alhena-$name.1")
  while read -r option; do
    [[ $page == *"$option"* ]] || fail "the man page of alhena-$name lacks $option"
  done < <(grep -oE -e '--[a-z-]+' <<<"$output")
done

expect 0 '' grep -q slurm root/usr/share/man/man1/alhena.1

# The answer comes with the data, from networkx.
for bin in root/usr/bin tarball/bin; do
  expect 0 '*' "$bin/alhena-github" "$hour" --output graph.dat
  expect 0 '*3,162 vertices*1,187 edges*cachethq/Cachet*0.00179405*sass/libsass*0.00177084*' \
    "$2" -n 2 "$bin/alhena-pagerank" graph.dat --tolerance 1e-12
  expect 0 '*' "$bin/alhena-batch" pagerank graph.dat --output ranks
  expect 0 '3162 *' wc -l ranks/graph.tsv
  rm -r graph.dat ranks
done

# Both find the plug-in for Parquet where they lie, and say how to get it once it is gone.
[[ -e $1/plugins/libalhena_arrow.so ]] || skip "'make parquet' builds the plug-in"
printf 'a b\nb c\n' >pair.txt
expect 0 '*' root/usr/bin/alhena convert pair.txt pair.parquet
expect 0 '*3 vertices, 2 edges*' tarball/bin/alhena-cc pair.parquet
rm tarball/lib*/alhena/plugins/libalhena_arrow.so
expect 1 '*pair.parquet*make parquet*' tarball/bin/alhena-cc pair.parquet
expect 1 '*make parquet*' tarball/bin/alhena-cc pair.txt --output parts.parquet
expect 0 '*3 vertices, 2 edges*' tarball/bin/alhena-cc pair.txt
