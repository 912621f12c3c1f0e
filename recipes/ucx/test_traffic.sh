#!/bin/bash
# With no GPU driver and no card, UCX starts quietly and carries data over shared memory and TCP.
set -euo pipefail

ucx_info -d > devices 2> complaints
if grep -E 'UCX +(WARN|ERROR)' devices || [[ -s complaints ]]; then
    cat complaints
    exit 1
fi

for transports in posix,cma tcp; do
    port=$(python -c 'import socket; s = socket.create_server(("", 0)); print(s.getsockname()[1])')
    export UCX_TLS=$transports UCX_NET_DEVICES=lo
    timeout 120 ucx_perftest -p "$port" &
    for _ in $(seq 50); do
        timeout 120 ucx_perftest 127.0.0.1 -p "$port" -t tag_bw -s 65536 -n 100 -w 10 > client 2>&1 && break
        sleep 0.2
    done
    grep Final: client
    wait $!
done
