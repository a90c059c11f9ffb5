#!/bin/bash
# engine_over_nccl_test.sh COMMAND...: the engine's tests pass, and NCCL carried their values, refused nothing, and
# was never aborted without cause.
source tests/support/expect.sh

expect 0 '*strict NCCL received [1-9]*' "$@"
! grep -E '[1-9][0-9]* (refusals|healthy aborts)' <<<"$output" || fail "$output"
