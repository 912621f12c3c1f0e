#!/bin/bash
set -euo pipefail
export PKG_CONFIG_PATH="$PREFIX/lib/pkgconfig" UCX_TLS=tcp,posix UCX_NET_DEVICES=lo

read -ra flags <<< "$(pkg-config --cflags --libs ucx)"
"$CC" source/examples/ucp_hello_world.c "${flags[@]}" -Wl,-rpath,"$PREFIX/lib" -o hello

port=$(python -c 'import socket; s = socket.create_server(("", 0)); print(s.getsockname()[1])')
timeout 120 ./hello -p "$port" &
for _ in $(seq 50); do
    timeout 120 ./hello -n 127.0.0.1 -p "$port" > client 2>&1 && break
    sleep 0.2
done
grep "UCP TEST SUCCESS" client
wait $!
