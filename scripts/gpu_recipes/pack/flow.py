"""One recipe, from its inputs to tested packages that wait to enter a channel."""

import logging
import re
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.incoming import Incoming
from gpu_recipes.channel.packages import Info, Record, describe_built
from gpu_recipes.channel.proposal import Supplier
from gpu_recipes.formats import conda_writer
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.inputs import Inputs
from gpu_recipes.pack import conda_build
from gpu_recipes.pack.schedule import Schedule
from gpu_recipes.pack.task import Job, Task
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.recipes.outputs import Package
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import Release
from gpu_recipes.util import disk, progress
from gpu_recipes.util.errors import UsageError, first_few
from gpu_recipes.util.progress import Progress

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Built:
    """What one recipe gave, or would give."""

    plan: Plan
    release: Release
    files: Sequence[Path]
    new: Collection[Path]
    """The files that the channel did not list before."""
    blobs: Mapping[Pin, bool]
    """Each blob that it reads, and whether that was at hand or had to be downloaded."""


class PlannedBuild:
    """A release's packages, or `only` the named ones, as a supplier for a change to the channel."""

    def __init__(
        self, inputs: Inputs, schedule: Schedule, fetcher: Fetcher, only: Collection[str] = ()
    ) -> None:
        self.inputs, self._schedule, self._fetcher = inputs, schedule, fetcher
        self._options = schedule.options
        # conda-build would pack all of a vendor recipe.
        self._is_direct = packs_directly(inputs.plan.recipe, "" if only else self._options.packer)
        self.packages = {p.path: p for p in inputs.release.packages if p.name in only or not only}
        self.records = {
            path: _record(package, inputs.plan) for path, package in self.packages.items()
        }
        self._blobs = {pin: pin in inputs.given or fetcher.has(pin) for pin in inputs.release.blobs}

    def job(self, held: Contents, wanted: Collection[Path]) -> Job:
        """What has to be packed of the wanted packages. An unlisted file serves as it is."""
        paths = (p for p in self.packages if p in wanted and p not in held.requests.unlisted)
        return Job(
            self.inputs, [*map(self.packages.__getitem__, paths)], self._fetcher, self._is_direct
        )

    def supply(self, held: Contents, wanted: Collection[Path], incoming: Incoming) -> None:
        """Pack and test the wanted packages, and test those of the channel's that never were."""
        options, fetcher, job = self._options, self._fetcher, self.job(held, wanted)
        unlisted = [path for path in wanted if path in held.requests.unlisted]
        for path in unlisted:
            incoming.list_again(path)
        untested = (
            {*held.untested, *unlisted}.difference(incoming.tested) if options.test else set()
        )
        retest = [package for path, package in self.packages.items() if path in untested]
        fetcher.cache.sweep()
        if not (job.packages or retest):
            return
        with self._schedule.running([job]), _scratch(fetcher, self._is_direct) as work:
            waiting = incoming.as_channel(self.inputs.plan.target.platform)
            task = Task(self.inputs, job.packages, options, fetcher, work, waiting)
            packed = self._packed(job, task) if job.packages else {}
            if options.test:
                copies = _copied(task, [options.channel / package.path for package in retest])
                every = replace(task, packages=[*job.packages, *retest])
                with self._schedule.testing() as tester, self._doing("testing"):
                    tester.test(every, packed | copies, self._is_direct, packed)
                incoming.tested.update(package.path for package in retest)
            for file, info in packed.items():
                if (path := Path(file.parent.name, file.name)) in wanted and path not in unlisted:
                    incoming.add(path, file, replace(info, tested=options.test))

    def _packed(self, job: Job, task: Task) -> dict[Path, Info]:
        """The new files, below `task.packed`."""
        if self._is_direct:
            collected = self._schedule.collect(task.packages).items()
            return {file.replace(_place(task, file)): info for file, info in collected}
        log.info("building %s", task.inputs.plan)
        with self._doing("building") as shown:
            made = [path for path in conda_build.pack(task, self._schedule.turn) if path.exists()]
            for package in task.packages:
                shown.packed(job.label(package))
        return describe_built(made, task.options.compression.jobs)

    @contextmanager
    def _doing(self, step: str) -> Iterator[Progress]:
        with progress.shown() as shown, shown.doing(f"{step} {self.inputs.plan.recipe.name}"):
            yield shown

    def summary(self, before: Contents) -> Built:
        files = {self._options.channel / path: path for path in self.packages}
        new = {file for file, path in files.items() if path not in before.records}
        return Built(
            self.inputs.plan, self.inputs.release, [*files], new, self._blobs if new else {}
        )

    def report_reused(self, before: Contents) -> None:
        """Say which files were there already, and which of those were compressed with --fast.

        A file name always means the same content, so none of them is replaced.
        """
        options = self._options
        there = [
            options.channel / path for path in reversed(self.packages) if path in before.records
        ]
        fast = [
            file for file in there if not options.compression.fast and conda_writer.was_fast(file)
        ]
        if fast:
            log.info(
                "what was compressed with --fast, and stays until you `remove` it: %s",
                first_few([file.name for file in fast]),
            )
        if names := [file.name for file in there if file not in fast]:
            log.info("in the channel already: %s", first_few(names))


def jobs_of(suppliers: Iterable[Supplier], held: Contents, wanted: Collection[Path]) -> list[Job]:
    return [each.job(held, wanted) for each in suppliers if isinstance(each, PlannedBuild)]


def packs_directly(recipe: Recipe, packer: str) -> bool:
    possible = isinstance(recipe, VendorRecipe)
    if packer == "direct" and not possible:
        raise UsageError(
            f"{recipe.name} is compiled from source, so only conda-build can pack it. "
            "--packer direct takes vendor recipes."
        )
    return possible and packer != "conda-build"


def _record(package: Package, plan: Plan) -> Record:
    """With a recipe's own meta.yaml, only the build string tells that a package supports CUDA."""
    has_own_meta = isinstance(plan.recipe, CompiledRecipe) and plan.recipe.own_meta
    if not (has_own_meta and f"_cuda{plan.cuda}_" in package.build):
        return package.record
    return package.record | {"constrains": [f"cuda-version {plan.cuda}.*"]}


def _place(task: Task, file: Path) -> Path:
    (folder := task.packed / file.parent.name).mkdir(parents=True, exist_ok=True)
    return folder / file.name


def _copied(task: Task, published: Sequence[Path]) -> dict[Path, Info]:
    """Copy packages for testing, since conda-build indexes the folder of a package under test."""
    copies = [shutil.copyfile(path, _place(task, path)) for path in published]
    return describe_built(copies, task.options.compression.jobs)


def _scratch(fetcher: Fetcher, is_direct: bool) -> AbstractContextManager[Path]:
    """A work folder in the cache.

    conda-build cannot work below a path with a space or an accent. If the cache has such a path, it
    gets a folder in the system's temporary one.
    """
    plain = re.fullmatch(r"[\w./\\:~+-]+", str(fetcher.cache.root), re.ASCII)
    parent = fetcher.cache.work if plain or is_direct else Path(tempfile.gettempdir())
    return disk.scratch(parent, "build-")
