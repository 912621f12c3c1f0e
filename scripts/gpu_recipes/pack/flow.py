"""One recipe, from its inputs to tested packages in a channel."""

import logging
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import ranking
from gpu_recipes.channel.packages import Info, describe_own
from gpu_recipes.formats import conda_writer
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.inputs import Inputs
from gpu_recipes.pack import conda_build, direct
from gpu_recipes.pack.package_tests import test
from gpu_recipes.pack.prerequisites import linked
from gpu_recipes.pack.task import Options, Task
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import Release
from gpu_recipes.recipes.resolve import resolve
from gpu_recipes.util import disk
from gpu_recipes.util.errors import UsageError, first_few

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Built:
    plan: Plan
    release: Release
    files: Sequence[Path]
    new: Sequence[Path]
    """The files that this build added. The others were in the channel already."""


def build(inputs: Inputs, options: Options, fetcher: Fetcher, only: Collection[str] = ()) -> Built:
    """Pack, test and publish the packages that the channel lacks, or `only` the named ones.

    Those that it has are tested if they never were, and all then win over equal builds.
    """
    plan, channel = linked(inputs.plan, options.channel), options.channel
    is_direct = packs_directly(plan.recipe, options.packer)
    if plan is not inputs.plan:
        inputs = replace(inputs, plan=plan, release=resolve(plan))
    packages = (each for each in inputs.release.packages if each.name in only or not only)
    wanted = {channel / each.path: each for each in packages}
    surveys = channels.refresh(channel, wanted)
    missing = [package for path, package in wanted.items() if not path.exists()]
    untested = {each.folder / name for each in surveys.values() for name in each.untested}
    retest = [each for path, each in wanted.items() if options.test and path in untested]
    files, new = [*wanted], []

    def amend(current: channels.Surveys) -> None:
        ranking.redate(current, ranking.winning_times(current, files))
        ranking.report_higher_numbers(current, files)
        for path in files if options.test else ():
            current[path.parent.name].untested.discard(path.name)

    fetcher.cache.sweep()
    if missing or retest:
        with disk.scratch(_scratch_folder(fetcher, is_direct), "build-") as work:
            task = Task(inputs, missing, options, fetcher, work)
            made = _pack(task, is_direct) if missing else []
            fresh = describe_own([path for path in made if path.exists()], options.compression.jobs)
            if options.test:
                reused = _copied(task, [path for path in files if path in untested])
                test(replace(task, packages=[*missing, *retest]), fresh | reused, is_direct)
            marked = {path: replace(each, tested=options.test) for path, each in fresh.items()}
            new = channels.publish(marked, channel, amend) if marked else []
    if not new:
        # In a channel that this user may only read, a package that has passed keeps its mark.
        has_passed = options.test and untested.intersection(files) and os.access(channel, os.W_OK)
        if has_passed or ranking.winning_times(surveys, files):
            channels.publish({}, channel, amend)
        else:
            ranking.report_higher_numbers(surveys, files)
    _keep([path for path in files if path not in new], options)
    return Built(plan, inputs.release, files, new)


def packs_directly(recipe: Recipe, packer: str) -> bool:
    possible = isinstance(recipe, VendorRecipe)
    if packer == "direct" and not possible:
        raise UsageError(
            f"{recipe.name}'s meta.yaml is written by hand, so only conda-build can pack it. "
            "--packer direct takes vendor recipes."
        )
    return possible and packer != "conda-build"


def _pack(task: Task, is_direct: bool) -> list[Path]:
    log.info("building %s", task.inputs.plan)
    return direct.pack(task) if is_direct else conda_build.pack(task)


def _copied(task: Task, published: Sequence[Path]) -> dict[Path, Info]:
    """Copy packages for testing, since conda-build indexes the folder of a package under test."""
    copies = [task.packed / path.parent.name / path.name for path in published]
    for path, copy in zip(published, copies, strict=True):
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    return describe_own(copies, task.options.compression.jobs)


def _keep(published: Sequence[Path], options: Options) -> None:
    """Say which files were there already. A name means one content, so none is replaced."""
    fast = [
        path for path in published if conda_writer.was_fast(path) and not options.compression.fast
    ]
    if fast:
        log.info(
            "what was compressed with --fast, and stays until you `remove` it: %s",
            first_few([path.name for path in reversed(fast)]),
        )
    if names := [path.name for path in reversed(published) if path not in fast]:
        log.info("in the channel already: %s", first_few(names))


def _scratch_folder(fetcher: Fetcher, is_direct: bool) -> Path:
    """conda-build cannot work below a path with a space or an accent."""
    plain = re.fullmatch(r"[\w./\\:~+-]+", str(fetcher.cache.root), re.ASCII)
    return fetcher.cache.work if plain or is_direct else Path(tempfile.gettempdir())
