"""A qemu guest with a Soft-RoCE device and no network. Its root is this machine's, read-only."""

import re
import shlex
import shutil
from pathlib import Path

from support.real import run, system_tool

MODULES = ["virtio_pci", "9pnet_virtio", "9p", "dummy", "crc32_generic"]
MODULES += ["rdma_rxe", "ib_uverbs", "rdma_ucm"]
ADDRESS = "192.0.2.1"
INIT = """#!/bin/busybox sh
for module in /modules/*; do /bin/busybox insmod "$module"; done
/bin/busybox mount -t 9p -o ro,trans=virtio,version=9p2000.L,msize=512000,cache=loose host /host
for pair in proc:proc sysfs:sys devtmpfs:dev; do
    /bin/busybox mount -t "${pair%:*}" none "/host/${pair#*:}"
done
/bin/busybox mkdir /host/dev/shm
/bin/busybox mount -t tmpfs none /host/dev/shm
/bin/busybox chroot /host /bin/bash -c "$(/bin/busybox cat /script)"
/bin/busybox poweroff -f
"""
SET_UP = f"""
export PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/dev/shm TMPDIR=/dev/shm
ln -s /proc/self/fd /dev/fd
cd /dev/shm
ip link set lo up
ip link add dummy0 type dummy
ip address add {ADDRESS}/24 dev dummy0
ip link set dummy0 up
rdma link add rxe0 type rxe netdev dummy0
port=/sys/class/infiniband/rxe0/ports/1
until grep -q ACTIVE $port/state; do sleep 0.2; done
sent() {{ cat $port/hw_counters/sent_pkts 2> /dev/null || echo "$before"; }}
step() {{
    local before=$(sent)
    echo; echo "=== start $1"
    timeout 150 bash -c "$2" 2>&1 < /dev/null
    echo "=== status $? packets $(($(sent) - before))"
}}
"""


def pair(server, client):
    """A command that runs both sides. The client tries until the server listens."""
    again = f"for _ in {{1..40}}; do sleep 0.5; {client} && break; done"
    return f"{server} & {again} && wait $!"


class Guest:
    def __init__(self, folder):
        """Downloads and unpacks Debian's kernel; nothing is installed."""
        self.folder = folder
        folder.mkdir(parents=True)
        depends = run("apt-cache", "depends", "linux-image-amd64").stdout
        package = re.search(r"Depends: (linux-image-(\S+))", depends)
        run("apt-get", "download", package[1], cwd=folder)
        run("dpkg-deb", "-x", next(folder.glob("*.deb")), folder / "kernel")
        if not (folder / "kernel/lib").exists():
            (folder / "kernel/lib").symlink_to("usr/lib")
        run(system_tool("depmod"), "-b", folder / "kernel", package[2])
        where = ["-d", folder / "kernel", "-S", package[2]]
        listed = run(system_tool("modprobe"), *where, "--show-depends", "-a", *MODULES).stdout
        for name in ("bin", "modules", "host"):
            (folder / "initramfs" / name).mkdir(parents=True)
        for number, module in enumerate(dict.fromkeys(re.findall(r"insmod (\S+)", listed))):
            shutil.copy(module, folder / f"initramfs/modules/{number:03}{Path(module).name}")
        shutil.copy(system_tool("busybox"), folder / "initramfs/bin/busybox")
        (folder / "initramfs/init").write_text(INIT)
        (folder / "initramfs/init").chmod(0o755)

    def run(self, commands):
        """For each named command: its status, the packets that rxe0 sent, and its output."""
        root = self.folder / "initramfs"
        steps = (f"step {name} {shlex.quote(command)}" for name, command in commands.items())
        (root / "script").write_text("\n".join([SET_UP, *steps]))
        names = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
        run("busybox", "cpio", "-o", "-H", "newc", "-F", "../initrd", input=names, cwd=root)
        console = run(
            system_tool("qemu-system-x86_64"),
            # A newer processor's instructions, and the kernel's mitigations, are slow to emulate.
            *("-accel", "tcg", "-cpu", "Nehalem", "-smp", "2", "-m", "2048", "-nic", "none"),
            *("-nographic", "-no-reboot", "-initrd", self.folder / "initrd"),
            *("-kernel", next(self.folder.glob("kernel/boot/vmlinuz-*"))),
            *("-append", "console=ttyS0 quiet panic=-1 mitigations=off"),
            *(
                "-virtfs",
                "local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap",
            ),
            input="",
            timeout=900,
        ).stdout
        found = re.findall(r"=== start (\S+)\n(.*?)=== status (\d+) packets (\d+)", console, re.S)
        assert len(found) == len(commands), console
        return {name: (int(status), int(sent), output) for name, output, status, sent in found}
