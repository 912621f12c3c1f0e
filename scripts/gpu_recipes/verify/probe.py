"""Loads and exercises libraries. It runs as a child process, so that a crash is only a finding.

It needs nothing but the standard library, so any Python can run it, under an emulator too.
Input, as JSON: prefix, release, libdevice, libraries (name to path, in load order) and probes.
Output: a JSON line as each step starts, and one as it ends.
"""

import ctypes
import json
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

KERNEL = b"""extern "C" __global__ void scale(float *x, float a) {
    x[threadIdx.x] = a * sinf(x[threadIdx.x]);
}"""
IR = """target triple = "nvptx64-nvidia-cuda"
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-\
f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
declare float @__nv_sinf(float)
define void @sine(float* %out, float %x) {
  %y = call float @__nv_sinf(float %x)
  store float %y, float* %out
  ret void
}
!nvvm.annotations = !{!0}
!0 = !{void (float*, float)* @sine, !"kernel", i32 1}
!nvvmir.version = !{!1}
!1 = !{i32 MAJOR, i32 MINOR}
"""


class ProbeError(Exception):
    pass


class Prober:
    def __init__(self, job: dict[str, Any]) -> None:
        self.job = job
        self.prefix = Path(job["prefix"]).resolve()
        self.loaded: dict[str, ctypes.CDLL] = {}

    def load(self, name: str) -> str:
        path = self.prefix / self.job["libraries"][name]
        if sys.platform == "win32":
            # NVRTC finds its builtins through PATH.
            os.environ["PATH"] = f"{path.parent};{os.environ.get('PATH', '')}"
            os.add_dll_directory(str(path.parent))
        self.loaded[name] = ctypes.CDLL(str(path))
        return "loaded"

    def origins(self) -> str:
        """The machine may have a CUDA of its own, and a test could pass by loading that."""
        ours = {Path(path).name.partition(".so")[0] for path in self.job["libraries"].values()}
        mapped = {path for path in self._mapped() if path.name.partition(".so")[0] in ours}
        if strangers := sorted(str(p) for p in mapped if self.prefix not in p.resolve().parents):
            raise ProbeError(f"loaded from outside the prefix: {', '.join(strangers)}")
        return f"{len(mapped)} libraries, all from the prefix"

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

    def nvrtc(self, name: str, function: str) -> str:
        library, program = self.loaded[name], ctypes.c_void_p()
        major, minor = _two_numbers(library.nvrtcVersion)
        if not f"{self.job['release']}.".startswith(f"{major}.{minor}."):
            raise ProbeError(f"NVRTC is {major}.{minor}, not of release {self.job['release']}")
        _call(library.nvrtcCreateProgram, ctypes.byref(program), KERNEL, b"scale.cu", 0, None, None)
        if library.nvrtcCompileProgram(program, 0, None):
            raise ProbeError(_text(library, "nvrtcGetProgramLog", program))
        _require(_text(library, "nvrtcGetPTX", program), ".entry scale")
        return f"NVRTC {major}.{minor} compiled a kernel"

    def nvvm(self, name: str, function: str) -> str:
        library = self.loaded[name]
        major, minor = _two_numbers(library.nvvmIRVersion)
        ir = IR.replace("MAJOR", str(major)).replace("MINOR", str(minor))
        if (major, minor) < (1, 8):
            ir = ir.replace("i128:128:128-", "")
        try:
            ptx = self._compile_ir(library, ir.encode())
        except ProbeError as error:
            if "parse" not in str(error):
                raise
            # An older NVVM reads the text of LLVM 3.4, in which metadata is a type.
            older = ir.replace("= !{void", "= metadata !{void").replace(
                "= !{i32", "= metadata !{i32"
            )
            ptx = self._compile_ir(library, older.replace('!"', 'metadata !"').encode())
        _require(ptx, ".entry sine")
        _require(ptx, "fma.rn.f32")  # Only libdevice's sine has this.
        return f"NVVM compiled IR {major}.{minor} against libdevice"

    def _compile_ir(self, library: ctypes.CDLL, ir: bytes) -> str:
        program = ctypes.c_void_p()
        libdevice = (self.prefix / self.job["libdevice"]).read_bytes()
        _call(library.nvvmCreateProgram, ctypes.byref(program))
        whole = library.nvvmAddModuleToProgram
        lazy = getattr(library, "nvvmLazyAddModuleToProgram", whole)  # CUDA 9 lacks it.
        for add, module in ((whole, ir), (lazy, libdevice)):
            _call(add, program, module, ctypes.c_size_t(len(module)), b"module")
        if library.nvvmCompileProgram(program, 0, None):
            raise ProbeError(_text(library, "nvvmGetProgramLog", program))
        return _text(library, "nvvmGetCompiledResult", program)

    def version_result(self, name: str, function: str) -> str:
        """A function that returns the version."""
        return self._check_version(function, getattr(self.loaded[name], function)())

    def version_argument(self, name: str, function: str) -> str:
        """A function that stores the version through a pointer."""
        number = ctypes.c_int()
        _call(getattr(self.loaded[name], function), ctypes.byref(number))
        return self._check_version(function, number.value)

    def _check_version(self, function: str, number: int) -> str:
        major, minor, patch = map(int, self.job["release"].split(".")[:3])
        if number not in (major * scale + minor * 100 + patch for scale in (1000, 10000)):
            raise ProbeError(f"{function} gave {number}, which is not {self.job['release']}")
        return f"{function} gave {number}"


def _call(function: Any, *arguments: object) -> None:
    if status := function(*arguments):
        raise ProbeError(f"{function.__name__} failed with status {status}")


def _two_numbers(function: Any) -> tuple[int, int]:
    # nvvmIRVersion stores four; the others ignore the extra arguments.
    numbers = [ctypes.c_int() for _ in range(4)]
    _call(function, *map(ctypes.byref, numbers))
    return numbers[0].value, numbers[1].value


def _text(library: ctypes.CDLL, getter: str, program: ctypes.c_void_p) -> str:
    size = ctypes.c_size_t()
    _call(getattr(library, f"{getter}Size"), program, ctypes.byref(size))
    buffer = ctypes.create_string_buffer(size.value + 1)
    _call(getattr(library, getter), program, buffer)
    return buffer.value.decode(errors="replace").strip()


def _require(ptx: str, text: str) -> None:
    if text not in ptx:
        raise ProbeError(f"the PTX has no {text!r}")


def _step(library: str, kind: str, action: Callable[[], str]) -> bool:
    step: dict[str, object] = {"library": library, "kind": kind}
    print("\n" + json.dumps(step), flush=True)
    try:
        step |= {"ok": True, "detail": action()}
    except (ProbeError, OSError, AttributeError) as error:
        step |= {"ok": False, "detail": str(error)}
    print("\n" + json.dumps(step), flush=True)
    return bool(step["ok"])


def main() -> int:
    prober = Prober(json.loads(sys.stdin.read()))
    passed = [_step(name, "load", partial(prober.load, name)) for name in prober.job["libraries"]]
    for kind, name, function in prober.job["probes"]:
        if name in prober.loaded:
            passed.append(_step(name, kind, partial(getattr(prober, kind), name, function)))
    passed.append(_step("", "origins", prober.origins))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
