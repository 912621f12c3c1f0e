"""The child process that solver.py starts, to run rattler.

It reads lines of JSON: the settings, and then numbered problems, which it solves side by side and
installs if they name a prefix. For each it prints a line with the number, and one of `records` in
install order, the `failure` that explains why there is no solution, or an `error`.
"""

import asyncio
import json
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import rattler
from rattler.exceptions import SolverError
from rattler.networking.middleware import AddHeadersMiddleware, MirrorMiddleware

Records = list[rattler.RepoDataRecord]
_BETTER = ("version='>{0}'", "version='=={0}', build_number='>{1}'")
_SAME = "version='=={0}', build_number='=={1}'"
_ANY_OF = "gpu-recipes-any-of"


def _refuse_request(host: str, path: str) -> None:
    """The header callback for --offline. rattler calls it before each request, so none is sent."""
    raise ConnectionError(f"--offline, but {path} is not in the cache")


def _client(settings: dict[str, Any]) -> rattler.Client | None:
    if settings["offline"]:
        return rattler.Client([AddHeadersMiddleware(_refuse_request)])
    if settings.get("relays"):
        return rattler.Client([MirrorMiddleware(settings["relays"])])
    if settings["headers"]:
        return rattler.Client([AddHeadersMiddleware(lambda host, _: settings["headers"].get(host))])
    return None


def _virtual_package(name: str, given: str) -> rattler.GenericVirtualPackage:
    version, _, build = given.partition("=")
    return rattler.GenericVirtualPackage(
        rattler.PackageName(name), rattler.Version(version), rattler.BuildString(build or "0")
    )


def _pinned(record: dict[str, Any]) -> rattler.RepoDataRecord:
    md5, sha256 = (bytes.fromhex(record.get(key, "")) or None for key in ("md5", "sha256"))
    package = rattler.PackageRecord(
        record["name"],
        record["version"],
        rattler.BuildString(record["build"]),
        record.get("build_number", 0),
        record["subdir"],
        depends=record.get("depends"),
        constrains=record.get("constrains"),
        license=record.get("license"),
        size=record.get("size"),
        md5=md5,
        sha256=sha256,
    )
    url = record["url"]
    return rattler.RepoDataRecord(package, record["fn"], url, url.rsplit("/", 2)[0])


async def _matching(problem: dict[str, Any], gateway: rattler.Gateway) -> Records:
    """Every build that matches one of the specs."""
    specs = [*map(rattler.MatchSpec, problem["specs"])]
    platforms: list[Any] = [problem["platform"], "noarch"]
    groups = await gateway.query(problem["channels"], platforms, specs, recursive=False)
    return [build for group in groups for build in group]


async def _solve(
    problem: dict[str, Any], gateway: rattler.Gateway, any_of: Sequence[rattler.RepoDataRecord] = ()
) -> Records:
    virtual_packages: list[Any] = [_virtual_package(*item) for item in problem["virtual"].items()]
    specs = [*problem["specs"], *problem["names"], *[_ANY_OF] * bool(any_of)]
    return await rattler.solve(
        problem["channels"],
        # As a plain string, rattler would refuse conda's form NAME=VERSION=BUILD.
        [rattler.MatchSpec(spec) for spec in specs],
        gateway=gateway,
        # conda makes python depend on pip, so it could not solve a bundle that had no pip.
        add_pip_as_python_dependency=not problem["prefix"],
        platforms=[problem["platform"], "noarch"],
        additional_packages=[*any_of],
        pinned_packages=[*map(_pinned, problem["pinned"])],
        virtual_packages=virtual_packages or rattler.VirtualPackage.detect(),
        channel_priority=rattler.ChannelPriority[problem["priority"].title()],
        constraints=[rattler.MatchSpec(spec) for spec in problem["constraints"]],
    )


@dataclass(frozen=True)
class _Upgrade:
    """A higher version or build number for one name, while the names before it stay as they are."""

    step: int
    """Its place in the order in which conda would try it."""
    name: str
    constraints: Sequence[str]
    urls: set[str]
    """The builds that count as an upgrade."""

    @property
    def record(self) -> rattler.RepoDataRecord:
        """A build of a made-up package, which can be installed only with this upgrade."""
        record = rattler.PackageRecord(
            _ANY_OF, "1", rattler.BuildString(str(self.step)), 1_000_000 - self.step, "noarch"
        )
        record.constrains = [*self.constraints]
        file = f"{_ANY_OF}-1-{self.step}.conda"
        return rattler.RepoDataRecord(record, file, f"file:///{file}", "file:///")


def _upgrades(builds: dict[str, Records], solution: Records) -> Iterator[_Upgrade]:
    chosen, pinned = _by_name(solution), list[str]()
    for position, name in enumerate(sorted(builds)):
        best = chosen[name]
        better = [b for b in builds[name] if _rank(b) > _rank(best) and b.channel == best.channel]
        for step, template in enumerate(_BETTER, position * len(_BETTER)):
            bound = f"{name}[{template.format(best.version, best.build_number)}]"
            if urls := {build.url for build in filter(rattler.MatchSpec(bound).matches, better)}:
                yield _Upgrade(step, name, [*pinned, bound], urls)
        pinned.append(f"{name}[{_SAME.format(best.version, best.build_number)}]")


async def _in_condas_order(
    problem: dict[str, Any], gateway: rattler.Gateway, records: Records
) -> Records:
    """Move a solution towards the one that conda and mamba would choose.

    They take the specs in alphabetical order, and give each its best build that still solves.
    rattler has another order, so `python jaxlib` may give it the newest Python and an old CPU build
    of jaxlib. So make the first upgrade that solves, for as long as there is one.
    """
    specs = [*map(rattler.MatchSpec, problem["specs"])]
    builds = {s.name.normalized: Records() for s in specs if s.name.normalized in _by_name(records)}
    for build in await _matching(problem, gateway):
        builds.get(build.name.normalized, []).append(build)
    step = 0
    while True:
        left = [upgrade for upgrade in _upgrades(builds, records) if upgrade.step >= step]
        if not (first := await _first_that_solves(problem, gateway, left)):
            return records
        step, records = first


async def _first_that_solves(
    problem: dict[str, Any], gateway: rattler.Gateway, upgrades: Sequence[_Upgrade]
) -> tuple[int, Records] | None:
    """The first possible upgrade's step and solution. One solve shows that none is possible."""
    first = None
    while upgrades:
        try:
            solution = _by_name(await _solve(problem, gateway, [u.record for u in upgrades]))
        except SolverError:
            break
        step = int(str(solution.pop(_ANY_OF).build))
        upgrades, taken = (
            [u for u in upgrades if u.step != step],
            {u.step: u for u in upgrades}[step],
        )
        if solution[taken.name].url in taken.urls:
            first, upgrades = (step, [*solution.values()]), [u for u in upgrades if u.step < step]
    return first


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


async def _install(
    problem: dict[str, Any], records: Records, client: rattler.Client | None, cache: Path
) -> None:
    install = partial(
        rattler.install, target_prefix=problem["prefix"], show_progress=False, client=client
    )
    if problem["scratch"]:
        remote = [record for record in records if not record.url.startswith("file:")]
        await install(remote, cache_dir=cache / "packages")
    await install(records, cache_dir=Path(problem["scratch"] or cache / "packages"))


async def _unpack(problem: dict[str, Any]) -> None:
    """rattler locks a whole package cache while it installs, so each package gets its own first."""
    work, records = Path(problem["prefix"]), [*map(_pinned, problem["pinned"])]
    await rattler.install(records, work / "prefix", cache_dir=work / "cache", show_progress=False)
    for entry in (work / "cache").glob("[!.]*"):
        if not (place := Path(problem["scratch"], entry.name)).exists():
            entry.rename(place)


async def serve(settings: dict[str, Any]) -> None:
    cache, client = Path(settings["cache"]), _client(settings)
    sources = rattler.SourceConfig(cache_action="force-cache-only") if settings["offline"] else None
    gateway = rattler.Gateway(cache / "repodata", sources, client=client)
    cores, tasks = asyncio.Semaphore(settings["jobs"]), []

    async def outcome(problem: dict[str, Any]) -> dict[str, object]:
        try:
            if problem["only_looks_up"]:
                one_each = _by_name(await _matching(problem, gateway))
                return {"records": _in_install_order([*one_each.values()])}
            if problem["only_unpacks"]:
                await _unpack(problem)
                return {"records": []}
            for channel in problem["channels"] if problem["prefix"] else ():
                if channel.startswith("file:"):
                    gateway.clear_repodata_cache(channel)
            records = await _solve(problem, gateway)
            if problem["like_conda"]:
                records = await _in_condas_order(problem, gateway, records)
            if problem["prefix"]:
                await _install(problem, records, client, cache)
            return {"records": _in_install_order(records)}
        except SolverError as error:
            return {"failure": str(error)}
        except (
            BaseException
        ) as error:  # rattler's share no base class, and a panic is no Exception.
            return {"error": str(error) or repr(error)}

    async def answer(number: int, problem: dict[str, Any]) -> None:
        async with cores:
            print(json.dumps([number, await outcome(problem)]), flush=True)

    while line := await asyncio.to_thread(sys.stdin.readline):
        tasks.append(asyncio.create_task(answer(*json.loads(line))))
    # The parent has gone. rattler's threads sometimes crash an interpreter that is shutting down.
    os._exit(0)


if __name__ == "__main__":
    try:
        asyncio.run(serve(json.loads(sys.stdin.readline())))
    except Exception as error:
        print(str(error) or repr(error), file=sys.stderr, flush=True)
        os._exit(1)
