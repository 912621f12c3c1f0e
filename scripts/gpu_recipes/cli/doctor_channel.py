import logging
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from gpu_recipes.channel.listed import for_solving, joined
from gpu_recipes.cli import environment_report, values
from gpu_recipes.environment.fixes import Fixer
from gpu_recipes.environment.release_candidates import CandidateFinder
from gpu_recipes.environment.selection import Selection, select, staying
from gpu_recipes.environment.solution_diff import baseline, compare
from gpu_recipes.environment.solves import EnvironmentSolver, Records, solver_for
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import virtual_packages
from gpu_recipes.util import targets
from gpu_recipes.util.errors import UsageError
from gpu_recipes.util.targets import Target
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)


def run(arguments: Namespace) -> int:
    values.require_either(arguments.specs, arguments.environment, "specs, such as pytorch=2.10")
    places = [*filter(None, arguments.channel or [values.CHANNEL])]
    platform = Target.of(arguments.platform or targets.host()).platform
    machines = virtual_packages.like_this_machine(platform, vars(arguments))
    fetcher = Fetcher.from_environment(arguments.cache)
    listed = _joined(places, platform, fetcher)
    ours = [Url.of(each) if isinstance(each, Path) else each for each in places]
    outcomes = []
    for wanted in environment_report.environments_of(arguments, ours, platform):
        with solver_for(wanted, platform, machines.virtual, fetcher) as solver:
            outcomes.append(_examined(solver, machines, places, listed))
    return environment_report.report_all(arguments, outcomes)


def _examined(
    solver: EnvironmentSolver,
    machines: virtual_packages.Nodes,
    places: Sequence[Url | Path],
    listed: Records,
) -> environment_report.Outcome:
    folder = str(places[0]) if len(places) == 1 and isinstance(places[0], Path) else "DIR"
    arm_variant = "tegra" if any("_tegra_" in each["build"] for each in listed.values()) else ""
    catalog = CandidateFinder(solver, {"arm_variant": arm_variant} if arm_variant else {})
    without = baseline(solver, lambda: {**catalog.everything(), **listed})
    result = compare(solver, without, listed)
    selection = (
        select(solver, catalog, without, listed) if result.differences else Selection((), {})
    )
    result = Fixer(solver, result, selection, listed, folder, machines, arm_variant).with_remedies()
    mendable = {each.package for each in result.differences}
    stays = {
        n: e for n, e in staying(solver, result.solution, selection.reasons) if n not in mendable
    }
    data = {"channels": [*map(str, places)], **environment_report.data(solver, result, stays)}
    lines = environment_report.lines(solver, result, stays)
    return environment_report.Outcome(solver.environment.file, lines, data, not result.harms)


def _joined(places: Sequence[Url | Path], platform: str, fetcher: Fetcher) -> Records:
    """The channels' records, joined as `merge` would. A URL with no index yet counts as empty."""
    found = {place: for_solving(place, platform, fetcher) for place in places}
    if not found:
        raise UsageError("--channel is empty; it takes a folder or a URL")
    for place in (each for each in places if found[each] is None):
        if isinstance(place, Path) or all(each is None for each in found.values()):
            raise UsageError(f"{place} is not a channel; `gpu-recipes build` makes one")
        log.warning("warning: %s has no index yet, and counts as empty", place)
    if not (listed := joined(*filter(None, found.values()))):
        log.warning("warning: the channel has no package for %s", platform)
    return listed
