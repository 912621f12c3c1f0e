#!/bin/bash
# A program builds with pkg-config's flags, and gets the library that the headers describe.
set -euo pipefail

read -ra flags <<< "$(PKG_CONFIG_PATH="$PREFIX/lib/pkgconfig" pkg-config --cflags --libs libfabric)"
"$CC" test_link.c "${flags[@]}" -Wl,-rpath,"$PREFIX/lib" -o test_link
./test_link
