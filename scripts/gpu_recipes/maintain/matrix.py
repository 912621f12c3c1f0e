"""CI's jobs: one for each set of packages in matrix.yaml, and those that gather the channel."""

import hashlib
import itertools
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated

from gpu_recipes.channel import listed, requests
from gpu_recipes.channel.packages import Record
from gpu_recipes.maintain import disk_estimate
from gpu_recipes.maintain.disk_estimate import GB
from gpu_recipes.maintain.environment_checks import EnvironmentEntry
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.pack.prerequisites import against, links_only_ours, main_package, needs_of
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe
from gpu_recipes.recipes.lookup import AUTO
from gpu_recipes.recipes.outputs import Package
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import Release
from gpu_recipes.recipes.request import make_request
from gpu_recipes.recipes.resolve import resolve
from gpu_recipes.util import schema, versions
from gpu_recipes.util.errors import DataError, UsageError
from gpu_recipes.util.schema import Like, Lower
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)

FORMAT = 1
_Label = Annotated[str, Like(r"[\w.-]+", "a runner's label")]
_GITHUBS_DISK_GB = 14


@dataclass(frozen=True)
class _Builds:
    recipe: Lower
    platforms: tuple[Lower, ...]
    versions: tuple[str, ...] = ()
    variants: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    runner: _Label = ""
    disk_gb: int = 0

    def __post_init__(self) -> None:
        for key, values in self.variants.items():
            if not values:
                raise ValueError(f"the variant {key} has no value, so the entry would give no job")


@dataclass(frozen=True)
class _File:
    format: int
    builds: tuple[_Builds, ...]
    runner: _Label = ""
    disk_gb: int = _GITHUBS_DISK_GB
    install_on: Mapping[str, _Label] = field(default_factory=dict)
    environments: tuple[EnvironmentEntry, ...] = ()


@dataclass(frozen=True)
class Runner:
    label: str
    disk: int


@dataclass(frozen=True)
class Job:
    plan: Plan
    chosen: Mapping[str, str]
    """The variants that the matrix entry sets."""
    runner: Runner
    install_on: str
    needs: "tuple[Job, ...]" = ()
    """The jobs whose packages it needs, to any depth, each after those that it needs itself."""
    name_clashes: bool = False
    """Whether its name must spell out the variants' keys, since another job has the same values."""

    @property
    def name(self) -> str:
        plan = self.plan
        words = [plan.recipe.name, plan.release, plan.target.platform]
        words += (
            f"{k}-{value}" if self.name_clashes else value for k, value in self.chosen.items()
        )
        return re.sub(r"[^\w.-]", "_", "-".join(words))

    @property
    def stage(self) -> str:
        return "second" if self.plan.recipe.settings.needs else "first"

    @cached_property
    def release(self) -> Release:
        return resolve(self.plan)

    @property
    def main(self) -> Package:
        return main_package(self.release)

    @property
    def file_names(self) -> list[str]:
        return [package.file_name for package in self.release.packages]

    @property
    def disk(self) -> int:
        alone = disk_estimate.to_build(self.release, None)
        unpacked = sum(disk_estimate.to_build(self.release, j.release) - alone for j in self.needs)
        downloads = sum(disk_estimate.download(job.release) for job in self.builds[:-1])
        return alone + unpacked + downloads

    @property
    def builds(self) -> "list[Job]":
        """What this job builds: the second-stage jobs that it needs, then itself.

        The jobs of one stage run at once, and a workflow has a fixed number of stages. So a job
        takes the first stage's packages, and builds the rest of its chain again for its own use.
        """
        return [*(job for job in self.needs if job.stage == self.stage), self]

    @property
    def arguments(self) -> str:
        plan = self.plan
        flags = [plan.recipe.name, "--version", plan.release, "--platform", plan.target.platform]
        return " ".join([*flags, *(f"--variant={k}={value}" for k, value in self.chosen.items())])

    def entry(self) -> dict[str, object]:
        """The job as JSON. Its values are plain words, so a workflow may put them in a command."""
        plan, recipe = self.plan, self.plan.recipe
        pins = repr([(p.name, p.sha256, p.md5) for job in self.builds for p in job.release.blobs])
        main, packages = self.main, self.release.packages
        patterns = (f"channel/*/{p.name}-{p.version}-*.conda" for p in packages)
        return {
            "name": self.name,
            "recipe": recipe.name,
            "version": plan.release,
            "platform": plan.target.platform,
            "source": plan.source,
            "variants": dict(self.chosen),
            "arguments": self.arguments,
            "builds": "\n".join(job.arguments for job in self.builds),
            "spec": f"{main.name}={main.version}",
            "packages": self.file_names,
            "paths": "\n".join([*dict.fromkeys(patterns), f"channel/{requests.FILE}"]),
            "cache_key": hashlib.sha256(pins.encode()).hexdigest()[:16],
            "stage": self.stage,
            "needs": _pattern(job for job in self.needs if job.stage == "first"),
            "installs": _pattern([*self.needs, self]),
            "runner": self.runner.label,
            "install_on": self.install_on,
            "download_size": disk_estimate.download(self.release),
            "packages_size": disk_estimate.packages(self.release),
            "disk": self.disk,
        }


@dataclass(frozen=True)
class Matrix:
    jobs: list[Job]
    runner: Runner
    """The runner of the jobs that gather the packages into a channel."""
    environments: tuple[EnvironmentEntry, ...]


def load(path: Path) -> Matrix:
    file, find, jobs = schema.load(_File, path, FORMAT), cache(catalog.find), dict[object, Job]()
    for number, entry in enumerate(file.builds, 1):
        try:
            for job in _expand(find(entry.recipe), entry, file):
                key = entry.recipe, job.plan.release, job.plan.target, frozenset(job.chosen.items())
                if jobs.setdefault(key, job).runner != job.runner:
                    log.warning("warning: %s is listed twice; its first runner is used", job.name)
        except UsageError as error:
            raise DataError(f"{path}, builds {number}", str(error)) from error
    if not jobs:
        raise DataError(str(path), "builds must be a list of at least one entry")
    linked = _all_with_needs(_with_unique_names([*jobs.values()], path), path)
    # A matrix may leave it to each entry to name a runner.
    runner = Runner(file.runner, file.disk_gb * GB) if file.runner else linked[0].runner
    return Matrix(sorted(linked, key=lambda job: job.stage), runner, file.environments)


def _expand(recipe: Recipe, entry: _Builds, file: _File) -> Iterator[Job]:
    runner = Runner(entry.runner or file.runner, (entry.disk_gb or file.disk_gb) * GB)
    if not (entry.platforms and runner.label):
        raise UsageError("an entry needs at least one platform, and a runner")
    if "target_platform" in entry.variants:
        raise UsageError("give the platform under platforms, not as the variant target_platform")
    if entry.versions and recipe.variant_key("version") in entry.variants:
        raise UsageError(f"give either versions or the variant {recipe.variant_key('version')}")
    for version, platform, *values in itertools.product(
        entry.versions or [""], entry.platforms, *entry.variants.values()
    ):
        chosen = dict(zip(entry.variants, values, strict=True))
        given = {**chosen, "target_platform": platform}
        given |= {recipe.variant_key("version"): version} if version else {}
        plan = make_request(recipe, catalog.default_variants(recipe, given=given), given).plan()
        other = file.install_on.get(plan.target.platform, "")
        # A server's runner cannot load a Jetson's libraries.
        install_on = "" if other == runner.label or plan.target.arm_variant == "tegra" else other
        yield Job(plan, chosen, runner, install_on)


def _with_unique_names(jobs: list[Job], path: Path) -> list[Job]:
    counts = Counter(job.name for job in jobs)
    named = [replace(job, name_clashes=counts[job.name] > 1) for job in jobs]
    name, count = Counter(job.name for job in named).most_common(1)[0]
    if count > 1:
        raise DataError(str(path), f"{count} different jobs would be called {name}")
    return named


def _all_with_needs(jobs: list[Job], path: Path) -> list[Job]:
    """The jobs in the same order, each with those that it needs."""
    done: dict[str, Job] = {}
    for recipe in catalog.with_needs([job.plan.recipe for job in jobs]):
        for job in (j for j in jobs if j.plan.recipe == recipe):
            done[job.name] = _with_needs(job, [*done.values()], path)
    return [done[job.name] for job in jobs]


def _with_needs(job: Job, earlier: list[Job], path: Path) -> Job:
    """The job with its `needs`: for each recipe that it needs, the best earlier job that fits."""
    plan, needs = job.plan, dict[str, Job]()
    for recipe in needs_of(plan.recipe):
        fitting = [other for other in earlier if other.plan.recipe == recipe and _fits(other, job)]
        if needed := max(fitting, key=lambda j: _rank(j, job), default=None):
            needs |= {j.name: j for j in (*needed.needs, needed)}
            if isinstance(plan.recipe, CompiledRecipe):
                plan = against(plan, recipe, needed.main.version, needed.main.build)
        elif links_only_ours(plan.recipe):
            problem = f"{job.name} needs {recipe.name}, and no entry of builds gives one that fits"
            raise DataError(str(path), problem)
    return replace(job, plan=plan, needs=tuple(needs.values()))


def _fits(needed: Job, job: Job) -> bool:
    """Whether `needed` builds its recipe's main package for the job's target, CUDA and variants."""
    plan, recipe = job.plan, needed.plan.recipe
    version, source = (plan.variants[recipe.variant_key(k)] for k in ("version", "source"))
    if recipe.is_toolkit:
        version = plan.pins.cuda or version
    return (
        needed.plan.target == plan.target
        and needed.main.name == recipe.main_name
        and versions.matches(needed.plan.release, version)
        and source in (AUTO, needed.plan.source)
        and (not plan.cuda or needed.plan.pins.cuda in ("", plan.cuda))
    )


def _rank(needed: Job, job: Job) -> tuple[bool, tuple[int, ...]]:
    """Prefer a job with the variants that this one names, such as ucx_gpu=cuda, then the newest."""
    keys = job.chosen.keys() & needed.plan.recipe.settings.variants.keys()
    agrees = all(needed.plan.variants[key] == job.chosen[key] for key in keys)
    return agrees, versions.numbers(needed.plan.release)


def missing_from(channel: Url | Path, jobs: list[Job]) -> list[Job]:
    """The jobs whose packages the channel lacks, and the jobs that those need."""
    records = cache(lambda platform: _records(channel, platform))
    missing = [j for j in jobs if not {*j.file_names} <= records(j.plan.target.platform).keys()]
    kept = {j.name for job in missing for j in (job, *job.needs)}
    return [job for job in jobs if job.name in kept]


def _records(channel: Url | Path, platform: str) -> Mapping[str, Record]:
    if isinstance(channel, Path) and not channel.is_dir():
        raise UsageError(f"{channel} is neither a folder nor a URL")
    return listed.records(channel, platform, Fetcher.from_environment()) or {}


def channel_jobs(jobs: Sequence[Job], runner: Runner) -> list[dict[str, object]]:
    """The jobs that gather the packages into a channel, each as many as its runner's disk holds.

    They are filled platform by platform. If everything fits, there is one job, named `channel`.
    """
    groups: list[list[Job]] = []
    for job in sorted(jobs, key=lambda j: j.plan.target):
        if not groups or disk_estimate.to_gather(_size([*groups[-1], job])) > runner.disk:
            groups.append([])
        groups[-1].append(job)
    return [
        {
            "name": "channel" if len(groups) == 1 else f"channel-{number}",
            "jobs": [job.name for job in group],
            "pattern": _pattern(group),
            "runner": runner.label,
            "packages_size": _size(group),
            "disk": disk_estimate.to_gather(_size(group)),
        }
        for number, group in enumerate(groups, 1)
    ]


def _size(jobs: Sequence[Job]) -> int:
    return sum(disk_estimate.packages(job.release) for job in jobs)


def _pattern(jobs: Iterable[Job]) -> str:
    """A download-artifact pattern for these jobs. It takes braces around one name literally."""
    names = [job.name for job in jobs]
    return f"{{{','.join(names)}}}" if len(names) > 1 else "".join(names)
