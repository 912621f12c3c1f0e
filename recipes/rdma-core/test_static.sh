#!/bin/bash
# The archives link into a shared object, which shows that they are -fPIC, and bring their providers.
set -euo pipefail
export PKG_CONFIG_PATH="$PREFIX/lib/pkgconfig"

for libs in "$(pkg-config --libs librdmacm-static)" "-Wl,-Bstatic $(pkg-config --static --libs librdmacm) -Wl,-Bdynamic"; do
    # shellcheck disable=SC2046,SC2086
    "$CC" -shared -fPIC -Wl,-z,text,-z,defs $(pkg-config --cflags librdmacm) test_static.c $libs -o libtest.so
    "$NM" libtest.so > symbols
    grep -w verbs_provider_rxe symbols
    grep -w verbs_provider_mlx5 symbols
    "$READELF" -d libtest.so > needed
    if grep -E 'libibverbs|librdmacm|libmlx5' needed; then
        exit 1
    fi
    python -c 'import ctypes; print(ctypes.CDLL("./libtest.so").count_devices())'
done
