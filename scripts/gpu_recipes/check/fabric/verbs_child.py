"""Opens each RDMA device with the libibverbs that is named. It needs only the standard library."""

import ctypes
import errno
import json
import os
import sys
from ctypes import c_char_p, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any


def answer(**values: object) -> None:
    print("\nanswer", json.dumps(values), flush=True)


def call(library: ctypes.CDLL, name: str, result: Any, *arguments: object) -> Any:
    function = getattr(library, name)
    function.restype = result
    ctypes.set_errno(0)
    return function(*arguments)


def opened(library: ctypes.CDLL, device: c_void_p) -> dict[str, object]:
    context = call(library, "ibv_open_device", c_void_p, device)
    domain = context and call(library, "ibv_alloc_pd", c_void_p, c_void_p(context))
    if not domain:
        return {"error": os.strerror(ctypes.get_errno()), "takes_dmabuf": False}
    if not hasattr(library, "ibv_reg_dmabuf_mr"):
        return {"error": "", "takes_dmabuf": False}
    # A device that takes dma-bufs gets as far as refusing the descriptor -1.
    nothing = c_uint64(0), c_size_t(0), c_uint64(0), c_int(-1), c_int(0)
    call(library, "ibv_reg_dmabuf_mr", c_void_p, c_void_p(domain), *nothing)
    lacks = ctypes.get_errno() in (errno.EOPNOTSUPP, errno.EPROTONOSUPPORT, errno.ENOSYS)
    return {"error": "", "takes_dmabuf": not lacks}


def main(path: str) -> None:
    library, count = ctypes.CDLL(path, use_errno=True), c_int()
    listed = call(library, "ibv_get_device_list", ctypes.POINTER(c_void_p), ctypes.byref(count))
    devices = [c_void_p(listed[number]) for number in range(count.value if listed else 0)]
    names = [os.fsdecode(call(library, "ibv_get_device_name", c_char_p, d)) for d in devices]
    lines = os.fsdecode(Path("/proc/self/maps").read_bytes()).splitlines()
    answer(mapped=sorted({line[line.index("/") :] for line in lines if "/" in line}))
    answer(devices={name: opened(library, d) for name, d in zip(names, devices, strict=True)})


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except (OSError, AttributeError) as error:
        answer(error=str(error))
