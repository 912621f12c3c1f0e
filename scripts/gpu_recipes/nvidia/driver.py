"""The NVIDIA driver and the GPUs, against what the prefix's toolkit needs."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.check import loader
from gpu_recipes.check.subject import Subject, Verdict
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.recipes.runpaths import COMPAT, is_compat
from gpu_recipes.util import versions

_TIMEOUT = 60
_STUB, _NO_DEVICE, _MISMATCH, _COMPAT_UNSUPPORTED = 34, 100, 803, 804
_FIRST_WITH_MINOR_COMPATIBILITY = 11
_NO_STUBS = "Take its folder off the loader's path; stubs are only for linking."


@dataclass(frozen=True)
class Driver:
    path: str
    error: str = ""
    status: int = 0
    cuda: str = ""
    gpus: Sequence[Sequence[str]] = ()
    """Each one's name and compute capability."""

    @property
    def is_stub(self) -> bool:
        return self.status == _STUB or "stubs" in Path(self.path).resolve().parts

    @property
    def is_compat(self) -> bool:
        return COMPAT in Path(self.path).resolve().parent.name


def check(subjects: Sequence[Subject], prefix: Path | None) -> Iterator[Verdict]:
    vendors = {s.recipe.name: s for s in subjects if not s.is_compiled}
    toolkit = vendors.pop(catalog.toolkit().name, None)
    # numba first asks for libcuda.so, and that is the only name in a stubs folder.
    real, bare = (_find(name, toolkit, prefix) for name in ("libcuda.so.1", "libcuda.so"))
    driver = _ask(real) if real else None
    other = _ask(bare) if bare and not (real and Path(real).samefile(bare)) else None
    for stub in (d for d in (driver, other) if d and d.is_stub):
        yield Verdict("driver", "fault", f"{stub.path} is a stub, which hides every GPU", _NO_STUBS)
        break
    if not driver:
        remedy = "To run kernels, use a node that has a GPU and NVIDIA's driver."
        yield Verdict("driver", "note", "there is no NVIDIA driver; compiling still works", remedy)
    elif not driver.is_stub:
        yield from _state(driver)
        if not driver.error:
            # If our toolkit is not installed, a library such as cuDNN names its CUDA major.
            majors = (vendor.config.cuda for vendor in vendors.values())
            if release := toolkit.config.release if toolkit else max(majors, default=""):
                yield from _driver_age(versions.leading(release, 2), driver)
                yield from _gpus(release, [*vendors.values()], driver)


def _find(name: str, toolkit: Subject | None, prefix: Path | None) -> str | None:
    if sys.platform == "win32":
        path = Path(os.environ["SYSTEMROOT"], "System32/nvcuda.dll")
        return str(path) if path.exists() else None
    asked = toolkit.config.runpath if toolkit else ()
    folders = [prefix / "lib" / COMPAT] if prefix and any(map(is_compat, asked)) else []
    folders += [Path(entry) for entry in asked if entry.startswith("/")]
    folders += [prefix / "lib"] if prefix else []
    return loader.locate([name], runpath=folders).get(name)


def _ask(path: str) -> Driver:
    command = [sys.executable, "-I", str(Path(__file__).with_name("driver_child.py")), path]
    try:
        result = subprocess.run(command, capture_output=True, timeout=_TIMEOUT, check=False)
    except subprocess.TimeoutExpired:
        return Driver(path, f"it did not answer in {_TIMEOUT} s")
    if result.returncode:
        return Driver(path, f"it crashed with status {result.returncode}")
    return Driver(path, **json.loads(result.stdout.splitlines()[-1]))


def _state(driver: Driver) -> Iterator[Verdict]:
    kind = "cuda-compat" if driver.is_compat else "driver"
    if driver.error or driver.status not in (0, _NO_DEVICE):
        reason = {
            _MISMATCH: "it does not match the kernel's driver",
            _COMPAT_UNSUPPORTED: "this GPU does not support cuda-compat",
        }.get(driver.status, driver.error or f"cuInit gave {driver.status}")
        remedy = "Reboot if the driver was upgraded; otherwise install it again."
        if driver.is_compat or driver.status == _COMPAT_UNSUPPORTED:
            remedy = "Take cuda-compat off the loader's path, and upgrade the driver instead."
        yield Verdict(
            "driver", "fault", f"the {kind} {driver.path} does not start: {reason}", remedy
        )
        return
    yield Verdict("driver", "ok", f"the {kind} {driver.path} supports CUDA {driver.cuda}")
    if not driver.gpus:
        remedy = "If there should be one, check CUDA_VISIBLE_DEVICES and the job's allocation."
        yield Verdict("gpu", "note", "the driver sees no GPU", remedy)


def _driver_age(release: str, driver: Driver) -> Iterator[Verdict]:
    """Whether the driver is new enough for this release of the toolkit."""
    needed, supported = versions.numbers(release), versions.numbers(driver.cuda)
    limits = catalog.toolkit().settings.requirement_of(release)
    older = f"install cudatoolkit={driver.cuda} or older"
    if supported < (needed[:1] if needed[0] >= _FIRST_WITH_MINOR_COMPATIBILITY else needed):
        version = f" to {limits.driver} or later" if limits.driver else ""
        yield Verdict(
            "driver",
            "fault",
            f"the driver (CUDA {driver.cuda}) is too old for this toolkit ({release})",
            f"Upgrade it{version}, use cuda-compat (data-centre GPUs and Jetson), or {older}.",
        )
    elif supported < needed:
        yield Verdict(
            "driver",
            "warning",
            f"the driver (CUDA {driver.cuda}) is too old for this toolkit's PTX ({release})",
            f"Compile to cubin (sm_XX), upgrade the driver, or {older}.",
        )


def _gpus(release: str, libraries: Sequence[Subject], driver: Driver) -> Iterator[Verdict]:
    floors: dict[str, tuple[Recipe, str]] = {
        f"CUDA {versions.leading(release, 2)}": (catalog.toolkit(), release)
    }
    floors |= {
        f"{s.recipe.name} {s.config.release}": (s.recipe, s.config.release) for s in libraries
    }
    for (name, capability), count in Counter(map(tuple, driver.gpus)).items():
        gpu = f"{count} x {name}, compute capability {capability}"
        faults = [
            Verdict(
                "gpu",
                "fault",
                f"{gpu}, is too old for {what}, which needs {oldest}",
                _older_release(recipe, capability),
            )
            for what, (recipe, version) in floors.items()
            if not versions.in_range(
                capability, oldest := recipe.settings.requirement_of(version).gpu, ""
            )
        ]
        yield from faults or [_gpu_support(release, gpu, capability)]


def _gpu_support(release: str, gpu: str, capability: str) -> Verdict:
    """Whether the toolkit is new enough to compile for a GPU.

    A release that is only a major, such as 12, counts as that major's last.
    """
    known, cuda = catalog.toolkit().settings.cuda_versions, versions.leading(release, 2)
    first = {new: version for version, series in known.items() for new in series.new_gpus}
    if capability in first:
        is_covered = versions.in_range(first[capability], "", cuda)
    else:
        is_covered = versions.numbers(capability) < min(map(versions.numbers, first))
    if is_covered:
        return Verdict("gpu", "ok", gpu)
    if not versions.in_range(cuda, "", versions.newest(known)):
        summary = f"{gpu}; the catalog does not say whether CUDA {cuda} compiles for it"
        return Verdict("gpu", "note", summary, "Look for it in `nvcc --list-gpu-code`.")
    later = f'"cudatoolkit>={first[capability]}"' if capability in first else "a later cudatoolkit"
    return Verdict(
        "gpu",
        "warning",
        f"{gpu}, is too new for CUDA {cuda}, which cannot compile for it",
        f"Install {later}. Without it, only PTX and cubins of the GPU's own major can run.",
    )


def _older_release(recipe: Recipe, capability: str) -> str:
    """The remedy for a GPU that is too old for the installed release of this recipe."""
    if recipe.is_toolkit:
        return "Install an older major of cudatoolkit."
    floors = recipe.settings.requirements
    beyond = [since for since in floors if not versions.in_range(capability, floors[since].gpu, "")]
    if len(beyond) == len(floors):
        return f"No release of {recipe.name} runs on it."
    return f'Install "{recipe.main_name}<{min(beyond, key=versions.numbers)}".'
