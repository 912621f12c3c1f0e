"""`doctor channel`: what listing a channel would do to each of some environments."""

import logging
from collections.abc import Sequence
from pathlib import Path

from gpu_recipes.channel.listed import for_solving, joined
from gpu_recipes.environment import environment_file
from gpu_recipes.environment.baseline import baseline
from gpu_recipes.environment.fixes import Fixer
from gpu_recipes.environment.release_candidates import CandidateFinder
from gpu_recipes.environment.selection import Selection, select, staying
from gpu_recipes.environment.solution_diff import Assessment, compare
from gpu_recipes.environment.solves import EnvironmentSolver, Records, solving
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve.virtual_packages import Nodes
from gpu_recipes.util.errors import UsageError
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)


def check_channel(
    places: Sequence[Url | Path],
    files: Sequence[Path],
    specs: Sequence[str],
    nodes: Nodes,
    fetcher: Fetcher,
) -> list[Assessment]:
    """Assess each environment file, or else the bare specs. The `places` make up one channel."""
    records = _joined(places, nodes.platform, fetcher)
    ours = [Url.of(place) if isinstance(place, Path) else place for place in places]
    folder = str(places[0]) if len(places) == 1 and isinstance(places[0], Path) else "DIR"
    environments = environment_file.load_all(files, specs, ours, nodes.platform)
    with solving(fetcher) as solvers:
        each = (solvers.of(listed, nodes.platform, nodes.virtual) for listed in environments)
        return [_assess(solver, nodes, folder, records) for solver in each]


def _assess(solver: EnvironmentSolver, nodes: Nodes, folder: str, records: Records) -> Assessment:
    arm_variant = "tegra" if any("_tegra_" in r["build"] for r in records.values()) else ""
    finder = CandidateFinder(solver, {"arm_variant": arm_variant} if arm_variant else {})
    without = baseline(solver, lambda: {**finder.everything(), **records})
    diff = compare(solver, without, records)
    selection = select(solver, finder, without, records) if diff.differences else Selection((), {})
    diff = Fixer(solver, diff, selection, records, folder, nodes, arm_variant).with_remedies()
    reported = {difference.package for difference in diff.differences}
    stays = staying(solver, diff.solution, selection.reasons)
    return Assessment.of(solver, diff, {name: why for name, why in stays if name not in reported})


def _joined(places: Sequence[Url | Path], platform: str, fetcher: Fetcher) -> Records:
    """The channels' records, joined as `merge` would. A URL with no index yet counts as empty."""
    indexes = {place: for_solving(place, platform, fetcher) for place in places}
    if not indexes:
        raise UsageError("--channel is empty; it takes a folder or a URL")
    for place in (p for p in places if indexes[p] is None):
        if isinstance(place, Path) or all(index is None for index in indexes.values()):
            raise UsageError(f"{place} is not a channel; `gpu-recipes build` makes one")
        log.warning("warning: %s has no index yet, and counts as empty", place)
    if not (records := joined(*filter(None, indexes.values()))):
        log.warning("warning: the channel has no package for %s", platform)
    return records
