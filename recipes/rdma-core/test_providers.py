"""Each provider that the configuration names loads quietly, and from this prefix."""

import ctypes
import os
import subprocess
import sys
from pathlib import Path

prefix = Path(os.environ["PREFIX"])
library = (prefix / "lib/libibverbs.so.1").read_bytes()
for folder in ("etc/libibverbs.d", "lib/libibverbs"):
    if bytes(prefix / folder) not in library:
        sys.exit(f"libibverbs does not look in {prefix / folder}")

for driver in sorted(prefix.glob("etc/libibverbs.d/*.driver")):
    (provider,) = prefix.glob(f"lib/libibverbs/lib{driver.read_text().split()[1]}-rdmav*.so")
    ctypes.CDLL(str(provider), os.RTLD_NOW)
mapped = {line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
if strangers := [path for path in mapped if "ibverbs" in path and str(prefix) not in path]:
    sys.exit(f"loaded from outside the prefix: {strangers}")

# It fails on a kernel with no RDMA, which is fine; a warning about a provider is not.
started = subprocess.run([prefix / "bin/ibv_devices"], capture_output=True, text=True, check=False)
if "Warning: couldn't" in started.stderr:
    sys.exit(started.stderr)
