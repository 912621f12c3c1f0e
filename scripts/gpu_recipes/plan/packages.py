"""A plan's packages, known before anything is downloaded."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from gpu_recipes import versions
from gpu_recipes.catalog.conditions import holding
from gpu_recipes.catalog.definitions import Specs
from gpu_recipes.catalog.outputs import BuildString
from gpu_recipes.catalog.pins import name_and_version
from gpu_recipes.catalog.recipes import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.errors import DataError, UsageError
from gpu_recipes.plan import facts
from gpu_recipes.plan.model import Plan

PRIME = 4294967291
"""The largest below 2^32. Jinja cannot hash, so variants enter a build string by arithmetic."""
_VENDOR = BuildString(("runpath", "glibc_floor"))


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    build: str
    number: int
    subdir: str
    digest: str
    """Of its facts. The build string adds the variants that builds.json cannot list."""
    facts: Mapping[str, object]
    """All that decides its content."""
    relations: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By the fields of `Relations`. A compiled package's are in its meta.yaml."""
    glibc: str = ""

    @property
    def file_name(self) -> str:
        return f"{self.name}-{self.version}-{self.build}.conda"

    @property
    def spec(self) -> str:
        return f"{self.name} {self.version} {self.build}"


def packages_of(plan: Plan) -> list[Package]:
    """Each after those that it includes."""
    if isinstance(plan.recipe, CompiledRecipe):
        return _compiled(plan, plan.recipe)
    done: dict[str, Package] = {}
    for name in plan.staged:
        included = [done[each] for each in plan.definitions[name].includes if each in done]
        done[name] = _vendor(plan, name, included)
    return [*done.values()]


def main_name(recipe: Recipe, names: Iterable[str]) -> str:
    """The package named like the recipe, or else the first."""
    return max(names, key=lambda name: name == recipe.name)


def build_string_of(recipe: Recipe) -> BuildString:
    own = recipe.outputs.build_string if isinstance(recipe, CompiledRecipe) else None
    return own or _VENDOR


def expanded(plan: Plan, entries: Iterable[Specs], version: str, glibc: str) -> tuple[str, ...]:
    major, minor, *_ = *versions.numbers(version), 0
    values = {
        "recipe": plan.recipe.name,
        "version": version,
        "cuda": plan.cuda,
        "glibc": glibc,
        "major": major,
        "minor": minor,
        "next_major": major + 1,
        "next_minor": minor + 1,
        "platform": plan.target.platform,
        "arm_variant": plan.target.arm_variant,
        "label": _label(plan),
    }
    specs = [spec for each in holding(entries, plan.case) for spec in each.specs]
    known = {key: value for key, value in values.items() if value != ""}
    try:
        return tuple(" ".join(spec.format_map(known).split()) for spec in specs)
    except KeyError as error:
        problem = f"a spec has {{{error.args[0]}}}, which has no value for {plan}"
        raise DataError(str(plan.recipe.folder / "rules.yaml"), problem) from error


def _vendor(plan: Plan, name: str, included: list[Package]) -> Package:
    rules, definition = plan.rules, plan.definitions[name]
    version, glibc = _version(plan, definition.version_from), _glibc(plan, name)
    entries = rules.relations_of(name)
    known = {
        "version": version,
        "includes": {each.name: each.digest for each in included},
        **{key: expanded(plan, each, version, glibc) for key, each in entries.items()},
        **facts.of_vendor_package(plan, name),
    }
    if glibc and (floor := plan.variants.get("glibc_floor", "auto")) != "auto":
        glibc = floor
    relations = {key: expanded(plan, each, version, glibc) for key, each in entries.items()}
    relations["depends"] += tuple(each.spec for each in included)
    digest, number = _digest(known), rules.build_number
    build = _build(plan, digest, number)
    return Package(
        name, version, build, number, plan.target.platform, digest, known, relations, glibc
    )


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
    """As the head of a meta.yaml computes it."""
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


def _version(plan: Plan, component: str) -> str:
    """An installer's components have the versions that the same release has in another form."""
    if not component:
        return plan.release
    same = (s for s in plan.recipe.pins if (s.release, s.cuda) == (plan.release, plan.pins.cuda))
    for pins in (plan.pins, *(each for each in same if each.serves(plan.target))):
        for pin in pins.blobs:
            number = versions.PATTERN.match(name_and_version(pin.name, "")[1])
            if number and plan.rules.component_of(pin.name) == component:
                return number[0]
    raise UsageError(f"no pinned blob gives the version of {component} in {plan}")


def _glibc(plan: Plan, name: str) -> str:
    if plan.target.os != "linux":
        return ""
    measured = max((pin.glibc for pin in plan.blobs(name)), key=versions.numbers, default="")
    assumed = next((each.floor for each in holding(plan.rules.glibc, plan.case)), "")
    return measured or plan.pins.glibc or assumed
