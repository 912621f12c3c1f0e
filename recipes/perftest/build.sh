#!/bin/bash
set -euo pipefail

step() { "${GPU_RECIPES_PYTHON:-python}" -m gpu_recipes.steps "$@"; }

options=(--prefix="$PREFIX")

step unpack perftest
cd source
if [[ $perftest_gpu == cuda ]]; then
    cuda=$(echo "$PREFIX"/targets/*-linux)
    options+=(CUDA_H_PATH="$cuda/include/cuda.h")
    export LDFLAGS="$LDFLAGS -L$cuda/lib/stubs"
    # CUDA 13 gave this function another argument.
    if grep -q 'define cuCtxCreate .*_v4' "$cuda/include/cuda.h"; then
        sed -i 's/cuCtxCreate(\(&[^,]*\), CU_CTX_MAP_HOST,/cuCtxCreate(\1, NULL, CU_CTX_MAP_HOST,/' src/cuda_memory.c
    fi
fi
./autogen.sh
./configure --build="$BUILD" --host="$HOST" "${options[@]}"
if [[ $perftest_gpu != cuda ]] && grep 'define HAVE_CUDA 1' config.h; then
    echo "configure has taken the build machine's own CUDA" >&2
    exit 1
fi
make -j "$CPU_COUNT"
make install DESTDIR="$SRC_DIR/installed"
cd ..

step split perftest "${options[@]}"
