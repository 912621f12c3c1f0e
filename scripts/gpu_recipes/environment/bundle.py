"""`bundle`: solve each environment for the nodes, and copy its solution into a new channel."""

import logging
import os
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import listed
from gpu_recipes.channel.bundle import BundleContents, BundledWheel, make_bundles
from gpu_recipes.channel.listed import for_solving
from gpu_recipes.channel.packages import Record, Records
from gpu_recipes.channel.requests import NONE, Requests
from gpu_recipes.check.signed_list import Signed
from gpu_recipes.environment import environment_file, recorded
from gpu_recipes.environment.baseline import baseline
from gpu_recipes.environment.bundled_wheels import wheels_for
from gpu_recipes.environment.environment_file import Environment
from gpu_recipes.environment.kinds.declared import Choice
from gpu_recipes.environment.preparation import prepare, variants_of
from gpu_recipes.environment.solution_diff import NOT_OURS, differences
from gpu_recipes.environment.solves import is_from, solving
from gpu_recipes.environment.stand_ins import NOT_BUILT, PipPlan
from gpu_recipes.net.condarc import FORGE
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.nvidia import frameworks
from gpu_recipes.recipes import catalog
from gpu_recipes.solve import solver, virtual_packages
from gpu_recipes.solve.solver import FLEXIBLE, STRICT, Problem
from gpu_recipes.solve.virtual_packages import ARCHSPEC, CUDA, FLAGS, Nodes
from gpu_recipes.util import targets, versions
from gpu_recipes.util.errors import UnknownChoiceError, UsageError, first_few
from gpu_recipes.util.urls import NO_URL, Url
from gpu_recipes.util.versions import glibc_floor, name_in

log = logging.getLogger(__name__)

_USUAL_GLIBC = "2.28"
_REMEDY = (
    "Check the specs against the channel, and --cuda, --cuda-arch, --glibc and --archspec "
    "against the nodes."
)


@dataclass(frozen=True)
class Bundle:
    environment: Environment
    platform: str
    folder: Path
    records: Sequence[Record]
    wheels: Sequence[BundledWheel]


def bundle(
    files: Sequence[Path],
    specs: Sequence[str],
    nodes: Nodes,
    choice: Choice,
    channel: Path | None,
    folder: Path,
    fetcher: Fetcher,
) -> list[Bundle]:
    """Make one bundle for each environment file, or else one for the bare specs."""
    ours = [Url.of(channel)] if channel else []
    environments = environment_file.load_all(files, specs, ours, choice)
    cases = zip(_subfolders(environments), environments, strict=True)
    return _bundles({path: (e, nodes) for path, e in cases}, channel, folder, fetcher)


def bundle_recorded(
    names: Sequence[str], platform: str, channel: Path, folder: Path, fetcher: Fetcher
) -> list[Bundle]:
    """Make one bundle for each environment that the channel records, or for the named ones."""
    if not channels.is_channel(channel):
        raise UsageError(
            f"{channel} is not a channel; name one, or give either specs or --for FILE"
        )
    every = listed.recorded(channel, fetcher).environments
    every = tuple(request for request in every if platform in ("", request.platform))
    if not every:
        where = f" for {platform}" if platform else ""
        raise UsageError(
            f"{channel} records no environment{where}; give either specs or --for FILE"
        )
    for name in (n for n in names if all(n.lower() != request.name.lower() for request in every)):
        raise UnknownChoiceError("environment", name, (request.name for request in every))
    chosen = [r for r in every if not names or r.name.lower() in map(str.lower, names)]
    cases = {
        Path(f"{request.name}-{request.platform}" * (len(chosen) > 1)): (
            recorded.with_pip(recorded.environment(request, channel), request),
            recorded.nodes(request),
        )
        for request in chosen
    }
    return _bundles(cases, channel, folder, fetcher)


def _bundles(
    cases: Mapping[Path, tuple[Environment, Nodes]],
    channel: Path | None,
    folder: Path,
    fetcher: Fetcher,
) -> list[Bundle]:
    ours = cache(lambda platform: (channel and for_solving(channel, platform, fetcher)) or {})
    prepared = {
        path: _prepared(environment, nodes, ours(nodes.platform), fetcher)
        for path, (environment, nodes) in cases.items()
    }
    contents = {
        path: _contents(environment, nodes, pip, channel, ours(nodes.platform), fetcher)
        for path, (environment, nodes, pip) in prepared.items()
    }
    records = make_bundles(contents, folder, fetcher)
    if channel and Signed.in_folder(channel):
        log.info("note: a bundle needs a signature of its own; give it to `sign` as --channel")
    return [
        Bundle(environment, nodes.platform, folder / path, records[path], contents[path].wheels)
        for path, (environment, nodes, _) in prepared.items()
    ]


def _prepared(
    environment: Environment, nodes: Nodes, ours: Records, fetcher: Fetcher
) -> tuple[Environment, Nodes, PipPlan]:
    """Add the channel's stand-ins to the specs. A lock keeps the builds that we don't replace."""
    if not (environment.file or environment.declared.pip):
        return environment, nodes, PipPlan()
    with solving(fetcher) as solvers:
        ready = prepare(environment, nodes, solvers, variants_of(ours), ours, False, needs_pip=True)
    if unbuilt := [name for name, why in ready.pip.stays.items() if why == NOT_BUILT]:
        log.info("bundled as wheels, since %s: %s", NOT_BUILT, first_few(unbuilt))
    return ready.with_locked_builds(ours, ()).environment, ready.nodes, ready.pip


def nodes_for(
    platform: str, flags: Mapping[str, str], channel: Path | None, has_files: bool
) -> Nodes:
    """The nodes to solve for. They are other machines, so this one's CPU and glibc play no part.

    For environment files this machine's GPU is assumed, as `build --for` assumed it.
    """
    ours = channels.records(channel, platform) if channel else {}
    floors = [glibc_floor(record.get("depends", ())) for record in ours.values()]
    assumed = virtual_packages.baseline(platform, versions.newest([_USUAL_GLIBC, *floors]))
    here = virtual_packages.this_machine(platform) if has_files else {}
    gpu = {name: here[name] for name in virtual_packages.GPU if name in here}
    nodes = Nodes.of(platform, flags, assumed | gpu)
    if CUDA in nodes.named:  # Nodes with another driver need not have this machine's GPU.
        nodes = replace(nodes, assumed=assumed)
    words = (f"{flag} {nodes.values[name]}" for name, flag in FLAGS.items() if name in nodes.values)
    log.info("solving for %s nodes with %s", platform, " ".join(words))
    return nodes


def _subfolders(environments: Sequence[Environment]) -> list[Path]:
    """Several files get a folder each: a/env.yml and b/env.yml give a-env and b-env."""
    files = [Path(os.path.abspath(env.file)) for env in environments if env.file]
    if len(files) < 2:
        return [Path()]
    common = os.path.commonpath([file.parent for file in files])
    stems = (file.relative_to(common).with_suffix("").parts for file in files)
    parts = (re.sub(r"[^\w.+-]", "_", environment.declared.part) for environment in environments)
    names = ["-".join(filter(None, (*stem, part))) for stem, part in zip(stems, parts, strict=True)]
    for name in (n for n in names if names.count(n) > 1 or not n.strip(".")):
        raise UsageError(f"a file of --for cannot have a folder {name} to itself; rename it")
    return [*map(Path, names)]


def _contents(
    environment: Environment,
    nodes: Nodes,
    pip: PipPlan,
    channel: Path | None,
    ours: Records,
    fetcher: Fetcher,
) -> BundleContents:
    for note in environment.notes:
        log.info("note: %s", note)
    is_strict = not environment.name or fetcher.conda.channel_priority == STRICT
    problem = Problem(
        [spec.for_solver for spec in environment.specs],
        [*([Url.of(channel)] if channel else []), *environment.channels],
        nodes.platform,
        nodes.virtual,
        priority=STRICT if is_strict else FLEXIBLE,
        like_conda=True,
        pinned=environment.pinned,
    )
    wheels = wheels_for(environment, pip, fetcher)
    solved = _solved(environment, problem, ours, fetcher)
    if CUDA in nodes.values or not environment.has_own_nodes:
        _check_cpu_builds(solved, problem, nodes, fetcher)
    if channel and environment.name:
        _warn_of_differences(environment, problem, nodes, channel, ours, fetcher)
    if nodes.values[ARCHSPEC] == targets.PROCESSORS[nodes.platform]:
        solved = [*map(_for_any_cpu, solved)]
    specs = [spec.shown for spec in environment.specs]
    requests = (
        _requests(environment, nodes, pip, solved, channel, fetcher) if environment.name else None
    )
    return BundleContents(problem, specs, solved, requests, wheels)


def _solved(
    environment: Environment, problem: Problem, ours: Records, fetcher: Fetcher
) -> list[Record]:
    if not environment.file:
        return solver.solve(fetcher, problem, _REMEDY)
    (answer,) = solver.solve_each(fetcher, [problem], _REMEDY)
    if answer.failure:
        with solving(fetcher) as solvers:
            solves = solvers.of(environment, problem.platform, problem.virtual)
            raise solves.unsolvable(answer.failure, ours)
    return [*answer.records]


def _requests(
    environment: Environment,
    nodes: Nodes,
    pip: PipPlan,
    solved: Sequence[Record],
    channel: Path | None,
    fetcher: Fetcher,
) -> Requests:
    """The bundle's channel.yaml: one environment, with other channels' packages as copies."""
    copies = {**listed.recorded(channel, fetcher).copies} if channel else {}
    paths = [
        Path(r["subdir"] if r["subdir"] == nodes.platform else "noarch", r["fn"]) for r in solved
    ]
    for path, record in zip(paths, solved, strict=True):
        if not (channel and is_from(record, Url.of(channel))):
            copies[path] = str(Url(record["url"])).split("/")[-3]
    # The bundle has all that it takes from its other channels, which may be out of reach there.
    specs = [spec if spec.is_ours else replace(spec, channel=NO_URL) for spec in environment.specs]
    request = recorded.request(replace(environment, specs=specs), nodes, Path(), pip)
    request = replace(request, channels=(FORGE,), locked=(), uses=(*sorted(paths),))
    return replace(NONE, environments=(request,), copies=copies).only(paths)


def _for_any_cpu(record: Record) -> Record:
    """Drop `__archspec` from the record of a build for the baseline CPU, which runs on any node.

    `__archspec` matches by name alone, so in the bundle's index `__archspec 1 x86_64` would fail a
    solve on an icelake node.
    """
    depends = [spec for spec in record.get("depends", ()) if name_in(spec) != ARCHSPEC]
    return {**record, "depends": depends}


def _check_cpu_builds(
    solved: Sequence[Record], problem: Problem, nodes: Nodes, fetcher: Fetcher
) -> None:
    """Warn of a framework's CPU build, or refuse it if a driver was never mentioned.

    It is refused only if the same specs would get a CUDA build with a driver.
    """
    on_cpu = [*frameworks.on_cpu({record["name"]: record["build"] for record in solved})]
    if CUDA in nodes.values:
        for summary, spec in on_cpu:
            log.warning('warning: %s; ask for "%s"', summary, spec)
    elif on_cpu and CUDA not in nodes.named:
        newest = versions.newest(catalog.toolkit().settings.cuda_versions)
        with_driver = replace(problem, virtual={**problem.virtual, CUDA: newest})
        on_gpu = [replace(with_driver, constraints=[spec], like_conda=False) for _, spec in on_cpu]
        answers = solver.solve_each(fetcher, on_gpu, _REMEDY)
        for (summary, _), answer in zip(on_cpu, answers, strict=True):
            if not answer.failure:
                raise UsageError(
                    f"no driver is assumed, so {summary}; give the nodes' CUDA as --cuda. "
                    'If they have no driver, set CONDA_OVERRIDE_CUDA="".'
                )


def _warn_of_differences(
    environment: Environment,
    problem: Problem,
    nodes: Nodes,
    channel: Path,
    ours: Records,
    fetcher: Fetcher,
) -> None:
    with solving(fetcher) as solvers:
        solves = solvers.of(environment, problem.platform, problem.virtual)
        without = baseline(solves, lambda: ours)
        changes = differences(solves, without, solves.solve_with([ours])[0])
    relevant = (change for change in changes if problem.priority in change.priorities)
    warned = [change for change in relevant if change.harm or change.kind == NOT_OURS]
    for difference in warned:
        log.warning("warning: with %s, %s", channel, difference.summary)
    if warned:
        # Name every value, since `doctor channel` would assume this machine's CPU and glibc.
        assumed = {name: value for name, value in nodes.values.items() if name in FLAGS}
        words = ["doctor", "channel", "--channel", str(channel), "--platform", problem.platform]
        command = shlex.join(["gpu-recipes", *words])
        if environment.file:
            words[2:2] = "--for", str(environment.file)
            command = replace(nodes, named={**assumed, **nodes.named}).command(*words)
        log.warning("`%s` says what mends that", command)
