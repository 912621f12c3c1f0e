#!/bin/bash
set -euo pipefail

step() { "${GPU_RECIPES_PYTHON:-python}" -m gpu_recipes.steps "$@"; }

# Every provider and feature is named, so that nothing on the build machine switches one on.
options=(
    --prefix="$PREFIX" --enable-shared --disable-static
    --enable-only --enable-verbs="$PREFIX" --enable-tcp --enable-shm --enable-rxm --enable-rxd --enable-udp
    --enable-sockets --enable-lnx --enable-hook_hmem --enable-dmabuf_peer_mem
    # A plug-in, so that libfabric also starts on a site's own OFED, which may have no libefa.
    --enable-efa=dl:"$PREFIX"
    --disable-xpmem --disable-kdreg2 --without-dsa --without-gdrcopy --without-lttng --without-neuron --without-rocr
    --without-synapseai --without-uring --without-valgrind --without-ze
)

step unpack libfabric
cd source
if [[ $libfabric_gpu == cuda ]]; then
    options+=(--with-cuda="$(echo "$PREFIX"/targets/*-linux)" --enable-cuda-dlopen)
    # With no path and no version, it would open whichever CUDA the node has. conda fills in the prefix.
    sed -i "s|dlopen(\"libcudart.so\"|dlopen(\"$(echo "$PREFIX"/lib/libcudart.so.??)\"|" src/hmem_cuda.c
    grep -F "dlopen(\"$PREFIX/lib/libcudart.so." src/hmem_cuda.c
else
    options+=(--without-cuda)
fi
# Debian's tarball has no configure script.
[[ -x configure ]] || ./autogen.sh
./configure --build="$BUILD" --host="$HOST" "${options[@]}"
make -j "$CPU_COUNT"
make install DESTDIR="$SRC_DIR/installed"
cd ..

step split libfabric "${options[@]}"
