#!/bin/bash
# The code of docs/programming.md is examples/hits, which tests/library builds and checks.
source tests/support/expect.sh

blocks() { awk -v language="$1" '/^```/ { inside = $0 == "```" language; next } inside && NF' docs/programming.md; }

expect 0 '' diff <(blocks cpp) <(grep -v -e '^$' -e '^//' examples/hits/hits.cpp)
expect 0 '' diff <(blocks cmake) <(grep . examples/hits/CMakeLists.txt)
