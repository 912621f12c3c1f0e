"""Run by solver.py. It reads a job as JSON, solves each of its problems, and installs those that
name a prefix. For each it prints the records in install order, or why there are none."""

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


async def _solve(
    problem: dict[str, Any], gateway: rattler.Gateway, more: Sequence[str] = ()
) -> Records:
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
        constraints=[rattler.MatchSpec(spec) for spec in (*problem["constraints"], *more)],
    )


async def _in_condas_order(
    problem: dict[str, Any], gateway: rattler.Gateway, records: Records
) -> Records:
    """conda and mamba settle the specs in alphabetical order, each at its best. rattler has another
    order, so that `python jaxlib` may give it the newest Python and an old CPU build."""
    specs, settled = [*map(rattler.MatchSpec, problem["specs"])], list[str]()
    platforms: list[Any] = [problem["platform"], "noarch"]
    listed = await gateway.query(problem["channels"], platforms, specs, recursive=False)
    for name in sorted({each.name.normalized for each in specs} & _by_name(records).keys()):
        rivals = [each for found in listed for each in found if each.name.normalized == name]
        for later in ("version='>{0}'", "version='=={0}', build_number='>{1}'"):
            while True:
                now = _by_name(records)[name]
                bound = f"{name}[{later.format(now.version, now.build_number)}]"
                own = (each for each in rivals if each.channel == now.channel)
                fitting = filter(rattler.MatchSpec(bound).matches, own)
                better = {each.url for each in fitting if _rank(each) > _rank(now)}
                try:
                    found = await _solve(problem, gateway, [*settled, bound]) if better else records
                except SolverError:
                    break
                if _by_name(found)[name].url not in better:
                    break
                records = found
        settled.append(f"{name}[version='=={now.version}', build_number='=={now.build_number}']")
    return records


def _rank(record: rattler.RepoDataRecord) -> tuple[bool, rattler.Version, int]:
    return not record.track_features, record.version, record.build_number


def _by_name(records: Records) -> dict[str, rattler.RepoDataRecord]:
    return {record.name.normalized: record for record in records}


def _in_install_order(records: Records) -> list[dict[str, Any]]:
    by_name = _by_name(records)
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
