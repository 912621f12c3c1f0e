"""Run by solver.py. It reads a job as JSON, solves it, installs it if the job names a prefix, and
prints the records in the order to install them."""

import asyncio
import json
import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

import rattler
from rattler.networking.middleware import AddHeadersMiddleware


def _refuse(host: str, path: str) -> None:
    """Called before each request."""
    raise ConnectionError(f"--offline, but {path} is not in the cache")


async def work(job: dict[str, Any]) -> None:
    cache = Path(job["cache"])
    before_request = _refuse if job["offline"] else lambda host, _: job["headers"].get(host)
    is_plain = not (job["offline"] or job["headers"])
    client = None if is_plain else rattler.Client([AddHeadersMiddleware(before_request)])
    sources = rattler.SourceConfig(cache_action="force-cache-only") if job["offline"] else None
    build = rattler.BuildString("0")
    machine: list[Any] = [
        rattler.GenericVirtualPackage(rattler.PackageName(name), rattler.Version(version), build)
        for name, version in job["virtual"].items()
    ]
    records = await rattler.solve(
        job["channels"],
        # Given as text, conda's NAME=VERSION=BUILD would be refused.
        [rattler.MatchSpec(spec) for spec in job["specs"]],
        gateway=rattler.Gateway(cache / "repodata", sources, client=client),
        # conda does, so it could not solve a bundle that has Python and no pip.
        add_pip_as_python_dependency=not job["prefix"],
        platforms=[job["platform"], "noarch"],
        virtual_packages=machine or rattler.VirtualPackage.detect(),
    )
    install = partial(
        rattler.install, target_prefix=job["prefix"], show_progress=False, client=client
    )
    if job["scratch"]:
        remote = [record for record in records if not record.url.startswith("file:")]
        await install(remote, cache_dir=cache / "packages")
        await install(records, cache_dir=Path(job["scratch"]))
    elif job["prefix"]:
        await install(records, cache_dir=cache / "packages")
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
