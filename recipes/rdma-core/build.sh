#!/bin/bash
set -euo pipefail

step() { "${GPU_RECIPES_PYTHON:-python}" -m gpu_recipes.steps "$@"; }

options=(
    -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_INSTALL_PREFIX="$PREFIX"
    -DCMAKE_INSTALL_LIBDIR=lib
    -DCMAKE_INSTALL_SBINDIR=bin
    # The ibacm daemon is the host's, and so is its socket.
    -DCMAKE_INSTALL_RUNDIR=/run
    -DCMAKE_POSITION_INDEPENDENT_CODE=ON
    -DENABLE_STATIC=1
    -DENABLE_RESOLVE_NEIGH="$([[ $rdma_core_resolve_neigh == libnl ]] && echo 1 || echo 0)"
    # Whatever the build machine has, these stay off.
    -DENABLE_VALGRIND=0
    -DNO_MAN_PAGES=1
    -DNO_PYVERBS=1
    -DCMAKE_DISABLE_FIND_PACKAGE_UDev=ON
    -DCMAKE_DISABLE_FIND_PACKAGE_Systemd=ON
    # Older releases ask for a CMake whose policies version 4 has dropped.
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5
)

step unpack rdma-core
# shellcheck disable=SC2086  # The compiler package's CMAKE_ARGS is a list of words.
cmake -G Ninja -S source -B build $CMAKE_ARGS "${options[@]}"
DESTDIR="$SRC_DIR/installed" ninja -C build -j "$CPU_COUNT" install
bash "$RECIPE_DIR/static_flags.sh" "$SRC_DIR/installed$PREFIX/lib/pkgconfig"
step split rdma-core "${options[@]}"
