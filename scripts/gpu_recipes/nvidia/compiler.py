"""Checks of nvcc: does the prefix's own compile a kernel, and is it the one that a shell starts?"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from gpu_recipes.check.loading import TIMEOUT, RunResult
from gpu_recipes.check.subject import Subject, Verdict

NVCC = {"linux": "bin/nvcc", "win": "Library/bin/nvcc.exe"}
_MACHINES_COMPILER = {"linux": "g++", "win": "cl"}
_NAME = "gpu_recipes_twice"
_KERNEL = f'extern "C" __global__ void {_NAME}(float *values) {{ values[threadIdx.x] *= 2; }}\n'


def compile_kernel(subjects: Sequence[Subject]) -> RunResult:
    """For `verify`: compile a kernel. Only an nvcc that is one of the checked files is run."""
    system = subjects[0].config.target.os
    path = NVCC[system]
    subject = next((s for s in subjects if any(file.path == path for file in s.files)), None)
    if not subject:
        return RunResult()
    name, condas = subject.recipe.name, _condas_compiler(subject)
    if not (host := condas or shutil.which(_MACHINES_COMPILER[system])):
        remedy = f"it needs {_MACHINES_COMPILER[system]} on PATH"
        remedy += f", or conda's gxx_{subject.config.platform}" if system == "linux" else ""
        return RunResult(notes=[f"{name}: nvcc was not run: {remedy}"])
    if not (problem := _compile(subject.prefix / path, host)):
        return RunResult(notes=[f"{name}: {subject.prefix / path} compiled a kernel, with {host}"])
    # host_config.h refused the machine's own compiler, which is no fault of the prefix.
    if not condas and "-- unsupported" in problem:
        return RunResult(notes=[f"{name}: nvcc compiled nothing: it does not support {host}"])
    return RunResult([subject.finding("probe", path, f"nvcc, with {host}: {problem}")])


def _condas_compiler(subject: Subject) -> str:
    record = subject.records.get(f"gxx_impl_{subject.config.platform}")
    paths = sorted(record.paths) if record else ()
    compilers = (path for path in paths if path.startswith("bin/") and path.endswith("-g++"))
    return next((str(subject.prefix / path) for path in compilers), "")


def _compile(nvcc: Path, host: str) -> str:
    """Compile the kernel, and return what went wrong, if anything.

    NVCC_ variables are dropped, since another environment may have left its flags in them.
    """
    env = {name: value for name, value in os.environ.items() if not name.startswith("NVCC_")}
    with tempfile.TemporaryDirectory() as folder:
        source, code = Path(folder, "kernel.cu"), Path(folder, "kernel.cubin")
        source.write_text(_KERNEL)
        command = [str(nvcc), "-ccbin", host, "-cubin", source.name, "-o", code.name]
        try:
            result = subprocess.run(
                command,
                cwd=folder,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                timeout=TIMEOUT,
                check=False,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            return str(error)
        if result.returncode:
            lines = result.stdout.splitlines() or [f"it ended with status {result.returncode}"]
            return next((line for line in lines if "error" in line), lines[-1]).strip()
        written = code.read_bytes() if code.exists() else b""
    is_code = written.startswith(b"\x7fELF") and _NAME.encode() in written
    return "" if is_code else "it wrote no machine code for the kernel"


def check(subjects: Sequence[Subject]) -> Iterator[Verdict]:
    """For `doctor`: is the prefix's nvcc the first on PATH?"""
    toolkit = next((s for s in subjects if s.recipe.is_toolkit), None)
    if not toolkit:
        return
    ours, first = toolkit.prefix / NVCC[toolkit.config.target.os], shutil.which("nvcc")
    activate = f"Activate the environment, or put {ours.parent} first on PATH."
    if not ours.exists():
        if first:
            summary = f"the environment has no nvcc, and {first} brings its own headers and runtime"
            remedy = (
                "To compile with this release, build and install cudatoolkit-nvcc (--compiler)."
            )
            yield Verdict("nvcc", "note", summary, remedy)
    elif not first:
        yield Verdict("nvcc", "note", f"{ours} is not on PATH", activate)
    elif Path(first).samefile(ours):
        yield Verdict("nvcc", "ok", str(ours))
    else:
        yield Verdict("nvcc", "warning", f"{first} comes first on PATH, not {ours}", activate)
