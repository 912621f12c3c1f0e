"""The machines that an environment is for, as a solver's virtual packages (CEP 30 and CEP 46)."""

import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass

import archspec.cpu
from rattler import VirtualPackage

from gpu_recipes.recipes import catalog
from gpu_recipes.util import targets, versions
from gpu_recipes.util.errors import UnknownChoiceError, UsageError

CUDA, CUDA_ARCH, GLIBC, ARCHSPEC = "__cuda", "__cuda_arch", "__glibc", "__archspec"
LINUX, WIN = "__linux", "__win"
FLAGS = {CUDA: "--cuda", CUDA_ARCH: "--cuda-arch", GLIBC: "--glibc", ARCHSPEC: "--archspec"}
GPU = (CUDA, CUDA_ARCH)
"""The virtual packages that a machine with no GPU lacks."""
ANY_GLIBC = "2.99"
_FORMS = {
    CUDA: (versions.PATTERN.pattern, "a version such as 12.9"),
    CUDA_ARCH: (r"[0-9]{1,2}\.[0-9]", "a compute capability such as 8.6"),
    GLIBC: (versions.PATTERN.pattern, "a version such as 2.17"),
    LINUX: (versions.PATTERN.pattern, "a version such as 5.14"),
    WIN: (versions.PATTERN.pattern, "a version such as 10.0.19045"),
}
_FIRST_DRIVER_NUMBER = 100


@dataclass(frozen=True)
class Nodes:
    """The virtual packages of the machines that an environment will run on.

    Each value is a version, or for __archspec the name of a CPU. An empty value means that the
    package is absent.
    """

    platform: str
    assumed: Mapping[str, str]
    named: Mapping[str, str]
    """The values from flags and CONDA_OVERRIDE_ variables. They win over the `assumed` ones."""

    @classmethod
    def of(cls, platform: str, options: Mapping[str, str], assumed: Mapping[str, str]) -> "Nodes":
        """`options` has the flags' values by argparse's names, such as cuda_arch."""
        named = {}
        for name in (*GPU, ARCHSPEC, *((WIN,) if platform.startswith("win") else (GLIBC, LINUX))):
            if value := options.get(name.strip("_"), "").strip():
                named[name] = parse_value(name, value, platform, FLAGS[name])
            elif value := os.environ.get(_variable(name), "").strip():
                named[name] = parse_value(name, value, platform, _variable(name))
            elif name in GPU and _variable(name) in os.environ:
                named[name] = ""
        nodes = cls(platform, assumed, named)
        if options.get("cuda_arch") and CUDA not in nodes.values:
            raise UsageError("--cuda-arch needs a driver; give the CUDA that it supports as --cuda")
        return nodes

    def __str__(self) -> str:
        return describe(self.platform, self.values)

    @property
    def values(self) -> dict[str, str]:
        present = {name: value for name, value in {**self.assumed, **self.named}.items() if value}
        return {name: present[name] for name in present if name != CUDA_ARCH or CUDA in present}

    @property
    def virtual(self) -> dict[str, str]:
        """The values as the solver takes them, where __archspec is `1=CPU`: version and build."""
        return {
            name: f"1={value}" if name == ARCHSPEC else value for name, value in self.values.items()
        }

    def command(self, *words: str) -> str:
        """A gpu-recipes command line that selects these nodes, whichever machine it is run on."""
        values = {name: value for name, value in self.values.items() if name in GPU}
        values |= self.named
        if CUDA not in self.values:
            values.pop(CUDA_ARCH, None)
        flagged = [name for name in FLAGS if values.get(name)]
        variables = [f"{_variable(name)}={values[name]}" for name in values if name not in flagged]
        flags = [word for name in flagged for word in (FLAGS[name], values[name])]
        return shlex.join([*variables, "gpu-recipes", *words, *flags])

    def overrides(self) -> list[str]:
        """The variables with which conda, on this machine, solves for these nodes."""
        here = this_machine(self.platform)
        differing = {
            name: value for name, value in self.named.items() if value != here.get(name, "")
        }
        return [f"{_variable(name)}={value}" for name, value in differing.items()] if here else []


def describe(platform: str, virtual: Mapping[str, str]) -> str:
    driver = f"a driver for CUDA {virtual[CUDA]}" if CUDA in virtual else "no driver"
    return f"{platform} with {driver}"


def like_this_machine(platform: str, options: Mapping[str, str]) -> Nodes:
    """Nodes that are like this machine, as conda assumes, or a baseline for another platform."""
    return Nodes.of(platform, options, this_machine(platform) or baseline(platform, ANY_GLIBC))


def this_machine(platform: str) -> dict[str, str]:
    """This machine's virtual packages, or none if it is of another platform."""
    if platform != targets.host():
        return {}
    packages = map(VirtualPackage.into_generic, VirtualPackage.detect())
    by_name = {package.name.normalized: package for package in packages}
    return {
        name: str(package.build_string if name == ARCHSPEC else package.version)
        for name, package in by_name.items()
    }


def baseline(platform: str, glibc: str) -> dict[str, str]:
    """A machine with no driver and the platform's oldest CPU, whose builds run on every other."""
    is_windows = platform.startswith("win")
    system = {WIN: "10"} if is_windows else {"__unix": "0", LINUX: "4.18", GLIBC: glibc}
    return {**system, ARCHSPEC: targets.PROCESSORS[platform]}


def parse_value(name: str, value: str, platform: str, source: str) -> str:
    """Check and normalise a virtual package's value. `source` names where it was given."""
    if name == ARCHSPEC:
        return _checked_cpu(value, platform, source)
    if name == LINUX:
        value = re.split("[-+]", value)[0]  # conda takes all that `uname -r` prints.
    pattern, form = _FORMS[name]
    if not re.fullmatch(pattern, value):
        raise UsageError(f"{source} takes {form}, not {value!r}")
    if name == CUDA and (number := versions.numbers(value)[0]) >= _FIRST_DRIVER_NUMBER:
        raise UsageError(
            f"{source} takes the version of CUDA that the driver supports, and {value} is none. "
            f'{_cuda_of_driver(number)}nvidia-smi shows it as "CUDA Version".'
        )
    return value


def _checked_cpu(value: str, platform: str, source: str) -> str:
    family, cpu = targets.PROCESSORS[platform], value.lower().replace("-", "_")
    known = [name for name, target in archspec.cpu.TARGETS.items() if target.family.name == family]
    if cpu not in known:
        raise UnknownChoiceError(f"{source} for {platform},", value, known)
    return cpu


def _cuda_of_driver(branch: int) -> str:
    known = catalog.toolkit().settings.cuda_versions
    cuda = versions.newest(name for name, series in known.items() if series.driver_branch <= branch)
    if not cuda or branch > 999:
        return ""
    later = " or later" if branch > max(series.driver_branch for series in known.values()) else ""
    return f"A driver of that number supports CUDA {cuda}{later}. "


def _variable(name: str) -> str:
    return f"CONDA_OVERRIDE_{name.strip('_').upper()}"
