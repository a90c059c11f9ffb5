#!/bin/bash
# emulated_examples_test.sh HITS NEAREST
# The examples' rules give the right answers in the GPU's kernels.
source tests/library/answers.sh

on_gpu() { "$@" --device gpu; }
check_hits on_gpu "$1"
check_nearest on_gpu "$2"
