#!/bin/bash
set -euo pipefail

step() { "${GPU_RECIPES_PYTHON:-python}" -m gpu_recipes.steps "$@"; }
minor=$(cut -d. -f2 <<< "$PKG_VERSION")

step unpack ucx

verbs=$PREFIX
if [[ $ucx_verbs == host ]]; then
    # conda's pkg-config knows only its own folders, which come last here.
    system=/usr/lib64/pkgconfig:/usr/lib/$(uname -m)-linux-gnu/pkgconfig:/usr/lib/pkgconfig
    PKG_CONFIG=pkg-config PKG_CONFIG_PATH="$system:$BUILD_PREFIX/lib/pkgconfig" step verbs
    verbs=$SRC_DIR/verbs
fi
cuda=no rocm=no
[[ $ucx_gpu != cuda ]] || cuda=$(echo "$PREFIX"/targets/*-linux)
[[ $ucx_gpu != rocm ]] || rocm=$PREFIX

# Every feature that needs another library is named, so that nothing on the build machine switches one on.
options=(
    --prefix="$PREFIX" --enable-shared --disable-static
    --with-verbs="$verbs" --with-rdmacm="$verbs" --with-rc --with-ud --with-dc --with-dm --with-devx --with-ib-hw-tm
    --with-cuda="$cuda" --with-rocm="$rocm"
    --enable-mt --enable-cma --enable-openmp
    # UCX's own release settings, without code for the build machine's processor.
    --disable-logging --disable-debug --disable-assertions --disable-params-check --disable-optimizations
    --disable-debug-data --disable-profiling --disable-stats --disable-tuning
    --disable-devel-headers --disable-examples --disable-experimental-api --disable-gtest
    --without-bfd --without-fuse3 --without-gdrcopy --without-go --without-iodemo-cuda --without-java --without-knem
    --without-mpi --without-ugni --without-valgrind --without-xpmem
    --disable-doxygen-doc
)
((minor >= 15)) || options+=(--enable-numa --without-rte --disable-fault-injection)
((minor < 16)) || options+=(--without-mad)
((minor < 17)) || options+=(--without-ze)
((minor >= 18)) || options+=(--with-mlx5-dv)
((minor < 18)) || options+=(--with-mlx5)
((minor != 20)) || options+=(--without-doca-gpunetio)
((minor < 21)) || options+=(--without-gaudi --without-gda)
# configure stops if it is asked for EFA and the verbs lack it, as MLNX_OFED's do.
efa=--without-efa
[[ ! -e $verbs/include/infiniband/efadv.h || ! -e $verbs/lib/libefa.so ]] || efa=--with-efa
((minor < 19)) || options+=("$efa")

cd source
for patch in "$RECIPE_DIR/patches/1.$minor"/*.patch; do
    [[ ! -e $patch ]] || patch -p1 -i "$patch"
done
# CUDA 13 gave this function another argument, which an older UCX's test program lacks.
if [[ $cuda != no ]] && grep -q 'define cuCtxCreate .*_v4' "$cuda/include/cuda.h"; then
    sed -i 's/cuCtxCreate(&context, 0,/cuCtxCreate(\&context, NULL, 0,/' test/apps/test_cuda_hook.c
fi
# Debian's tarball renames this folder, and neither it nor a git archive has a configure script.
[[ ! -d debian.upstream ]] || mv debian.upstream debian
[[ -x configure ]] || ./autogen.sh

# UCX compiles with -Werror, and each newer compiler finds a new warning. Debug information would triple the size.
export CFLAGS="$CFLAGS -Wno-error -g0" CXXFLAGS="$CXXFLAGS -Wno-error -g0"
# An nvcc on the build machine's PATH must not be found.
./configure --build="$BUILD" --host="$HOST" "${options[@]}" NVCC= ac_cv_prog_NVCC= ac_cv_path_NVCC=
make -j "$CPU_COUNT"
make install DESTDIR="$SRC_DIR/installed"
mkdir -p "$SRC_DIR/installed$PREFIX/share/doc/ucx"
INSTALLED=$SRC_DIR/installed$PREFIX doxygen "$RECIPE_DIR/Doxyfile"
cd ..

step split ucx "${options[@]}"
