"""Probes that any rules may name. `verify` runs them in a child process, with no GPU.

Each takes the loaded library, the release, and the path of each of the recipe's libraries. It
returns what it did, or raises RuntimeError. A recipe's own probes.py has the same form.
"""

import ctypes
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


def nvrtc(library: ctypes.CDLL, release: str, files: dict[str, Path]) -> str:
    program = ctypes.c_void_p()
    major, minor = _two_numbers(library.nvrtcVersion)
    if not f"{release}.".startswith(f"{major}.{minor}."):
        raise RuntimeError(f"NVRTC is {major}.{minor}, not of release {release}")
    _call(library.nvrtcCreateProgram, ctypes.byref(program), KERNEL, b"scale.cu", 0, None, None)
    if library.nvrtcCompileProgram(program, 0, None):
        raise RuntimeError(_text(library, "nvrtcGetProgramLog", program))
    _require(_text(library, "nvrtcGetPTX", program), ".entry scale")
    return f"NVRTC {major}.{minor} compiled a kernel"


def nvvm(library: ctypes.CDLL, release: str, files: dict[str, Path]) -> str:
    major, minor = _two_numbers(library.nvvmIRVersion)
    ir = IR.replace("MAJOR", str(major)).replace("MINOR", str(minor))
    if (major, minor) < (1, 8):
        ir = ir.replace("i128:128:128-", "")
    try:
        ptx = _compile_ir(library, files["libdevice"].read_bytes(), ir.encode())
    except RuntimeError as error:
        if "parse" not in str(error):
            raise
        # An older NVVM reads the text of LLVM 3.4, in which metadata is a type.
        older = ir.replace("= !{void", "= metadata !{void").replace("= !{i32", "= metadata !{i32")
        ptx = _compile_ir(
            library, files["libdevice"].read_bytes(), older.replace('!"', 'metadata !"').encode()
        )
    _require(ptx, ".entry sine")
    _require(ptx, "fma.rn.f32")  # Only libdevice's sine has this.
    return f"NVVM compiled IR {major}.{minor} against libdevice"


def _compile_ir(library: ctypes.CDLL, libdevice: bytes, ir: bytes) -> str:
    program = ctypes.c_void_p()
    _call(library.nvvmCreateProgram, ctypes.byref(program))
    whole = library.nvvmAddModuleToProgram
    lazy = getattr(library, "nvvmLazyAddModuleToProgram", whole)  # CUDA 9 lacks it.
    for add, module in ((whole, ir), (lazy, libdevice)):
        _call(add, program, module, ctypes.c_size_t(len(module)), b"module")
    if library.nvvmCompileProgram(program, 0, None):
        raise RuntimeError(_text(library, "nvvmGetProgramLog", program))
    return _text(library, "nvvmGetCompiledResult", program)


def _call(function: Any, *arguments: object) -> None:
    if status := function(*arguments):
        raise RuntimeError(f"{function.__name__} failed with status {status}")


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
        raise RuntimeError(f"the PTX has no {text!r}")
