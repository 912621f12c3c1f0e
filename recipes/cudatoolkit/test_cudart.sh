#!/bin/bash
set -euo pipefail

if grep -qx -- '- name: cuda_runtime.h' "$PREFIX/lib/cudatoolkit-dev_config.yaml"; then
    echo "The given blobs had no headers, as the config yaml records; there is nothing to compile."
    exit 0
fi

export PKG_CONFIG_PATH="$PREFIX/lib/pkgconfig"
read -ra flags <<< "$(pkg-config --cflags --libs cudart)"
"${CC:-cc}" test_cudart.c "${flags[@]}" -Wl,-rpath,"$PREFIX/lib" -o test_cudart
./test_cudart
# The machine may have a CUDA of its own.
LD_TRACE_LOADED_OBJECTS=1 ./test_cudart | grep -F libcudart | grep -F "=> $PREFIX/"
