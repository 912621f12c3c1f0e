"""resolved/TARGET.json: every build of a recipe with its outputs, for meta.yaml to loop over.

builds       One row for each release and source, best first
  cuda       The CUDA majors that it is for; empty for any
  outputs    By name: its version, its hash, and the number of its entry in `packages`
  variants   By the values of the recipe's own variants: the number of an entry in `selections`
selections   Which outputs are built and which are tested, each with others that its test installs,
             and which stand in for wheels if pip_python is set
packages     An output's relations and test, which many releases share
newest_cuda  By source: the major that cudatoolkit_version=newest stands for

Free text, such as a licence or a test's command, is already quoted for meta.yaml.
"""

import hashlib
import json
import posixpath
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from gpu_recipes.recipes import catalog, extras, stand_ins
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.recipes.lookup import AUTO, Query, best_first, matching
from gpu_recipes.recipes.outputs import (
    About,
    CompiledOutput,
    Output,
    PackageTest,
    Relations,
    VendorOutput,
)
from gpu_recipes.recipes.package_graph import PackageGraph
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import CompiledRelease, Release, VendorRelease
from gpu_recipes.recipes.resolve import resolve
from gpu_recipes.recipes.selectors import quoted
from gpu_recipes.util import versions
from gpu_recipes.util.targets import TARGETS, TEGRA, Target

FOLDER = "resolved"
OLD_TABLE = "builds.json"
"""Marks a recipe whose meta.yaml an earlier release wrote."""
Row = dict[str, Any]


def has_old_table(recipe: Recipe) -> bool:
    return (recipe.folder / OLD_TABLE).exists()


def name_of(target: Target) -> str:
    return target.platform + "-tegra" * (target == TEGRA)


def pinned_targets(recipe: Recipe) -> list[Target]:
    return [t for t in TARGETS if any(pins.serves(t) for pins in recipe.shipped_pins)]


def files(recipe: Recipe) -> dict[str, str]:
    """Each table's text, by its path in the recipe."""
    texts = {}
    for target in pinned_targets(recipe):
        table = Table(_cuda_majors(recipe), _newest_cuda(target) if recipe.follows_toolkit else {})
        for plan in _plans(recipe, target):
            table.add(plan)
        texts[f"{FOLDER}/{name_of(target)}.json"] = table.text()
    return texts


def of_one(plan: Plan) -> str:
    """The table that `gpu-recipes build` gives conda-build."""
    (table := Table([plan.cuda], {})).add(plan)
    return table.text()


def digest_of(plan: Plan) -> str:
    """Changes whenever the plan's row would, so that the build step can tell a stale table."""
    release = _with_stand_ins(plan)
    return _digest(release, _selections(plan, release))


def _with_stand_ins(plan: Plan) -> Release:
    """Any Python will do, since neither a stand-in's hash nor its `relations` depend on it."""
    return resolve(stand_ins.with_python(plan, "3.12"))


def _digest(release: Release, selections: dict[str, Row]) -> str:
    return _short_hash([[output.hash for output in release.outputs.values()], selections])


def _short_hash(value: object) -> str:
    return hashlib.sha256(_compact(value).encode()).hexdigest()[:12]


class Table:
    def __init__(self, majors: list[str], newest_cuda: dict[str, str]) -> None:
        self._majors, self._newest_cuda = majors, newest_cuda
        self._builds: dict[str, Row] = {}
        # Each entry's JSON, with its number.
        self._selections: dict[str, int] = {}
        self._packages: dict[str, int] = {}

    def add(self, plan: Plan) -> None:
        """Plans that differ only in a CUDA major that changes nothing share a row."""
        release = _with_stand_ins(plan)
        selections = _selections(plan, release)
        row = {
            "release": plan.release,
            "numbers": versions.numbers(plan.release),
            "source": plan.source,
            "driver": release.search.driver if isinstance(release, VendorRelease) else "",
            "label": release.first.label,
            "number": release.first.build_number,
            "licence": quoted(plan.recipe.settings.licence_of(plan.release)),
            "digest": _digest(release, selections),
            "variants": {
                values: _number_in(self._selections, selection)
                for values, selection in selections.items()
            },
            "outputs": {
                name: {
                    "version": output.version,
                    "hash": output.hash,
                    "package": _number_in(self._packages, _package(output)),
                }
                for name, output in release.outputs.items()
            },
        }
        majors = self._builds.setdefault(_compact(row), {"cuda": [], **row})["cuda"]
        majors.append(plan.cuda)
        if majors == self._majors:
            majors.clear()

    def text(self) -> str:
        """One line for each entry, so that a diff shows what changed."""
        lists = {
            "builds": map(_compact, self._builds.values()),
            "selections": self._selections,
            "packages": self._packages,
        }
        parts = (f'"{name}":[\n' + ",\n".join(lines) + "]" for name, lines in lists.items())
        return f'{{"newest_cuda":{_compact(self._newest_cuda)},\n' + ",\n".join(parts) + "}\n"


def _number_in(entries: dict[str, int], entry: Row) -> int:
    return entries.setdefault(_compact(entry), len(entries))


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _own_variants(recipe: Recipe) -> list[dict[str, str]]:
    """Each combination of the values of the recipe's own variants."""
    own = recipe.settings.variants
    return [dict(zip(own, values, strict=True)) for values in product(*own.values())]


def _plans(recipe: Recipe, target: Target) -> Iterator[Plan]:
    """Best first. A vendor recipe's own variants only select outputs, so they share a plan."""
    pinned = best_first(p for p in recipe.shipped_pins if p.serves(target) and not p.alternative)
    if isinstance(recipe, VendorRecipe):
        drivers = recipe.rules.drivers if target == TEGRA else []
        choices = [{"runpath": runpath} for runpath in ("none", *drivers)]
    else:
        choices = _own_variants(recipe)
    majors = _cuda_majors(recipe)
    for variants in choices:
        runpath = [variants.get("runpath", "")]
        # Pins without the driver come last, so that the build step can say what they lack.
        for pins in sorted(pinned, key=lambda pins: not extras.has_driver(recipe, pins, runpath)):
            for cuda in [pins.cuda] if pins.cuda else majors:
                plan = Plan(recipe, pins, target, variants, cuda)
                if not isinstance(recipe, VendorRecipe) or PackageGraph(plan).packages:
                    yield plan


def _cuda_majors(recipe: Recipe) -> list[str]:
    if not recipe.follows_toolkit:
        return [""]
    majors = {versions.leading(pins.release, 1) for pins in catalog.toolkit().shipped_pins}
    return sorted(majors, key=int)


def _newest_cuda(target: Target) -> dict[str, str]:
    newest: dict[str, str] = {}
    for pins in matching(catalog.toolkit().shipped_pins, Query(target)):
        for source in (AUTO, pins.source):
            newest.setdefault(source, versions.leading(pins.release, 1))
    return newest


def _selections(plan: Plan, release: Release) -> dict[str, Row]:
    """By the own variants' values, joined with spaces. One that cannot be built is left out."""
    if isinstance(release, CompiledRelease):
        values = (plan.variants[key] for key in plan.recipe.settings.variants)
        return {" ".join(values): _compiled_selection(release)}
    graph, selections = PackageGraph(plan), {}
    for own in _own_variants(plan.recipe):
        built = [release.outputs[name] for name in graph.chosen_with(own)]
        if not built or extras.lacking(graph, own):
            continue
        selections[" ".join(own.values())] = {
            "built": [output.name for output in built if not output.is_only_aside],
            "aside": [output.name for output in built if output.aside],
            "stand_ins": stand_ins.beside(release.outputs, [output.name for output in built]),
            "tested": _tests(built),
        }
    return selections


def _compiled_selection(release: CompiledRelease) -> Row:
    """An output with no test of its own is checked by that of one which includes it."""
    outputs, requirements = release.outputs.values(), release.first.requirements
    included = {other.name for output in outputs for other in output.includes}
    tested = (o for o in outputs if o.test.commands or o.name not in included)
    return {
        "built": release.chosen,
        "aside": [output.name for output in outputs if output.aside],
        # An output's hash leaves out its test. This way the row's digest has it.
        "tested": {output.name: _short_hash(vars(output.test)) for output in tested},
        "build": requirements.build,
        "host": requirements.host,
    }


def _tests(built: Sequence[VendorOutput]) -> dict[str, list[str]]:
    """The outputs that get a test, each with the others that it must install to check them too.

    conda-build solves and makes an environment for each test. So a metapackage's test stands for
    its parts, and the last metapackage's also for any output that is a part of none.
    """
    gathered = {part for output in built for part in output.gathers}
    tested = [o for o in built if o.gathers or o.test != PackageTest()]
    tests: dict[str, list[str]] = {output.name: [] for output in tested}
    rest = [o.name for o in built if o.holds_files and o.name not in {*gathered, *tests}]
    if metapackages := [output.name for output in built if output.gathers]:
        return tests | {metapackages[-1]: rest}
    return tests | {name: [] for name in rest}


def _package(output: Output) -> Row:
    row = {
        "includes": [included.name for included in output.includes],
        "relations": _relations(output.relations),
        "aside": output.aside and _relations(output.aside),
    }
    if isinstance(output, CompiledOutput):
        return row | _of_compiled(output, output.about) if output.about else {}
    assert isinstance(output, VendorOutput)
    return row | {
        "aside_keeps_files": output.aside_keeps_files,
        "test": _test(output.test),
        "licence_file": posixpath.basename(output.about.licence_path) * output.holds_files,
    }


def _of_compiled(output: CompiledOutput, about: About) -> Row:
    texts = {"home": about.home, "license": about.licence, "summary": about.summary}
    files = [f"source/{path}" for path in about.licence_path.split()]
    source_files = [f"source/{path}" for path in output.test.source_files]
    return {
        "links": output.links,
        "has_code": output.has_code,
        "test": _test(output.test) | {"source_files": source_files},
        "about": {key: quoted(text) for key, text in texts.items() if text},
        "licence_files": files,
    }


def _test(test: PackageTest) -> Row:
    return vars(test) | {"commands": [*map(quoted, test.commands)]}


def _relations(relations: Relations) -> Row:
    exports = {"weak": relations.run_exports, "strong": relations.strong_run_exports}
    return {
        "depends": relations.depends,
        "constrains": relations.constrains,
        "run_exports": {strength: specs for strength, specs in exports.items() if specs},
        "track_features": relations.track_features,
    }
