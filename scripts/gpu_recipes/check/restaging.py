"""Staging a package's pinned downloads again, for `verify --vendor`.

A config yaml only says what to stage: which release, source, target and run paths. Every expected
hash comes from the catalog's blobs.
"""

import itertools
import logging
import re
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from gpu_recipes.check.records import is_extraction
from gpu_recipes.check.subject import Subject
from gpu_recipes.check.vendor import Expected
from gpu_recipes.formats.config_yaml import BlobRecord, Config
from gpu_recipes.net import inputs
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes import catalog, lookup
from gpu_recipes.recipes.build_config import NO_PYTHON, PIP_PYTHON
from gpu_recipes.recipes.catalog import AbsentRecipe, CompiledRecipe, Recipe
from gpu_recipes.recipes.outputs import Package
from gpu_recipes.recipes.pins import Pin, PinSet
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.recipes.request import make_request
from gpu_recipes.recipes.resolve_vendor import resolve_vendor
from gpu_recipes.solve import tools
from gpu_recipes.stage.select import Selector
from gpu_recipes.stage.staging import stage, stage_as_one
from gpu_recipes.util import disk, versions
from gpu_recipes.util.errors import UsageError, first_few, printable

log = logging.getLogger(__name__)

K = TypeVar("K")
_PYTHON = re.compile(r"lib/python(3\.\d+t?)/")


@dataclass(frozen=True)
class _Choice:
    """What to stage. Packages with the same choice are staged together."""

    recipe: Recipe
    pins: PinSet
    variants: tuple[tuple[str, str], ...]

    def plan(self, more: Mapping[str, str] = {}) -> Plan:
        given = {**dict(self.variants), **more}
        defaults = catalog.default_variants(self.recipe, given=given)
        return make_request(self.recipe, defaults, given).plan_for(self.pins)


@dataclass(frozen=True)
class Stager:
    fetcher: Fetcher
    jobs: int

    def of_subjects(self, subjects: Sequence[Subject]) -> dict[str, Expected]:
        """By package name."""
        extracted = [s.config for s in subjects if _is_extracted(s)]
        packaged = {s.config.package: s.config for s in subjects if not _is_extracted(s)}
        return self.of_packages(packaged) | {c.package: self._of_extraction(c) for c in extracted}

    def of_packages(self, claims: Mapping[K, Config]) -> dict[K, Expected]:
        expected, groups = dict[K, Expected](), defaultdict[_Choice, list[K]](list)
        pythons = {
            config.recipe: python for config in claims.values() if (python := _python(config))
        }
        unpinned: dict[object, str | None] = {}
        # A metapackage goes first, since it tells which patch release its components are of.
        for key, config in sorted(claims.items(), key=lambda claim: -len(claim[1].blobs)):
            python = _python(config) or pythons.get(config.recipe, NO_PYTHON)
            choice = _choice(config, python, [choice.pins for choice in groups])
            kind = config.recipe, config.target, config.source
            if not (config.blobs or choice in groups):
                # It lists no download, so it is unpinned if its recipe's other packages are.
                choice = unpinned.get(kind, choice)
            if isinstance(choice, _Choice):
                groups[choice].append(key)
            else:
                expected[key] = unpinned[kind] = choice
        for choice, keys in groups.items():
            configs = [claims[key] for key in keys]
            try:
                staged = self._with_preferred(choice.plan(), configs, dev=None)
            except UsageError as error:
                staged = [str(error)] * len(keys)
            expected |= zip(keys, staged, strict=True)
        return expected

    def _of_extraction(self, config: Config) -> Expected:
        """`extract` records no flags, so take the fewest that give the files which it lists."""
        if not isinstance(choice := _choice(config, NO_PYTHON, ()), _Choice):
            return choice
        keys, plans = choice.recipe.settings.variants, []
        for values in itertools.product(*keys.values()):
            with suppress(UsageError):
                plans.append(choice.plan(dict(zip(keys, values, strict=True))))
        if not plans:
            return "the catalog builds no such release with these run paths"

        def fit(option: tuple[Plan, bool]) -> tuple[int, int, bool]:
            release = resolve_vendor(option[0]).for_folder(option[1])
            return -_count_wanted(release, config), len(release.chosen), release.dev

        plan, dev = min(itertools.product(plans, (False, True)), key=fit)
        return self._with_preferred(plan, [config], dev)[0]

    def _with_preferred(
        self, plan: Plan, claims: Sequence[Config], dev: bool | None
    ) -> list[Expected]:
        """A blob may hold a file twice, and --prefer may have taken the other copy."""
        staged = self._staged(plan, claims, dev)
        taken = {f.member for config in staged if isinstance(config, Config) for f in config.files}
        if others := sorted({f.member for c in claims for f in c.own_files} - {"", *taken}):
            with suppress(UsageError):
                again = self._staged(replace(plan, prefer=(*others,)), claims, dev)
                names = first_few([*map(printable, others)])
                log.warning(
                    "warning: not the copies that we choose, so as with --prefer: %s", names
                )
                return again
        return staged

    def _staged(self, plan: Plan, claims: Sequence[Config], dev: bool | None) -> list[Expected]:
        """`dev` is None for packages, and else is that flag of `extract`."""
        given = inputs.of_plan(plan, self.fetcher)
        release = given.release
        assert isinstance(release, VendorRelease)
        if dev is not None:
            release = release.for_folder(dev)
        elif names := [claim.package for claim in claims if claim.package in release.outputs]:
            release = release.enough_for(names)
        else:
            return [f"{plan} has no such package"] * len(claims)
        log.info("staging %s again, from the catalog's pins", plan)
        machine = replace(tools.machine(self.fetcher, self.jobs), rereads=False)
        with (
            disk.scratch(Path(tempfile.gettempdir()), "gpu-recipes-vendor-") as folder,
            closing(replace(given, release=release).arrivals(self.fetcher)) as blobs,
        ):
            if dev is not None:
                return [stage_as_one(release, blobs, folder, machine)]
            batches = stage(release, blobs, folder, machine)
            configs = {name: config for batch in batches for name, config in batch.items()}
        return [configs.get(_folder(release, c), f"{plan} has no such package") for c in claims]


def _is_extracted(subject: Subject) -> bool:
    """Whether `extract` made it. Its scripts tell it from a package that conda has no record of."""
    config = subject.config
    has_scripts = any(f"share/{config.recipe}/activate." in file.path for file in config.files)
    return is_extraction(subject) and (has_scripts or not config.revision)


def _folder(release: VendorRelease, claim: Config) -> str:
    output = release.outputs.get(claim.package)
    is_aside = bool(output and output.aside and (claim.provided_by or output.is_only_aside))
    return Package(output, is_aside).folder if output else ""


def _python(config: Config) -> str:
    matches = (_PYTHON.match(file.path) for file in config.files if config.stands_in_for)
    return next((match[1] for match in matches if match), "")


def _choice(config: Config, python: str, earlier: Sequence[PinSet]) -> _Choice | str | None:
    recipe = catalog.find_or_absent(config.recipe)
    if isinstance(recipe, AbsentRecipe):
        return recipe.reason
    if isinstance(recipe, CompiledRecipe):
        is_its_own = config.package in recipe.names_on(config.platform)
        return None if is_its_own else f"the recipe {recipe.name} has no such package"
    candidates = [
        pins
        for pins in lookup.best_first(recipe.pins)
        if (pins.source, pins.target) == (config.source, config.target)
        and versions.matches(pins.release, config.release)
        and pins.cuda in ("", config.cuda)
    ]

    def fit(pins: PinSet) -> tuple[int, bool, bool]:
        pinned = sum(any(_is_pin_of(pin, blob) for pin in pins.blobs) for blob in config.blobs)
        return pinned, pins.release == config.release, pins in earlier

    if not (pins := max(candidates, key=fit, default=None)) or (config.blobs and not fit(pins)[0]):
        return (
            f"the catalog pins none of its downloads for {recipe.name} {config.release}. "
            "For pins of your own, set GPU_RECIPES_PINS"
        )
    applied = (p for p in pins.blobs if not p.patch or any(_is_pin_of(p, b) for b in config.blobs))
    variants = {
        "target_platform": config.platform,
        "runpath": ":".join(config.runpath) or "none",
        PIP_PYTHON: python,
        **({"arm_variant": config.arm_variant} if config.arm_variant else {}),
        **({catalog.toolkit_key("version"): config.cuda} if config.cuda else {}),
        recipe.variant_key("version"): pins.release,
        recipe.variant_key("source"): pins.source,
    }
    return _Choice(recipe, replace(pins, blobs=(*applied,)), (*variants.items(),))


def _is_pin_of(pin: Pin, blob: BlobRecord) -> bool:
    if pin.sha256:
        return pin.sha256 == blob.sha256
    return pin.md5 == blob.md5 if pin.md5 else pin.name == blob.name


def _count_wanted(release: VendorRelease, config: Config) -> int:
    """How many of the files that the config yaml lists this release would stage."""
    selectors = {b.name: Selector(release, release.component_of(b.name)) for b in config.blobs}
    files = (file for file in config.files if file.blob in selectors)
    return sum(selectors[file.blob].wants(file.member.rpartition("!/")[2]) for file in files)
