"""What the user asked for. Flags and conda-build variants both end up here, checked."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_recipes.recipes import catalog, extras, runpaths
from gpu_recipes.recipes.build_config import NO_PYTHON, PIP_PYTHON
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe
from gpu_recipes.recipes.lookup import AUTO, Query, best, matching
from gpu_recipes.recipes.package_graph import PackageGraph
from gpu_recipes.recipes.pins import PinSet
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.util import targets, versions
from gpu_recipes.util.errors import UnknownChoiceError, UsageError
from gpu_recipes.util.targets import Target
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)

# conda-build pastes variant values into Jinja, YAML and shell text, so they hold nothing special.
_PLAIN_WORD = re.compile(r"[A-Za-z0-9_./+:-]+")
_TOOLKIT_VERSION = catalog.toolkit_key("version")


@dataclass(frozen=True)
class OwnInputs:
    """Files that the user gave in place of the catalog's pins."""

    blobs: tuple[Path, ...] = ()
    checksums: Url | Path | None = None
    manifest: Path | None = None
    prefer: tuple[str, ...] = ()


@dataclass(frozen=True)
class Request:
    recipe: Recipe
    query: Query
    variants: Mapping[str, str]
    given: frozenset[str]
    """The variant keys that the user set."""
    own: OwnInputs = OwnInputs()
    is_standalone: bool = False
    """Whether the files go into a plain folder, where no other channel can supply an extra."""

    @property
    def version_given(self) -> bool:
        return self.recipe.variant_key("version") in self.given

    def plan(self) -> Plan:
        """The plan from the catalog's pins. If they lack the default version, it is the newest."""
        query, every = self.query, self.recipe.pins
        whole = extras.having(self.recipe, self.variants, query.target, self.is_standalone)
        if not self.version_given:
            if self.is_standalone and extras.asked_for(self.recipe, self.variants):
                # Wheels come from a mirror that most sites have, and are a fraction of the size.
                whole = matching(whole, replace(query, version=versions.NEWEST))
                whole = [pins for pins in whole if pins.source == "wheel"] or whole
            if not matching(whole, query):
                query = replace(query, version=versions.NEWEST)
        return self.plan_for(
            best(self.recipe.name, whole if matching(whole, query) else every, query)
        )

    def plan_for(self, pins: PinSet, supplied: bool = False) -> Plan:
        recipe, target = self.recipe, pins.target or self.query.target
        variants = {
            **self.variants,
            recipe.variant_key("version"): pins.release,
            recipe.variant_key("source"): pins.source,
            "target_platform": target.platform,
            "arm_variant": target.arm_variant or self.variants["arm_variant"],
        }
        for rule in recipe.settings.refuse:
            if all(key in variants and variants[key] in rule.when[key] for key in rule.when):
                chosen = " and ".join(f"{key}={variants[key]}" for key in rule.when)
                raise UsageError(f"{recipe.name} cannot be built with {chosen}: {rule.because}")
        cuda, prefer = self.query.cuda, self.own.prefer
        plan = Plan(recipe, pins, target, variants, cuda, supplied, prefer=prefer)
        if self.is_standalone and variants.get(PIP_PYTHON, NO_PYTHON) != NO_PYTHON:
            raise UsageError(f"{PIP_PYTHON} goes with `build`, since a plain folder has no Python")
        if not isinstance(recipe, CompiledRecipe):
            extras.require(graph := PackageGraph(plan), self.is_standalone)
            if not graph.asked_with(variants):
                raise UsageError(f"the rules give no package of {plan} with these variants")
        return plan


def make_request(
    recipe: Recipe,
    defaults: Mapping[str, str],
    given: Mapping[str, str],
    installer: str = "",
) -> Request:
    _check(given, [*defaults, "target_platform"], recipe.settings.variants)
    variants = {"target_platform": targets.host(), **defaults, **given}
    target = Target.of(variants["target_platform"], variants["arm_variant"])
    if recipe.follows_toolkit:
        variants[_TOOLKIT_VERSION] = _toolkit_version(recipe, defaults, given)
    query = Query(
        target=target,
        version=variants[recipe.variant_key("version")],
        source=variants[recipe.variant_key("source")],
        cuda=versions.leading(variants[_TOOLKIT_VERSION], 1) if recipe.follows_toolkit else "",
        installer=installer,
    )
    _check_runpath(runpaths.entries_in(variants), target)
    if _TOOLKIT_VERSION not in given and (major := _later_major(recipe, query)):
        log.info(
            "%s has no such build for CUDA %s, so it is for %s", recipe.name, query.cuda, major
        )
        return make_request(recipe, defaults, {**given, _TOOLKIT_VERSION: major}, installer)
    return Request(recipe, query, variants, frozenset(given))


def _later_major(recipe: Recipe, query: Query) -> str:
    """For a library that needs a later CUDA than the default: the first major that it has."""
    if not query.cuda or matching(recipe.pins, query):
        return ""
    later = sorted(
        {p.cuda for p in recipe.pins if p.cuda and int(p.cuda) > int(query.cuda)}, key=int
    )
    return next((major for major in later if matching(recipe.pins, replace(query, cuda=major))), "")


def _check(
    given: Mapping[str, str], keys: list[str], choices: Mapping[str, tuple[str, ...]]
) -> None:
    for key, value in given.items():
        if key not in keys:
            raise UnknownChoiceError("variant key", key, keys)
        if key in choices and value not in choices[key]:
            raise UnknownChoiceError(key, value, choices[key])
        if not _PLAIN_WORD.fullmatch(value):
            raise UsageError(f"{key} may hold only letters, digits and _ . / + : -, not {value!r}")
        if key == PIP_PYTHON and not re.fullmatch(rf"{NO_PYTHON}|3\.[0-9]{{1,2}}t?", value):
            raise UsageError(f"{key} must be {NO_PYTHON}, or a Python such as 3.12, not {value!r}")
        if key == "glibc_floor" and value != AUTO and not versions.PATTERN.fullmatch(value):
            raise UsageError(f"glibc_floor must be auto or a version such as 2.31, not {value!r}")


def _toolkit_version(recipe: Recipe, defaults: Mapping[str, str], given: Mapping[str, str]) -> str:
    """The version that was named, or else the toolkit that the same variants would build."""
    if (named := given.get(_TOOLKIT_VERSION, versions.NEWEST)) != versions.NEWEST:
        return named
    try:
        return make_request(catalog.toolkit(), defaults, given).plan().release
    except UsageError:
        # Most variants of a compiled recipe use no toolkit, so a target without one is no error.
        if isinstance(recipe, CompiledRecipe) and _TOOLKIT_VERSION not in given:
            return defaults[_TOOLKIT_VERSION]
        raise


def _check_runpath(entries: tuple[str, ...], target: Target) -> None:
    if entries == runpaths.VENDOR:
        return
    for entry in entries:
        if entry in runpaths.VENDOR:
            raise UsageError("the run path vendor changes no file, so it goes with no other entry")
        if not runpaths.ENTRY.fullmatch(entry):
            raise UsageError(
                f"a run path is origin, compat, vendor or an absolute folder, not {entry!r}"
            )
    if entries and target.os != "linux":
        raise UsageError(f"run paths exist only on Linux, not on {target}")
    if len(drivers := [*filter(runpaths.is_compat, entries)]) > 1:
        raise UsageError(f"a package holds one driver, so choose one of: {', '.join(drivers)}")
    if drivers and target.arm_variant != "tegra":
        raise UsageError("the compat run path is for Jetson; it goes with --arm-variant tegra")
    for driver in drivers:
        if driver not in (known := catalog.toolkit().rules.drivers):
            raise UnknownChoiceError("driver", driver, known)
