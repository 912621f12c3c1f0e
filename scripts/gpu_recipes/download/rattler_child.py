"""Run by solver.py. It reads a job as JSON, solves it, installs it if the job names a prefix, and
prints the records in the order to install them."""

import asyncio
import json
import os
import sys
from pathlib import Path
from typing import Any

import rattler


async def work(job: dict[str, Any]) -> None:
    cache = Path(job["cache"])
    build = rattler.BuildString("0")
    machine: list[Any] = [
        rattler.GenericVirtualPackage(rattler.PackageName(name), rattler.Version(version), build)
        for name, version in job["virtual"].items()
    ]
    records = await rattler.solve(
        job["channels"],
        # Given as text, conda's NAME=VERSION=BUILD would be refused.
        [rattler.MatchSpec(spec) for spec in job["specs"]],
        gateway=rattler.Gateway(cache_dir=cache / "repodata"),
        # conda does, so it could not solve a bundle that has Python and no pip.
        add_pip_as_python_dependency=not job["prefix"],
        platforms=[job["platform"], "noarch"],
        virtual_packages=machine or rattler.VirtualPackage.detect(),
    )
    if job["prefix"]:
        packages = cache / "packages"
        await rattler.install(records, job["prefix"], cache_dir=packages, show_progress=False)
    by_name = {record.name.normalized: record for record in records}
    ordered = (
        by_name[r.name.normalized] for r in rattler.PackageRecord.sort_topologically([*records])
    )
    json.dump(
        [{**json.loads(r.to_json()), "fn": r.file_name, "url": r.url} for r in ordered], sys.stdout
    )


if __name__ == "__main__":
    try:
        asyncio.run(work(json.load(sys.stdin)))
    except Exception as error:  # rattler's exceptions share no base class.
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
    # rattler's threads sometimes crash an interpreter that is shutting down.
    sys.stdout.flush()
    os._exit(0)
