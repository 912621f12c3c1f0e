"""All that decides a package's content, and nothing else. A digest of it is in the file's name."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from gpu_recipes.recipes import meta_sections
from gpu_recipes.recipes.additions import additions_of, variables_of
from gpu_recipes.recipes.catalog import CompiledRecipe
from gpu_recipes.recipes.conditions import Conditional, holding
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.rules import ComponentRules
from gpu_recipes.recipes.runpaths import COMPAT
from gpu_recipes.util import listing, versions

REVISION = 5
"""Raise this when a change to the library alters what the same blobs and rules give."""

GENERATED_HEAD = re.compile(r"\A\{# Written by `gpu-recipes update.*?\{% endmacro %\}\n+", re.S)
# Data that is read for its meaning, tests, and what editors and Python leave behind.
_NOT_BUILT_FROM = re.compile(
    r"(builds\.json|(settings|rules|outputs)\.yaml|pins/.*|test_.*|README.*)"
    r"|(.*/)?(\..*|__pycache__/.*|.*(~|\.orig|\.rej|\.bak))"
)


def of_vendor_package(plan: Plan, name: str) -> dict[str, object]:
    rules, settings, included = plan.rules, plan.recipe.settings, plan.with_included([name])
    definition, blobs = plan.definitions[name], plan.blobs(name)
    libraries = [each for each in plan.libraries if each.package == name]
    components = ("", *rules.components)
    takes = {kind: each for kind, each in plan.takes(name).items() if kind != "library"}
    files = [
        rule
        for component, entry in rules.components.items()
        if entry.files
        for rule in holding(entry.files, plan.case)
        if component in takes.get(rule.kind, ())
    ]
    places = {*takes, *(each.place for each in libraries), *(each.place for each in files)}
    described = [e for e in plan.libraries if e.component in takes.get("pkgconfig", ())]
    places |= {"header", *(f"{each.place}_header" for each in described)} if described else set()
    places |= {"static"} if "import" in takes else set()
    places |= {COMPAT} if plan.compat else set()
    return {
        **_origin(plan, name),
        "target": [plan.target.platform, plan.target.arm_variant, plan.cuda],
        "about": [
            settings.licence_of(plan.release),
            settings.summary,
            str(settings.home),
            rules.licence_name,
        ],
        "libraries": [vars(each) for each in libraries],
        # Said so that a new component changes nothing for a package that takes from all.
        "takes": {
            kind: {"all but": [c for c in components if c not in each]} if "" in each else each
            for kind, each in takes.items()
        },
        "owns": _owned(plan) if takes else {},
        "paths": {
            other: each.paths
            for other, each in plan.definitions.items()
            if each.paths and not {other, *each.includes}.isdisjoint(included)
        },
        "gathers": plan.gathered(name),
        "variables": variables_of(plan, name),
        **{key: _decided(plan, each) for key, each in vars(additions_of(plan, name)).items()},
        "expects": _decided(plan, definition.expects),
        "files": _decided(plan, files),
        "pkgconfig": [[each.name, each.kind, plan.layout.get(each.place)] for each in described],
        "other_headers": rules.other_headers_of(plan.case) if described else (),
        "layout": {place: each for place, each in plan.layout.items() if place in places},
        "lacks": sorted(
            {e.component for e in plan.libraries if e.package in included} & {*plan.pins.lacks}
        ),
        "ignore": _ignoring(plan, blobs) if takes else [],
        "required_header": rules.required_header if "header" in takes else "",
        "choice": {
            **{key: getattr(rules, key) for key in ("vendor_folders", "skip", "containers")},
            **{key: getattr(rules, key) for key in ("licences", "static_libraries", "dll_number")},
            "marker": [rules.release_marker.library, _decided(plan, rules.release_marker.digits)],
            "prefer": plan.prefer,
        },
        "accounts_for": _accounts(plan, name, blobs),
        **({"recipe_files": _files(plan)} if plan.recipe.names_itself else {}),
    }


def _accounts(plan: Plan, name: str, read: Sequence[Pin]) -> dict[str, object]:
    """The rules that decide what its config yaml lists as ignored or left out."""
    blobs = [pin for pin in read if plan.readers(pin.name)[0] == name]
    components = _components(plan, blobs)
    libraries = [each for each in plan.libraries if each.component in components]
    files = [rule for each in components.values() for rule in holding(each.files, plan.case)]
    places = {"header", "static", "stub", *(e.place for e in libraries), *(e.place for e in files)}
    return {
        "libraries": [each.name for each in libraries],
        "files": _decided(plan, files),
        "ignore": _ignoring(plan, blobs),
        "containers": [each.blobs for each in components.values() if plan.has_mixed_blobs],
        "places": sorted(places.intersection(plan.layout)),
        "kinds": sorted({kind for each in plan.definitions.values() for kind in each.kinds}),
    }


def _owned(plan: Plan) -> dict[str, list[str]]:
    """The `owns` patterns. They matter only if the components' headers go to several packages."""
    every = plan.rules.components
    if len({plan.owner(component, "header") for component in every}) == 1:
        return {}
    return plan.owned


def _components(plan: Plan, blobs: Sequence[Pin]) -> dict[str, ComponentRules]:
    """The components whose rules apply to these blobs."""
    named, every = {plan.rules.component_of(pin.name) for pin in blobs}, plan.rules.components
    return {
        name: every[name] for name in every if name in named or (blobs and plan.has_mixed_blobs)
    }


def _ignoring(plan: Plan, blobs: Sequence[Pin]) -> list[dict[str, Any]]:
    own = [rule for each in _components(plan, blobs).values() for rule in each.ignore]
    return _decided(plan, [*own, *plan.rules.ignore])


def _decided(plan: Plan, rules: Iterable[Conditional]) -> list[dict[str, Any]]:
    """The rules that hold, less their conditions, which may change for other releases."""
    return [
        {key: value for key, value in vars(rule).items() if key != "when"}
        for rule in holding(rules, plan.case)
    ]


def of_compiled_packages(plan: Plan, recipe: CompiledRecipe) -> dict[str, dict[str, object]]:
    """Each output's facts. They hold the shared part of meta.yaml and the output's own block."""
    outputs, files = recipe.outputs, _files(plan)
    del files["meta.yaml"]
    meta = meta_sections.split(GENERATED_HEAD.sub("", recipe.meta))
    own_files = outputs.build_string.own_files if outputs.build_string else {}
    found: dict[str, dict[str, object]] = {}
    for name in [*meta.outputs] or [*outputs.packages]:
        others = {file for owner, own in own_files.items() if owner != name for file in own}
        own = meta.outputs.get(name, meta.shared)
        pinned = re.findall(r"""build_string\(\s*["']([^"']+)""", "\n".join(own))
        found[name] = {
            **_origin(plan, name),
            "meta": [meta.shared, own],
            "pins": [each for other, each in found.items() if other in pinned],
            "files": {file: digest for file, digest in files.items() if file not in others},
            "split": [outputs.drop, [*outputs.packages.items()]],
            "features": {key: asdict(each) for key, each in outputs.features.items()},
        }
    return found


def _origin(plan: Plan, name: str) -> dict[str, object]:
    release = plan.release if isinstance(plan.recipe, CompiledRecipe) else plan.release_of(name)
    return {
        "revision": REVISION,
        "package": [plan.recipe.name, name, release, plan.source],
        "blobs": [
            [p.name, p.sha256 or p.md5, str(p.url), plan.voucher(p)] for p in plan.blobs(name)
        ],
        "unapplied": [vars(each) for each in plan.unapplied],
    }


def _files(plan: Plan) -> dict[str, str]:
    """The hashes of the recipe's files.

    A folder such as patches/1.13 counts only for that release.
    """
    found = {}
    for path in filter(
        Path.is_file, listing.files_below(plan.recipe.folder, True, listing.visible)
    ):
        relative = path.relative_to(plan.recipe.folder)
        named = filter(versions.PATTERN.fullmatch, relative.parts[:-1])
        if not _NOT_BUILT_FROM.fullmatch(relative.as_posix()) and all(
            versions.matches(plan.release, each) for each in named
        ):
            # git may check a file out with either line ending.
            content = path.read_bytes().replace(b"\r\n", b"\n")
            found[relative.as_posix()] = hashlib.sha256(content).hexdigest()
    return found
