#!/bin/bash
# It opens this prefix's cudart and no other, even if another comes first on the loader's path.
set -euo pipefail

cudart=$(echo "$PREFIX"/lib/libcudart.so.??)
mkdir other
cp "$cudart" other/
cp "$cudart" other/libcudart.so
LD_LIBRARY_PATH=$PWD/other LD_DEBUG=libs fi_info --provider tcp > /dev/null 2> loaded
diff <(sed -n 's/.*calling init: \(.*libcudart.*\)/\1/p' loaded | sort -u) - <<< "$cudart"
