"""Run by solver.py. It reads a job as JSON, solves each of its problems, and installs those that
name a prefix. For each it prints the records in install order, or why there are none."""

import asyncio
import json
import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

import rattler
from rattler.exceptions import SolverError
from rattler.networking.middleware import AddHeadersMiddleware, MirrorMiddleware


def _refuse(host: str, path: str) -> None:
    """Called before each request."""
    raise ConnectionError(f"--offline, but {path} is not in the cache")


def _client(job: dict[str, Any]) -> rattler.Client | None:
    if job["offline"]:
        return rattler.Client([AddHeadersMiddleware(_refuse)])
    if job.get("relays"):
        return rattler.Client([MirrorMiddleware(job["relays"])])
    if job["headers"]:
        return rattler.Client([AddHeadersMiddleware(lambda host, _: job["headers"].get(host))])
    return None


def _virtual(name: str, given: str) -> rattler.GenericVirtualPackage:
    version, _, build = given.partition("=")
    return rattler.GenericVirtualPackage(
        rattler.PackageName(name), rattler.Version(version), rattler.BuildString(build or "0")
    )


async def _solve(problem: dict[str, Any], gateway: rattler.Gateway) -> list[rattler.RepoDataRecord]:
    machine: list[Any] = [_virtual(*each) for each in problem["virtual"].items()]
    return await rattler.solve(
        problem["channels"],
        # Given as text, conda's NAME=VERSION=BUILD would be refused.
        [rattler.MatchSpec(spec) for spec in problem["specs"]],
        gateway=gateway,
        # conda does, so it could not solve a bundle that has Python and no pip.
        add_pip_as_python_dependency=not problem["prefix"],
        platforms=[problem["platform"], "noarch"],
        virtual_packages=machine or rattler.VirtualPackage.detect(),
        channel_priority=rattler.ChannelPriority[problem["priority"].title()],
        constraints=[rattler.MatchSpec(spec) for spec in problem["constraints"]],
    )


def _in_order(records: list[rattler.RepoDataRecord]) -> list[dict[str, Any]]:
    by_name = {record.name.normalized: record for record in records}
    ordered = (
        by_name[r.name.normalized] for r in rattler.PackageRecord.sort_topologically([*records])
    )
    return [{**json.loads(r.to_json()), "fn": r.file_name, "url": r.url} for r in ordered]


async def work(job: dict[str, Any]) -> None:
    cache, client, answers = Path(job["cache"]), _client(job), list[object]()
    sources = rattler.SourceConfig(cache_action="force-cache-only") if job["offline"] else None
    gateway = rattler.Gateway(cache / "repodata", sources, client=client)
    for problem in job["problems"]:
        try:
            records = await _solve(problem, gateway)
        except SolverError as error:
            answers.append(str(error))
            continue
        install = partial(
            rattler.install, target_prefix=problem["prefix"], show_progress=False, client=client
        )
        if problem["scratch"]:
            remote = [record for record in records if not record.url.startswith("file:")]
            await install(remote, cache_dir=cache / "packages")
            await install(records, cache_dir=Path(problem["scratch"]))
        elif problem["prefix"]:
            await install(records, cache_dir=cache / "packages")
        answers.append(_in_order(records))
    json.dump(answers, sys.stdout)


if __name__ == "__main__":
    try:
        asyncio.run(work(json.load(sys.stdin)))
    except Exception as error:  # rattler's exceptions share no base class.
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
    # rattler's threads sometimes crash an interpreter that is shutting down.
    sys.stdout.flush()
    os._exit(0)
