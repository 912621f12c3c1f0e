"""Run by tools.py as `create_environment.py PREFIX CACHE SPEC...`; the channels may hold secrets,
so they come in the environment."""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def create(prefix: Path, cache: Path, specs: list[str]) -> None:
    records = await rattler.solve(
        os.environ["GPU_RECIPES_CHANNELS"].splitlines(),
        specs,
        gateway=rattler.Gateway(cache_dir=cache / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(create(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
    except Exception as error:  # rattler's exceptions share no base class.
        sys.exit(str(error))
