"""A plan's packages, known before anything is downloaded."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from gpu_recipes.recipes import facts
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.recipes.compiled_rules import BuildString
from gpu_recipes.recipes.conditions import holding
from gpu_recipes.recipes.package_rules import EXPORTS, Specs
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.rules import on_platform
from gpu_recipes.util import versions
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.versions import name_in

PRIME = 4294967291
"""The largest below 2^32. Jinja cannot hash, so variants enter a build string by arithmetic."""
ASIDE = "aside"
"""In the build string of a package that has stepped aside."""
_ALWAYS = ("build_number", "depends")
_VENDOR = BuildString(("runpath", "glibc_floor"))


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    build: str
    number: int
    subdir: str
    digest: str
    """The digest of its facts. The build string adds the variants that builds.json cannot list."""
    facts: Mapping[str, object]
    """All that decides its content."""
    relations: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Its depends, constrains and exports.

    A compiled package has these in its meta.yaml instead.
    """
    glibc: str = ""
    is_aside: bool = False

    @property
    def folder(self) -> str:
        """Where it is staged."""
        return f"{self.name}+{ASIDE}" if self.is_aside else self.name

    @property
    def file_name(self) -> str:
        return f"{self.name}-{self.version}-{self.build}.conda"

    @property
    def path(self) -> Path:
        """Its path inside a channel."""
        return Path(self.subdir, self.file_name)

    @property
    def spec(self) -> str:
        return f"{self.name} {self.version} {self.build}"

    @property
    def record(self) -> dict[str, Any]:
        """What a solver reads of a vendor package."""
        found = {
            "name": self.name,
            "version": self.version,
            "build": self.build,
            "build_number": self.number,
            "subdir": self.subdir,
            "depends": sorted(self.relations["depends"]),
            "constrains": sorted(self.relations["constrains"]),
            "track_features": " ".join(self.relations["track_features"]),
        }
        return {key: value for key, value in found.items() if value or key in _ALWAYS}


def packages_of(plan: Plan) -> list[Package]:
    """The plan's packages, each after those that it includes."""
    if isinstance(plan.recipe, CompiledRecipe):
        return _compiled(plan, plan.recipe)
    done: dict[str, Package] = {}
    for name in plan.staged:
        included = [done[each] for each in plan.definitions[name].includes if each in done]
        done |= {each.folder: each for each in _vendor(plan, name, included)}
    return [*done.values()]


def main_name(plan: Plan, names: Iterable[str]) -> str:
    """The package to install. A compiled recipe's is named like it, or else is the first."""
    if isinstance(plan.recipe, VendorRecipe) and plan.main in names:
        return plan.main
    return max(names, key=lambda name: name == plan.recipe.name)


def build_string_of(recipe: Recipe) -> BuildString:
    own = recipe.outputs.build_string if isinstance(recipe, CompiledRecipe) else None
    return own or _VENDOR


def expanded(plan: Plan, name: str, entries: Iterable[Specs], glibc: str) -> tuple[str, ...]:
    version = plan.versions[name]
    major, minor, patch, *_ = *versions.numbers(version), 0, 0
    values = {
        "recipe": plan.recipe.name,
        "version": version,
        "series": versions.leading(plan.release, 2),
        "cuda": plan.cuda,
        "glibc": glibc,
        "major": major,
        "minor": minor,
        "next_major": major + 1,
        "next_minor": minor + 1,
        "next_patch": patch + 1,
        "platform": plan.target.platform,
        "arm_variant": plan.target.arm_variant,
        "label": _label(plan),
        "number": plan.rules.build_number,
        "included": next(iter(plan.definitions[name].includes), ""),
    }
    specs = [
        spec
        for each in holding(entries, plan.case)
        if on_platform(each.without, plan.target.platform) not in plan.definitions
        for spec in each.specs
    ]
    known = {key: value for key, value in values.items() if value != ""}
    try:
        return tuple(" ".join(spec.format_map(known).split()) for spec in specs)
    except KeyError as error:
        problem = f"a spec has {{{error.args[0]}}}, which has no value for {plan}"
        raise DataError(str(plan.recipe.folder / "rules.yaml"), problem) from error


def _vendor(plan: Plan, name: str, included: list[Package]) -> list[Package]:
    """The package and, if it has one, its build that steps aside. They share a digest."""
    rules, definition, glibc = plan.rules, plan.definitions[name], _glibc(plan, name)
    version, number = plan.versions[name], rules.build_number
    entries = rules.relations_of(definition)
    relations = _relations(plan, name, entries, glibc)
    aside = _relations(plan, name, rules.relations_aside(definition), "")
    known = {
        "version": version,
        "includes": {each.name: each.digest for each in included},
        **relations,
        **({ASIDE: aside} if aside else {}),
        **facts.of_vendor_package(plan, name),
    }
    if glibc and (floor := plan.variants.get("glibc_floor", "auto")) != "auto":
        glibc, relations = floor, _relations(plan, name, entries, floor)
    relations["depends"] += tuple(_pin(plan, each) for each in included)
    digest = _digest(known)
    build = _build(plan, digest, number)
    own = Package(
        name, version, build, number, plan.target.platform, digest, known, relations, glibc
    )
    if not aside:
        return [own]
    other = f"{build.rpartition('_')[0]}_{ASIDE}_{number}"
    return [own, replace(own, build=other, relations=aside, is_aside=True)]


def _relations(
    plan: Plan, name: str, entries: Mapping[str, Iterable[Specs]], glibc: str
) -> dict[str, tuple[str, ...]]:
    """The specs, filled in. An export of a package that this release lacks is left out."""
    found = {key: expanded(plan, name, each, glibc) for key, each in entries.items()}
    for key in filter(found.get, EXPORTS):
        own = {on_platform(each, plan.target.platform) for each in plan.rules.packages}
        lacking = own.difference(plan.definitions)
        found[key] = tuple(each for each in found[key] if name_in(each) not in lacking)
    return found


def _pin(plan: Plan, package: Package) -> str:
    """An exact spec for a package. If it steps aside, the spec matches both of its builds."""
    if plan.definitions[package.name].steps_aside:
        return f"{package.spec.rpartition('_')[0]}_*"
    return package.spec


def _compiled(plan: Plan, recipe: CompiledRecipe) -> list[Package]:
    numbers = build_string_of(recipe).numbers
    number = sum(added.get(plan.variants.get(key, ""), 0) for key, added in numbers.items())
    return [
        Package(
            name,
            plan.release,
            _build(plan, digest, number),
            number,
            plan.target.platform,
            digest,
            known,
        )
        for name, known in facts.of_compiled_packages(plan, recipe).items()
        for digest in [_digest(known)]
    ]


def _digest(known: Mapping[str, object]) -> str:
    return hashlib.sha256(json.dumps(known, sort_keys=True).encode()).hexdigest()[:8]


def _build(plan: Plan, digest: str, number: int) -> str:
    """The build string. The head of each meta.yaml does the same sum."""
    covers = build_string_of(plan.recipe).covers
    salt = " ".join(plan.variants.get(key, "*") for key in covers)
    return (
        f"{_label(plan)}_h{(int(digest, 16) + int.from_bytes(salt.encode())) % PRIME:08x}_{number}"
    )


def _label(plan: Plan) -> str:
    if isinstance(plan.recipe, VendorRecipe):
        words = [plan.cuda and f"cuda{plan.cuda}", plan.target.arm_variant]
    else:
        spelt, own = build_string_of(plan.recipe).words, plan.recipe.settings.variants
        chosen = {key: plan.variants.get(key, values[0]) for key, values in own.items()}
        words = [spelt.get(k, {}).get(v, v).replace("{cuda}", plan.cuda) for k, v in chosen.items()]
    return "_".join(filter(None, [plan.source, *words]))


def _glibc(plan: Plan, name: str) -> str:
    if plan.target.os != "linux":
        return ""
    measured = versions.newest(pin.glibc for pin in plan.blobs(name))
    assumed = next((each.floor for each in holding(plan.rules.glibc, plan.case)), "")
    return measured or plan.pins.glibc or assumed
