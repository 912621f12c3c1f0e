"""The jobs that try the site's environment files on the finished channel."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.environment import environment_file
from gpu_recipes.solve import virtual_packages
from gpu_recipes.util.schema import Lower, Version
from gpu_recipes.util.targets import Target


@dataclass(frozen=True)
class EnvironmentEntry:
    file: str
    """Relative to the matrix's own file."""
    cuda: tuple[Version, ...]
    """A runner has no driver, and with none every framework is a CPU build, harmed or not."""
    platforms: tuple[Lower, ...] = ()
    glibc: Version = ""
    cuda_arch: Version = ""
    archspec: str = ""

    def __post_init__(self) -> None:
        if not self.cuda:
            raise ValueError("cuda needs at least one version")
        for platform in self.platforms:
            Target.of(platform)


def environment_jobs(
    environments: Sequence[EnvironmentEntry], matrix: Path, built: Sequence[str], runner: str
) -> list[dict[str, str]]:
    """By default a file is tried on each platform that is `built`."""
    found = []
    for each in environments:
        path = matrix.parent / each.file
        for platform in dict.fromkeys(each.platforms or built):
            environment_file.of_file(
                path, [], platform
            )  # A mistake in it should not wait for the builds.
            for cuda in each.cuda:
                flags = ["--platform", platform]
                for name, flag in virtual_packages.FLAGS.items():
                    key = name.strip("_")
                    if value := cuda if name == virtual_packages.CUDA else getattr(each, key):
                        flags += [
                            flag,
                            virtual_packages.checked(name, value, platform, f"`{key}` in {matrix}"),
                        ]
                entry = {
                    "name": re.sub(r"[^\w.-]", "_", f"{each.file}-{platform}-cuda{cuda}"),
                    "file": os.path.relpath(path),
                    "platform": platform,
                    "cuda": cuda,
                    "arguments": " ".join(flags),
                    "runner": runner,
                }
                found += [] if entry in found else [entry]
    return found
