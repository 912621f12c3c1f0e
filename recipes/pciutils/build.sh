#!/bin/bash
set -euo pipefail

step() { "${GPU_RECIPES_PYTHON:-python}" -m gpu_recipes.steps "$@"; }

# Whatever the build machine has, the optional libraries stay off.
options=(PREFIX="$PREFIX" SBINDIR="$PREFIX/bin" MANDIR="$PREFIX/share/man" SHARED=yes ZLIB=no DNS=no LIBKMOD=no HWDB=no)

step unpack pciutils
make -C source -j "$CPU_COUNT" "${options[@]}" HOST="${HOST%%-*}-linux" CC="$CC" OPT="$CFLAGS" STRIP= \
    DESTDIR="$SRC_DIR/installed" install install-lib
step split pciutils "${options[@]}"
