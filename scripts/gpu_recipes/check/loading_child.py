"""Loads and exercises libraries. It runs as a child process, so that a crash is only a finding.

It needs nothing but the standard library, so any Python can run it, under an emulator too.
Input: the JSON that `loading.job_for` gives.
Output: a JSON line as each step starts, and one as it ends.
"""

import ctypes
import json
import os
import runpy
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any


class Prober:
    def __init__(self, job: dict[str, Any]) -> None:
        self.job = job
        self.prefix = Path(job["prefix"]).resolve()
        self.loaded: dict[str, ctypes.CDLL] = {}

    def load(self, name: str) -> str:
        path = self.prefix / self.job["libraries"][name]
        if sys.platform == "win32":
            # A library that opens another by name looks in PATH.
            os.environ["PATH"] = f"{path.parent};{os.environ.get('PATH', '')}"
            os.add_dll_directory(str(path.parent))
        self.loaded[name] = ctypes.CDLL(str(path))
        return "loaded"

    def origins(self) -> str:
        """Fail if a library came from outside the prefix. The machine may have its own copy."""
        ours = {Path(path).name.partition(".so")[0] for path in self.job["libraries"].values()}
        mapped = {path for path in self._mapped() if path.name.partition(".so")[0] in ours}
        if outside := sorted(str(p) for p in mapped if self.prefix not in p.resolve().parents):
            raise RuntimeError(f"loaded from outside the prefix: {', '.join(outside)}")
        count = "1 library," if len(mapped) == 1 else f"{len(mapped)} libraries, all"
        return f"{count} from the prefix"

    def _mapped(self) -> list[Path]:
        if sys.platform == "win32":
            buffer, paths = ctypes.create_unicode_buffer(32768), []
            for library in self.loaded.values():
                handle = ctypes.c_void_p(library._handle)
                ctypes.windll.kernel32.GetModuleFileNameW(handle, buffer, len(buffer))
                paths.append(Path(buffer.value))
            return paths
        lines = Path("/proc/self/maps").read_bytes().splitlines()
        return [Path(os.fsdecode(line[line.index(b"/") :])) for line in lines if b"/" in line]

    def probe(self, kind: str, name: str, function: str) -> str:
        if kind in (
            "version_result",
            "version_argument",
            "version_arguments",
            "version_properties",
        ):
            return str(getattr(self, kind)(name, function))
        probes = {k: v for path in self.job["scripts"] for k, v in runpy.run_path(path).items()}
        if kind not in probes:
            raise RuntimeError("the recipe's probes.py has no such function")
        files = {lib: self.prefix / path for lib, path in self.job["files"].items()}
        return str(probes[kind](self.loaded[name], self.job["release"], files))

    def version_result(self, name: str, function: str) -> str:
        """A function that returns the version."""
        return self._check_version(function, getattr(self.loaded[name], function)())

    def version_argument(self, name: str, function: str) -> str:
        """A function that stores the version through a pointer."""
        number = ctypes.c_int()
        if status := getattr(self.loaded[name], function)(ctypes.byref(number)):
            raise RuntimeError(f"{function} failed with status {status}")
        return self._check_version(function, number.value)

    def version_arguments(self, name: str, function: str) -> str:
        """A function that stores the version's three numbers."""
        numbers = [ctypes.c_int(-1) for _ in range(3)]
        getattr(self.loaded[name], function)(*map(ctypes.byref, numbers))
        return self._check_numbers(function, numbers)

    def version_properties(self, name: str, function: str) -> str:
        """A function that stores the number that a libraryPropertyType asks for."""
        numbers = [ctypes.c_int(-1) for _ in range(3)]
        for place, number in enumerate(numbers):
            if status := getattr(self.loaded[name], function)(place, ctypes.byref(number)):
                raise RuntimeError(f"{function} failed with status {status}")
        return self._check_numbers(function, numbers)

    def _check_numbers(self, function: str, numbers: list[ctypes.c_int]) -> str:
        version = ".".join(str(number.value) for number in numbers)
        if not f"{self.job['release']}.".startswith(f"{version}."):
            raise RuntimeError(f"{function} gave {version}, which is not {self.job['release']}")
        return f"{function} gave {version}"

    def _check_version(self, function: str, number: int) -> str:
        major, minor, patch = map(int, self.job["release"].split(".")[:3])
        if number not in (major * scale + minor * 100 + patch for scale in (1000, 10000)):
            raise RuntimeError(f"{function} gave {number}, which is not {self.job['release']}")
        return f"{function} gave {number}"


def _step(library: str, kind: str, action: Callable[[], str]) -> bool:
    step: dict[str, object] = {"library": library, "kind": kind}
    print("\n" + json.dumps(step), flush=True)
    try:
        step |= {"ok": True, "detail": action()}
    except (RuntimeError, OSError, AttributeError) as error:
        step |= {"ok": False, "detail": str(error)}
    print("\n" + json.dumps(step), flush=True)
    return bool(step["ok"])


def main() -> int:
    prober = Prober(json.loads(sys.stdin.read()))
    passed = [_step(name, "load", partial(prober.load, name)) for name in prober.job["libraries"]]
    for kind, name, function in prober.job["probes"]:
        if name in prober.loaded:
            passed.append(_step(name, kind, partial(prober.probe, kind, name, function)))
    passed.append(_step("", "origins", prober.origins))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
