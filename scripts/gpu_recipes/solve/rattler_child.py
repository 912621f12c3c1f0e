"""The child process that solver.py starts, to run rattler.

It reads a job as JSON, solves each of its problems, and installs those that name a prefix. For each
it prints the records in install order, or the reason why there is no solution.
"""

import asyncio
import json
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import rattler
from rattler.exceptions import SolverError
from rattler.networking.middleware import AddHeadersMiddleware, MirrorMiddleware

Records = list[rattler.RepoDataRecord]


def _refuse_request(host: str, path: str) -> None:
    """The header callback for --offline. rattler calls it before each request, so none is sent."""
    raise ConnectionError(f"--offline, but {path} is not in the cache")


def _client(job: dict[str, Any]) -> rattler.Client | None:
    if job["offline"]:
        return rattler.Client([AddHeadersMiddleware(_refuse_request)])
    if job.get("relays"):
        return rattler.Client([MirrorMiddleware(job["relays"])])
    if job["headers"]:
        return rattler.Client([AddHeadersMiddleware(lambda host, _: job["headers"].get(host))])
    return None


def _virtual_package(name: str, given: str) -> rattler.GenericVirtualPackage:
    version, _, build = given.partition("=")
    return rattler.GenericVirtualPackage(
        rattler.PackageName(name), rattler.Version(version), rattler.BuildString(build or "0")
    )


async def _solve(
    problem: dict[str, Any], gateway: rattler.Gateway, bounds: Sequence[str] = ()
) -> Records:
    virtual_packages: list[Any] = [_virtual_package(*item) for item in problem["virtual"].items()]
    return await rattler.solve(
        problem["channels"],
        # As a plain string, rattler would refuse conda's form NAME=VERSION=BUILD.
        [rattler.MatchSpec(spec) for spec in problem["specs"]],
        gateway=gateway,
        # conda makes python depend on pip, so it could not solve a bundle that had no pip.
        add_pip_as_python_dependency=not problem["prefix"],
        platforms=[problem["platform"], "noarch"],
        virtual_packages=virtual_packages or rattler.VirtualPackage.detect(),
        channel_priority=rattler.ChannelPriority[problem["priority"].title()],
        constraints=[rattler.MatchSpec(spec) for spec in (*problem["constraints"], *bounds)],
    )


async def _in_condas_order(
    problem: dict[str, Any], gateway: rattler.Gateway, records: Records
) -> Records:
    """Move a solution towards the one that conda and mamba would choose.

    They take the specs in alphabetical order, and give each its best build that still solves.
    rattler has another order, so `python jaxlib` may give it the newest Python and an old CPU build
    of jaxlib. So for each name in turn, ask for a higher version and then a higher build number for
    as long as that solves, and pin the result.
    """
    specs, pinned = [*map(rattler.MatchSpec, problem["specs"])], list[str]()
    platforms: list[Any] = [problem["platform"], "noarch"]
    listed = await gateway.query(problem["channels"], platforms, specs, recursive=False)
    for name in sorted({spec.name.normalized for spec in specs} & _by_name(records).keys()):
        builds = [build for group in listed for build in group if build.name.normalized == name]
        for template in ("version='>{0}'", "version='=={0}', build_number='>{1}'"):
            while True:
                best = _by_name(records)[name]
                bound = f"{name}[{template.format(best.version, best.build_number)}]"
                same_channel = (build for build in builds if build.channel == best.channel)
                fitting = filter(rattler.MatchSpec(bound).matches, same_channel)
                better = {build.url for build in fitting if _rank(build) > _rank(best)}
                if not better:
                    break
                try:
                    solution = await _solve(problem, gateway, [*pinned, bound])
                except SolverError:
                    break
                if _by_name(solution)[name].url not in better:
                    break
                records = solution
        pinned.append(f"{name}[version='=={best.version}', build_number='=={best.build_number}']")
    return records


def _rank(record: rattler.RepoDataRecord) -> tuple[bool, rattler.Version, int]:
    return not record.track_features, record.version, record.build_number


def _by_name(records: Records) -> dict[str, rattler.RepoDataRecord]:
    return {record.name.normalized: record for record in records}


def _in_install_order(records: Records) -> list[dict[str, Any]]:
    by_name = _by_name(records)
    names = (record.name for record in rattler.PackageRecord.sort_topologically([*records]))
    ordered = (by_name[name.normalized] for name in names)
    return [
        {**json.loads(record.to_json()), "fn": record.file_name, "url": record.url}
        for record in ordered
    ]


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
        if problem["like_conda"]:
            records = await _in_condas_order(problem, gateway, records)
        install = partial(
            rattler.install, target_prefix=problem["prefix"], show_progress=False, client=client
        )
        if problem["scratch"]:
            remote = [record for record in records if not record.url.startswith("file:")]
            await install(remote, cache_dir=cache / "packages")
            await install(records, cache_dir=Path(problem["scratch"]))
        elif problem["prefix"]:
            await install(records, cache_dir=cache / "packages")
        answers.append(_in_install_order(records))
    json.dump(answers, sys.stdout)


if __name__ == "__main__":
    try:
        asyncio.run(work(json.load(sys.stdin)))
    except Exception as error:  # rattler's exceptions share no base class.
        print(str(error) or repr(error), file=sys.stderr, flush=True)
        os._exit(1)
    # rattler's threads sometimes crash an interpreter that is shutting down.
    sys.stdout.flush()
    os._exit(0)
