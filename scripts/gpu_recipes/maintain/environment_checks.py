"""The jobs that try the site's environment files on the finished channel."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.environment import environment_file
from gpu_recipes.environment.kinds.declared import Choice
from gpu_recipes.solve.virtual_packages import CUDA, FLAGS, parse_value
from gpu_recipes.util.schema import Lower, Version
from gpu_recipes.util.targets import Target


@dataclass(frozen=True)
class EnvironmentEntry:
    """One entry under `environments` in matrix.yaml."""

    file: str
    """Relative to the matrix's own file."""
    cuda: tuple[Version, ...]
    """The drivers to solve for. With none, every framework is a CPU build and no harm shows."""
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
    """A job for each file, platform and driver. The default platforms are those `built`."""
    jobs = []
    for environment in environments:
        path = matrix.parent / environment.file
        for platform in dict.fromkeys(environment.platforms or built):
            # Read it here, so that a mistake in it shows before the builds and not after.
            environment_file.of_file(path, [], Choice(platform))
            for cuda in environment.cuda:
                flags = ["--platform", platform]
                for name, flag in FLAGS.items():
                    key = name.strip("_")
                    if value := cuda if name == CUDA else getattr(environment, key):
                        flags += [flag, parse_value(name, value, platform, f"`{key}` in {matrix}")]
                job = {
                    "name": re.sub(r"[^\w.-]", "_", f"{environment.file}-{platform}-cuda{cuda}"),
                    "file": os.path.relpath(path),
                    "platform": platform,
                    "cuda": cuda,
                    "arguments": " ".join(flags),
                    "runner": runner,
                }
                jobs += [] if job in jobs else [job]
    return jobs
