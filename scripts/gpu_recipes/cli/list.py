"""`list`: the releases that can be built, what a channel holds, or the job matrix for CI."""

import json
import logging
import math
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Iterable

from gpu_recipes.cli.output import emit, report, wrapped
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.recipes.package_graph import PackageGraph
from gpu_recipes.recipes.pins import SOURCES, PinSet
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.util import locations, versions
from gpu_recipes.util.documents import table
from gpu_recipes.util.errors import Error, UsageError
from gpu_recipes.util.targets import TARGETS, Target

log = logging.getLogger(__name__)

_MOST_JOBS = 256


def run_list(arguments: Namespace) -> int:
    if arguments.matrix:
        return _matrix(arguments)
    if arguments.stage or arguments.matrix_file:
        raise UsageError("--stage and --matrix-file go with --matrix")
    if arguments.channel:
        from gpu_recipes.cli.channel_listing import run_list_channel

        if arguments.recipe:
            raise UsageError("give either a recipe or --channel; both go only with --matrix")
        return run_list_channel(arguments)
    names = [arguments.recipe] if arguments.recipe else catalog.names()
    defaults, sections, builds = catalog.default_variants(), [], []
    for recipe in map(catalog.find, names):
        ordered = _in_order(recipe.pins)
        default = defaults[recipe.variant_key("version")]
        origin = "" if recipe.is_shipped else f", from {recipe.folder}"
        packages = ", ".join(recipe.names_on("PLATFORM"))
        head = wrapped(f"{recipe.name} (default: {default}){origin}: {packages}")
        sections.append(f"{head}\n{_releases(ordered)}")
        builds += [
            {
                "recipe": recipe.name,
                "release": pins.release,
                "platform": target.platform,
                "arm_variant": target.arm_variant or None,
                "source": pins.source,
                "cuda": pins.cuda or None,
                "installer": pins.blobs[0].name if pins.alternative else None,
                "packages": _packages(recipe, pins, target),
            }
            for pins in ordered
            for target in filter(pins.serves, TARGETS)
        ]
    report(arguments, "\n\n".join(sections), {"builds": builds})
    return 0


def _matrix(arguments: Namespace) -> int:
    from gpu_recipes.maintain.disk_estimate import GB
    from gpu_recipes.maintain.environment_checks import environment_jobs
    from gpu_recipes.maintain.matrix import channel_jobs, load, missing_from

    matrix = load(path := arguments.matrix_file or locations.repository() / "recipes/matrix.yaml")
    jobs = matrix.jobs
    if arguments.stage == "environments":
        platforms = [job.plan.target.platform for job in jobs]
        entries = environment_jobs(matrix.environments, path, platforms, matrix.runner.label)
        emit(json.dumps({"include": entries}))
        return 0
    if arguments.channel:
        jobs = missing_from(arguments.channel, jobs)
    if arguments.recipe:
        jobs = [job for job in jobs if job.plan.recipe == catalog.find(arguments.recipe)]
    if arguments.stage == "channel":
        emit(json.dumps({"include": channel_jobs(jobs, matrix.runner)}))
        return 0
    if arguments.stage == "install":
        jobs = [job for job in jobs if job.install_on]
    elif arguments.stage:
        jobs = [job for job in jobs if job.stage == arguments.stage]
    if len(jobs) > _MOST_JOBS:
        raise Error(f"the matrix has {len(jobs)} jobs, and GitHub runs at most {_MOST_JOBS}")
    for job in jobs if arguments.stage != "install" else ():
        if job.disk > job.runner.disk:
            log.warning(
                "warning: %s may need %d GB of disk, and %s has %d. Name a larger runner, and give "
                "its disk_gb.",
                *(job.name, math.ceil(job.disk / GB), job.runner.label, job.runner.disk // GB),
            )
    # One line, as a workflow's output must be.
    emit(json.dumps({"include": [job.entry() for job in jobs]}))
    return 0


def _in_order(pin_sets: Iterable[PinSet]) -> list[PinSet]:
    return sorted(
        pin_sets, key=lambda s: (versions.numbers(s.release), s.cuda, SOURCES.index(s.source))
    )


def rows(pin_sets: Iterable[PinSet], cell: Callable[[PinSet, Target], str]) -> list[list[str]]:
    """A table of releases by target. `cell` gives the word for one source of a release."""
    groups: dict[str, list[PinSet]] = defaultdict(list)
    for pins in _in_order(pin_sets):
        if not pins.alternative:
            groups[f"{pins.release} (CUDA {pins.cuda})" if pins.cuda else pins.release].append(pins)
    return [["release", *map(str, TARGETS)]] + [
        [label, *(", ".join(cell(s, t) for s in sets if s.serves(t)) or "-" for t in TARGETS)]
        for label, sets in groups.items()
    ]


def _packages(recipe: Recipe, pins: PinSet, target: Target) -> list[str]:
    if isinstance(recipe, VendorRecipe):
        return [*PackageGraph(Plan(recipe, pins, target)).packages]
    return recipe.package_names


def _releases(ordered: list[PinSet]) -> str:
    others = [
        f"{s.release} also has --installer {s.blobs[0].name}" for s in ordered if s.alternative
    ]
    return "\n".join([table(rows(ordered, lambda pins, _: pins.source)), *others])
