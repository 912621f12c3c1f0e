"""Which verbs library a build should link: a vendor OFED's, the system's, or our static one."""

import os
import platform
import re
import shlex
import shutil
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.util import versions
from gpu_recipes.util.errors import Error

OLDEST = "1.8.28"
STATIC = "rdma-core-static"
_FIRST_WITH_RDMA_CORE = (5,)
_TIMEOUT = 30
_HEADERS = ("infiniband", "rdma")
_LIBRARIES = ("libibverbs.so*", "librdmacm.so*", "libmlx5.so*", "libefa.so*")


class UnusableError(Exception):
    """Says why one provider of the library, such as OFED or pkg-config, cannot be used."""


@dataclass(frozen=True)
class Verbs:
    provider: str
    api: str
    include_dir: str
    lib_dir: str
    cflags: tuple[str, ...]
    libs: tuple[str, ...]


@dataclass(frozen=True)
class Lookup:
    verbs: Verbs | None
    ofed_version: str | None
    passed_over: Mapping[str, str]


def find(static_prefix: Path | None = None) -> Lookup:
    """Take the first provider that has a usable library, and say why the earlier ones have none.

    `static_prefix` is the environment that has our rdma-core-static, if it has been built.
    """
    passed_over, version = {}, None
    steps: dict[str, Callable[[], Verbs]] = {}
    try:
        version = ofed_version()
        steps["ofed"] = lambda: _from_ofed(version or "")
    except UnusableError as reason:
        passed_over["ofed"] = str(reason)
    steps["pkg-config"] = lambda: _from_pkg_config("pkg-config")
    steps[STATIC] = lambda: _from_static(static_prefix)
    for provider, step in steps.items():
        try:
            return Lookup(step(), version, passed_over)
        except UnusableError as reason:
            passed_over[provider] = str(reason)
    return Lookup(None, version, passed_over)


def link_into(folder: Path) -> Lookup:
    """Fill the folder with links to the host's verbs headers and libraries, and nothing else.

    With /usr/include itself on the search path, the host's glibc headers would hide the sysroot's.
    """
    lookup = find()
    if not lookup.verbs:
        reasons = "; ".join(f"{step}: {why}" for step, why in lookup.passed_over.items())
        raise Error(f"no libibverbs to build against ({reasons})")
    for name, home, patterns in (
        ("include", lookup.verbs.include_dir, _HEADERS),
        ("lib", lookup.verbs.lib_dir, _LIBRARIES),
    ):
        (folder / name).mkdir(parents=True)
        for path in (path for pattern in patterns for path in Path(home).glob(pattern)):
            (folder / name / path.name).symlink_to(path)
    return lookup


def ofed_version() -> str:
    """All that `ofed_info -n` prints, such as 23.10-0.5.5.0."""
    version = _output(["ofed_info", "-n"])
    if not _ofed_numbers(version):
        raise UnusableError(f"ofed_info -n printed no version: {version[:80]!r}")
    return version


def _ofed_numbers(version: str) -> tuple[int, ...]:
    match = re.search(r"(?<![\d.])\d+\.\d+", version)
    return versions.numbers(match[0]) if match else ()


def _from_ofed(version: str) -> Verbs:
    if _ofed_numbers(version) >= _FIRST_WITH_RDMA_CORE:
        return _from_pkg_config("ofed")
    system = ("/usr/lib64", f"/usr/lib/{platform.machine()}-linux-gnu", "/usr/lib")
    lib = _folder_with("libibverbs.so", "MLNX_OFED_LIB_DIR", system)
    include = _folder_with("infiniband/verbs.h", "MLNX_OFED_INCLUDE_DIR", ("/usr/include",))
    return Verbs("ofed", "legacy", include, lib, (f"-I{include}",), (f"-L{lib}", "-libverbs"))


def _folder_with(name: str, variable: str, system: tuple[str, ...]) -> str:
    if chosen := os.environ.get(variable):
        if not Path(chosen, name).is_file():
            raise Error(f"{variable} is {chosen}, which has no {name}")
        return os.path.abspath(chosen)
    for folder in system:
        if Path(folder, name).is_file():
            return folder
    raise UnusableError(f"{name} is not in {', '.join(system)}, and {variable} is not set")


def _from_pkg_config(provider: str) -> Verbs:
    query = [os.environ.get("PKG_CONFIG") or "pkg-config", "libibverbs"]
    version = _output([*query, "--modversion"])
    if versions.numbers(version) < versions.numbers(OLDEST):
        raise UnusableError(f"pkg-config's libibverbs is {version}, older than {OLDEST}")
    return _described(provider, query)


def _from_static(prefix: Path | None) -> Verbs:
    if not (prefix and (prefix / "lib/pkgconfig/libibverbs-static.pc").exists()):
        raise UnusableError("it has not been built")
    query = ["env", f"PKG_CONFIG_PATH={prefix}/lib/pkgconfig", f"{prefix}/bin/pkg-config"]
    return _described(STATIC, [*query, "libibverbs-static"])


def _described(provider: str, query: list[str]) -> Verbs:
    include, lib = (_output([*query, f"--variable={name}"]) for name in ("includedir", "libdir"))
    cflags, libs = (tuple(shlex.split(_output([*query, flag]))) for flag in ("--cflags", "--libs"))
    return Verbs(provider, "rdma-core", include, lib, cflags, libs)


def _output(command: list[str]) -> str:
    if not shutil.which(command[0]):
        raise UnusableError(f"{command[0]} is not on PATH")
    try:
        result = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_TIMEOUT,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise UnusableError(f"{command[0]} did not run: {error}") from error
    if result.returncode:
        said = result.stderr.strip().partition("\n")[0] or f"status {result.returncode}"
        raise UnusableError(f"{shlex.join(command)} failed: {said}")
    return result.stdout.strip()
