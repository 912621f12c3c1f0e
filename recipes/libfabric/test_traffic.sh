#!/bin/bash
# With no GPU driver and no card, every provider loads, and data passes over shared memory and TCP.
set -euo pipefail
unset FI_PROVIDER

fi_info --list > providers 2> complaints
for provider in efa verbs tcp shm; do
    grep -x "$provider:" providers
done
if [[ -s complaints ]]; then
    cat complaints
    exit 1
fi

for provider in shm tcp; do
    port=$(python -c 'import socket; s = socket.create_server(("", 0)); print(s.getsockname()[1])')
    pingpong=(timeout 120 fi_pingpong -p "$provider" -e rdm -c -S 65536 -I 20)
    FI_TCP_IFACE=lo "${pingpong[@]}" -B "$port" &
    for _ in $(seq 50); do
        FI_TCP_IFACE=lo "${pingpong[@]}" -P "$port" 127.0.0.1 > client 2>&1 && break
        sleep 0.2
    done
    grep '^64k' client
    wait $!
done
