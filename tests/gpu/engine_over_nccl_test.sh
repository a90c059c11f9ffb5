#!/bin/bash
# engine_over_nccl_test.sh COMMAND...: the engine's tests pass, and NCCL carried their values and refused nothing.
source tests/support/expect.sh

expect 0 '*strict NCCL received [1-9]*' "$@"
[[ $output != *' with '[1-9]*' refusals'* ]] || fail "$output"
