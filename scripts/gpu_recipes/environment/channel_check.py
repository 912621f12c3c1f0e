"""`doctor channel`: what listing a channel would do to each of some environments."""

import logging
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import listed
from gpu_recipes.channel.index import is_channel
from gpu_recipes.channel.listed import for_solving, joined
from gpu_recipes.channel.packages import Records
from gpu_recipes.channel.requests import Requests
from gpu_recipes.environment import environment_file, recorded
from gpu_recipes.environment.baseline import baseline
from gpu_recipes.environment.environment_file import Environment
from gpu_recipes.environment.fixes import Fixer
from gpu_recipes.environment.kinds.declared import Choice
from gpu_recipes.environment.preparation import prepare, variants_of
from gpu_recipes.environment.selection import Selection, select, staying
from gpu_recipes.environment.solution_diff import (
    NOT_OURS,
    UNSOLVABLE,
    Assessment,
    Difference,
    SolutionDiff,
    compare,
)
from gpu_recipes.environment.solves import PRIORITIES, Solution, Solvers, solving
from gpu_recipes.environment.stand_ins import NOT_BUILT
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve.virtual_packages import Nodes
from gpu_recipes.util import workers
from gpu_recipes.util.errors import DownloadError, Error, UsageError
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)


def check_channel(
    places: Sequence[Url | Path],
    files: Sequence[Path],
    specs: Sequence[str],
    nodes: Nodes,
    choice: Choice,
    fetcher: Fetcher,
) -> list[Assessment]:
    """Assess each environment file, or else the bare specs. The `places` make up one channel."""
    ours = [Url.of(place) if isinstance(place, Path) else place for place in places]
    requests = [listed.recorded(place, fetcher) for place in places]
    records = _joined(places, nodes.platform, fetcher)
    environments = environment_file.load_all(files, specs, ours, choice)
    return _assess_all([(e, nodes, records) for e in environments], places, requests, fetcher)


def check_recorded(
    places: Sequence[Url | Path], platform: str, fetcher: Fetcher
) -> list[Assessment]:
    """Assess each environment that the `places` record, on one platform or else on every one."""
    requests = {place: listed.recorded(place, fetcher) for place in places}
    records = cache(lambda platform: _joined(places, platform, fetcher))
    distinct = {
        repr((request.name, request.definition)): (request, place)
        for place in places
        for request in requests[place].environments
        if platform in ("", request.platform)
    }
    cases = [
        (recorded.environment(request, place), recorded.nodes(request), records(request.platform))
        for request, place in distinct.values()
    ]
    for place in (p for p in places if isinstance(p, Path) and not is_channel(p)):
        raise channels.no_channel(place)
    return _assess_all(cases, places, [*requests.values()], fetcher) if cases else []


def _assess_all(
    cases: Sequence[tuple[Environment, Nodes, Records]],
    places: Sequence[Url | Path],
    requests: Sequence[Requests],
    fetcher: Fetcher,
) -> list[Assessment]:
    folder = str(places[0]) if len(places) == 1 and isinstance(places[0], Path) else "DIR"
    copies = {path: origin for known in requests for path, origin in known.copies.items()}

    def assess(case: tuple[Environment, Nodes, Records]) -> Assessment:
        environment, nodes, records = case
        try:
            return _assess(environment, solvers, nodes, folder, records, copies)
        except Error as error:
            if environment.file or not environment.name:
                raise
            # One recorded environment that cannot be solved must not hide the others' findings.
            solver = solvers.of(environment, nodes.platform, nodes.virtual)
            return Assessment.of(solver, _failed(environment, error, folder), {}, {})

    with solving(fetcher) as solvers:
        return workers.run_all(assess, cases, workers.available_cores())


def _failed(environment: Environment, error: Error, folder: str) -> SolutionDiff:
    solutions = dict.fromkeys(PRIORITIES, Solution(failure=(why := str(error))))
    remedy = shlex.join(["gpu-recipes", "remove", "--for", environment.name, "--channel", folder])
    summary = "it cannot be solved, with the channel or without"
    if isinstance(error, DownloadError):
        summary, remedy = "it cannot be tried, since one of its channels cannot be read", ""
    finding = Difference(UNSOLVABLE, True, "", summary, "", why, PRIORITIES, remedy)
    return SolutionDiff(solutions, solutions, [finding], [])


def _assess(
    environment: Environment,
    solvers: Solvers,
    nodes: Nodes,
    folder: str,
    records: Records,
    copies: Mapping[Path, str],
) -> Assessment:
    variants = variants_of(records)
    arm_variant = variants.get("arm_variant", "")
    prepared = prepare(environment, nodes, solvers, variants, records, can_build=False)
    solver, finder, pip = prepared.solver, prepared.finder, prepared.pip
    without = baseline(solver, lambda: {**prepared.buildable(), **records})
    diff = compare(solver, without, records)
    selection = select(solver, finder, without, records) if diff.differences else Selection((), {})
    wheels = {
        n: pip.resolution.wheels[n].version for n, why in pip.stays.items() if why == NOT_BUILT
    }
    unbuilt = (
        Difference(NOT_OURS, False, name, f"{name} is pip's", version, version, PRIORITIES)
        for name, version in wheels.items()
    )
    diff = replace(diff, differences=[*diff.differences, *unbuilt])
    pip = replace(pip, stays={name: why for name, why in pip.stays.items() if name not in wheels})
    fixer = Fixer(solver, diff, selection, records, folder, prepared.nodes, arm_variant)
    diff = fixer.with_remedies()
    reported = {difference.package for difference in diff.differences}
    stays = staying(solver, diff.solution, selection.reasons)
    others = {name: why for name, why in stays if name not in reported}
    return pip.added_to(Assessment.of(solver, diff, others, copies))


def _joined(places: Sequence[Url | Path], platform: str, fetcher: Fetcher) -> Records:
    """The channels' records, joined as `merge` would. A URL with no index yet counts as empty."""
    indexes = {place: for_solving(place, platform, fetcher) for place in places}
    if not indexes:
        raise UsageError("--channel is empty; it takes a folder or a URL")
    for place in (p for p in places if indexes[p] is None):
        if isinstance(place, Path) or all(index is None for index in indexes.values()):
            raise channels.no_channel(place)
        log.warning("warning: %s has no index yet, and counts as empty", place)
    if not (records := joined(*filter(None, indexes.values()))):
        log.warning("warning: the channel has no package for %s", platform)
    return records
