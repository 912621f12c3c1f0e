"""Prints a CUDA driver library's version and GPUs, as JSON.

It runs as a child process, because a broken driver can crash or hang.
"""

import ctypes
import json
import sys

_CAPABILITY_MAJOR, _CAPABILITY_MINOR = 75, 76


def ask(path: str) -> dict[str, object]:
    try:
        cuda = ctypes.CDLL(path)
    except OSError as error:
        return {"error": str(error)}

    def number(function: str, *arguments: int) -> int:
        value = ctypes.c_int()
        getattr(cuda, function)(ctypes.byref(value), *arguments)
        return value.value

    status, gpus = cuda.cuInit(0), []
    for position in range(0 if status else number("cuDeviceGetCount")):
        device, name = number("cuDeviceGet", position), ctypes.create_string_buffer(256)
        cuda.cuDeviceGetName(name, len(name), device)
        parts = (_CAPABILITY_MAJOR, _CAPABILITY_MINOR)
        capability = ".".join(str(number("cuDeviceGetAttribute", part, device)) for part in parts)
        gpus.append((name.value.decode(errors="replace"), capability))
    version = number("cuDriverGetVersion")
    return {"status": status, "cuda": f"{version // 1000}.{version % 1000 // 10}", "gpus": gpus}


if __name__ == "__main__":
    print("\n" + json.dumps(ask(sys.argv[1])))
