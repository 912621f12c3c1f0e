"""One schedule for a command, in which the work of all its recipes overlaps.

    download -> stage -> compress -> hash, and unpack for the test

These steps run in the background, for several vendor recipes at once. Meanwhile the command's own
thread takes the recipes in order: it collects the packages of one, tests them, and hands them on.
"""

import itertools
import logging
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from gpu_recipes.channel.packages import Info, describe
from gpu_recipes.formats import conda_writer
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.pack import direct
from gpu_recipes.pack.cores import Cores
from gpu_recipes.pack.direct import StagedPackage
from gpu_recipes.pack.package_tests import Tester
from gpu_recipes.pack.task import Job, Options
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.outputs import Package
from gpu_recipes.solve import tools
from gpu_recipes.solve.solver import Session
from gpu_recipes.util import disk, progress, workers
from gpu_recipes.util.progress import Progress

log = logging.getLogger(__name__)

Packed = dict[Path, tuple[Path, Info]]
"""By SUBDIR/FILE: where the file is, and its record."""
_RECIPES_AT_ONCE = 4
"""Enough to keep the cores busy. Each more would only hold its staged files on the disk."""
_FINISHING_RANK = 1 << 30
"""Every recipe's staging has a lower one, so that compression always has work."""
_TEST_CORES = 2
"""A test loads all the libraries, which takes about as much memory as compressing on so many."""
_STAGED_PER_BLOB_BYTE = 1.5
_COMPRESSING_COST, _FINISHING_COST = 3, 1
"""For the time left: how long a staged byte takes in these steps, if it takes 1 to stage."""


@dataclass
class _Run:
    """What the outermost `Schedule.running` block has started."""

    stack: ExitStack
    steps: "_Steps | None" = None
    packing: dict[Path, tuple[Job, Future[Packed]]] = field(default_factory=dict)
    """By SUBDIR/FILE, until it is collected."""
    unpacked: list[Job] = field(default_factory=list)
    """The jobs that were collected, while a later test may still need their packages."""
    watched: Sequence[Future[Packed]] = ()
    """The jobs whose failure fails the others too."""


class Schedule:
    def __init__(self, options: Options, fetcher: Fetcher) -> None:
        self.options, self._fetcher = options, fetcher
        self._run: _Run | None = None
        self._ranks = itertools.count()

    @contextmanager
    def running(self, jobs: Sequence[Job], as_one: bool = False) -> Iterator[None]:
        """Start all the downloads, and the packing that needs no conda-build.

        With `as_one`, a job's failure is raised by the next `collect` or `turn` of any job. The
        end of the outermost block stops whatever is unfinished, and removes its files.
        """
        with ExitStack() as stack:
            if not self._run:
                self._run = _Run(stack)
                stack.callback(setattr, self, "_run", None)
            self._start(jobs, self._run)
            if as_one:
                paths = {package.path for job in jobs for package in job.packages}
                self._run.watched = [f for p, (_, f) in self._run.packing.items() if p in paths]
            yield

    def collect(self, packages: Sequence[Package]) -> dict[Path, Info]:
        """Wait for these packages. Returns their files, which the caller may move."""
        run = self._run
        assert run
        own = [run.packing.pop(package.path) for package in packages]
        pending = {future for _, future in own}
        for future in workers.completed([*pending, *run.watched]):
            future.result()
            if not (pending := pending - {future}):
                break
        run.unpacked += dict(own).keys()
        return dict(future.result()[p.path] for p, (_, future) in zip(packages, own, strict=True))

    @contextmanager
    def turn(self, cores: int) -> Iterator[int]:
        """Cores and memory for the command's own thread. Yields how many cores it got."""
        run = self._run
        assert run
        wanted = min(cores, self.options.compression.cores)
        with self._steps(run).cores.for_compressing((-1,), wanted) as granted:
            workers.results([future for future in run.watched if future.done()])
            yield granted

    @contextmanager
    def testing(self) -> Iterator[Tester]:
        """A turn for a test. Afterwards, what no later test needs is removed."""
        run = self._run
        assert run
        tester = self._steps(run).tester
        with self.turn(_TEST_CORES):
            yield tester
        later = [job.inputs.plan.recipe for job in dict(run.packing.values())]
        needed = {recipe.name for recipe in catalog.with_needs(later)}
        for job in [job for job in run.unpacked if job.inputs.plan.recipe.name not in needed]:
            run.unpacked.remove(job)
            tester.forget(job.packages)

    def _start(self, jobs: Sequence[Job], run: _Run) -> None:
        new, taken = list[Job](), {*run.packing}
        for job in jobs:
            if packages := [package for package in job.packages if package.path not in taken]:
                new.append(replace(job, packages=packages))
                taken.update(package.path for package in packages)
        if not new:
            return
        shown = run.stack.enter_context(progress.shown())
        pins = [pin for job in new for pin in job.inputs.to_fetch]
        run.stack.enter_context(self._fetcher.fetching(pins))
        for job in new:
            shown.expect_packages(map(job.label, job.packages), job.is_direct)
        for job in (job for job in new if job.is_direct):
            log.info("building %s", job.inputs.plan)
            future = self._steps(run).start(job, next(self._ranks))
            run.packing |= {package.path: (job, future) for package in job.packages}

    def _steps(self, run: _Run) -> "_Steps":
        if not run.steps:
            enter, fetcher = run.stack.enter_context, self._fetcher
            shown, work = enter(progress.shown()), enter(disk.scratch(fetcher.cache.work, "pack-"))
            tester = Tester(enter(closing(Session(fetcher, fetcher.offline))), work)
            cores, recipes = Cores(self.options.compression), enter(workers.pool(_RECIPES_AT_ONCE))
            run.steps = _Steps(self.options, cores, tester, shown, work, recipes)
        return run.steps


@dataclass(frozen=True)
class _Steps:
    """The background steps. Each recipe has threads for them, which take turns for the cores."""

    options: Options
    cores: Cores
    tester: Tester
    shown: Progress
    work: Path
    recipes: Executor

    def start(self, job: Job, rank: int) -> Future[Packed]:
        expected = int(_STAGED_PER_BLOB_BYTE * sum(pin.size for pin in job.inputs.release.blobs))
        self.shown.work.expect(("stage", rank), expected)
        self.shown.work.expect(("pack", rank), expected * (_COMPRESSING_COST + _FINISHING_COST))
        return self.recipes.submit(self._pack, job, rank)

    def _pack(self, job: Job, rank: int) -> Packed:
        compression, folder = self.options.compression, self.work / str(rank)
        machine = tools.machine(job.fetcher, compression.jobs)
        machine = replace(machine, reading=partial(self._reading, rank))
        size, started = 0, list[Future[list[Future[Packed]]]]()
        with (
            # One thread more than can compress, so that a package is always waiting for its turn.
            workers.pools(compression.cores + 1, compression.jobs + 2) as (compressing, finishing),
            closing(direct.staged(job, folder, machine)) as batches,
        ):
            for batch in batches:
                # The largest go first, so that the small ones fill the gaps at the end.
                for staged in sorted(batch, key=lambda staged: -staged.size):
                    size += staged.size
                    started.append(compressing.submit(self._compress, staged, job, rank, finishing))
            self.shown.work.expect(("stage", rank), 0)
            self.shown.work.expect(("pack", rank), size * (_COMPRESSING_COST + _FINISHING_COST))
            parts = workers.results([f for futures in workers.results(started) for f in futures])
        shutil.rmtree(folder)
        return {path: one for part in parts for path, one in part.items()}

    @contextmanager
    def _reading(self, rank: int, size: int) -> Iterator[None]:
        with self.cores.one(rank), self.shown.work.running():
            yield
        self.shown.work.advance(("stage", rank), size)

    def _compress(
        self, staged: StagedPackage, job: Job, rank: int, finishing: Executor
    ) -> list[Future[Packed]]:
        def report(size: int) -> None:
            self.shown.work.advance(("pack", rank), size * _COMPRESSING_COST)

        file, compression = self.work / staged.package.path, self.options.compression
        writer = conda_writer.Writer(staged.folder, compression)
        turn = self.cores.for_compressing((rank, -staged.size), writer.useful_threads)
        with turn as threads, self.shown.work.running():
            writer.write(file, threads, report)
        self.shown.packed(job.label(staged.package))
        steps = partial(self._sync, file), partial(self._finish, staged, file, job, rank)
        return [*map(finishing.submit, steps)]

    def _sync(self, file: Path) -> Packed:
        """The commit needs the file on the disk. Waiting for that now takes no core."""
        workers.abandonable(partial(disk.sync, file))
        return {}

    def _finish(self, staged: StagedPackage, file: Path, job: Job, rank: int) -> Packed:
        with self.cores.one(_FINISHING_RANK + rank), self.shown.work.running():
            shutil.rmtree(staged.folder)
            info = describe(file, is_own=True)
            if self.options.test:
                self.tester.unpack(staged.package, file, info, job.fetcher.forge)
        self.shown.work.advance(("pack", rank), staged.size * _FINISHING_COST)
        return {staged.package.path: (file, info)}
