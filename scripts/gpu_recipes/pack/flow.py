"""One recipe, from its inputs to tested packages in a channel."""

import logging
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import ranking
from gpu_recipes.channel.packages import Info, describe_built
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

    A package that is there already is tested if it never was. Afterwards a solver takes this
    build's packages, new or not, over other builds of the same version and build number.
    """
    plan, channel = linked(inputs.plan, options.channel), options.channel
    is_direct = packs_directly(plan.recipe, options.packer)
    if plan is not inputs.plan:
        inputs = replace(inputs, plan=plan, release=resolve(plan))
    wanted = {channel / p.path: p for p in inputs.release.packages if p.name in only or not only}
    surveys, files = channels.refresh(channel, wanted), [*wanted]
    missing = [package for path, package in wanted.items() if not path.exists()]
    untested = {survey.folder / name for survey in surveys.values() for name in survey.untested}
    retest = {path: wanted[path] for path in files if options.test and path in untested}

    fetcher.cache.sweep()
    with ExitStack() as cleanup:
        packed: dict[Path, Info] = {}
        if missing or retest:
            work = cleanup.enter_context(_scratch(fetcher, is_direct))
            task = Task(inputs, missing, options, fetcher, work)
            packed = _pack(task, is_direct) if missing else {}
            if options.test:
                task = replace(task, packages=[*missing, *retest.values()])
                test(task, packed | _copied(task, [*retest]), is_direct)
        new = _publish(packed, files, bool(retest), surveys, options)
    _report_reused([path for path in files if path not in new], options)
    return Built(plan, inputs.release, files, new)


def packs_directly(recipe: Recipe, packer: str) -> bool:
    possible = isinstance(recipe, VendorRecipe)
    if packer == "direct" and not possible:
        raise UsageError(
            f"{recipe.name}'s meta.yaml is written by hand, so only conda-build can pack it. "
            "--packer direct takes vendor recipes."
        )
    return possible and packer != "conda-build"


def _pack(task: Task, is_direct: bool) -> dict[Path, Info]:
    log.info("building %s", task.inputs.plan)
    made = direct.pack(task) if is_direct else conda_build.pack(task)
    return describe_built([path for path in made if path.exists()], task.options.compression.jobs)


def _copied(task: Task, published: Sequence[Path]) -> dict[Path, Info]:
    """Copy packages for testing, since conda-build indexes the folder of a package under test."""
    copies = [task.packed / path.parent.name / path.name for path in published]
    for path, copy in zip(published, copies, strict=True):
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    return describe_built(copies, task.options.compression.jobs)


def _publish(
    packed: Mapping[Path, Info],
    files: Sequence[Path],
    retested: bool,
    surveys: channels.Surveys,
    options: Options,
) -> list[Path]:
    """Add the `packed` files to the channel, and return those that it did not have yet.

    In the same step, all the build's `files` are marked as tested if they were, and dated so that
    they win over equal builds. If nothing would change, the channel is not written to.
    """

    def amend(current: channels.Surveys) -> None:
        ranking.redate(current, ranking.winning_times(current, files))
        ranking.report_higher_numbers(current, files)
        for path in files if options.test else ():
            current[path.parent.name].untested.discard(path.name)

    # In a channel that this user may only read, a package that has passed stays marked untested.
    can_unmark = retested and os.access(options.channel, os.W_OK)
    if packed or can_unmark or ranking.winning_times(surveys, files):
        marked = {path: replace(info, tested=options.test) for path, info in packed.items()}
        return channels.publish(marked, options.channel, amend)
    ranking.report_higher_numbers(surveys, files)
    return []


def _report_reused(published: Sequence[Path], options: Options) -> None:
    """Say which files were there already, and which of those were compressed with --fast.

    A file name always means the same content, so none of them is replaced.
    """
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


def _scratch(fetcher: Fetcher, is_direct: bool) -> AbstractContextManager[Path]:
    """A work folder in the cache.

    conda-build cannot work below a path with a space or an accent. If the cache has such a path, it
    gets a folder in the system's temporary one.
    """
    plain = re.fullmatch(r"[\w./\\:~+-]+", str(fetcher.cache.root), re.ASCII)
    parent = fetcher.cache.work if plain or is_direct else Path(tempfile.gettempdir())
    return disk.scratch(parent, "build-")
