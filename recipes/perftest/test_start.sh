#!/bin/bash
# It starts, and has the option that is given. For the CUDA build, a stub stands in for the driver.
set -euo pipefail

mkdir driver
for stub in "$PREFIX"/targets/*/lib/stubs/libcuda.so; do
    [[ ! -e $stub ]] || ln -s "$stub" driver/libcuda.so.1
done
# --help exits with a status of its own.
LD_LIBRARY_PATH=$PWD/driver ib_write_bw --help > usage || true
grep -e "$1" usage
