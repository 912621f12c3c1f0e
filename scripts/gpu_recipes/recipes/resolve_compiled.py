"""Resolving a compiled recipe's outputs.yaml, with its meta.yaml and scripts, into outputs."""

from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from gpu_recipes.recipes import meta_sections
from gpu_recipes.recipes.build_config import COMMON
from gpu_recipes.recipes.catalog import CompiledRecipe
from gpu_recipes.recipes.outputs import CompiledOutput
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import CompiledRelease
from gpu_recipes.util import versions
from gpu_recipes.util.errors import DataError


def resolve_compiled(plan: Plan) -> CompiledRelease:
    recipe, variants = plan.recipe, plan.variants
    assert isinstance(recipe, CompiledRecipe)
    rules, naming = recipe.rules, recipe.rules.build_string
    files = {f: sha256 for f, sha256 in recipe.file_hashes.items() if _is_for(plan.release, f)}
    meta = meta_sections.split(recipe.meta, str(recipe.folder / "meta.yaml"))
    chosen = {key: variants.get(key, values[0]) for key, values in recipe.settings.variants.items()}
    words = (naming.words.get(key, {}).get(value, value) for key, value in chosen.items())
    label = "_".join(filter(None, [plan.source, *words])).replace("{cuda}", plan.cuda)
    added = (numbers.get(chosen.get(key, ""), 0) for key, numbers in naming.numbers.items())
    build_number = naming.number + sum(added)
    pinned = {
        name: [other for other in meta.pins.get(name, ()) if other in rules.packages]
        for name in sorted(rules.packages, key=lambda name: name != recipe.name)
    }
    outputs: dict[str, CompiledOutput] = {}
    for name in _in_order(pinned, recipe.folder):
        others = {f for owner, listed in naming.own_files.items() if owner != name for f in listed}
        outputs[name] = CompiledOutput(
            recipe=recipe.name,
            name=name,
            version=plan.release,
            release=plan.release,
            source=plan.source,
            target=plan.target,
            label=label,
            build_number=build_number,
            variants={key: (COMMON | {**variants}).get(key, "*") for key in recipe.covers},
            blobs=tuple(map(plan.download, plan.pins.blobs)),
            unapplied=plan.unapplied,
            includes=tuple(outputs[other] for other in pinned[name]),
            meta=(*meta.shared, *meta.outputs.get(name, ())),
            files={file: sha256 for file, sha256 in files.items() if file not in others},
            drop=rules.drop,
            split=rules.packages,
            features=rules.features,
        )
    promised: dict[str, tuple[str, ...]] = {}
    for promise in (p for p in rules.promises if p.applies(plan.release, variants)):
        for kind, names in promise.features.items():
            promised[kind] = (*promised.get(kind, ()), *names)
    return CompiledRelease(
        outputs=outputs,
        chosen=tuple(outputs),
        title=str(plan),
        version=plan.release,
        pins=plan.pins.blobs,
        preferred=(recipe.main_name,),
        version_marker=rules.release_marker,
        promised=promised,
        modules=rules.modules,
        loaded_by=rules.loaded_by,
    )


def _in_order(pinned: dict[str, list[str]], folder: Path) -> list[str]:
    try:
        return [*TopologicalSorter(pinned).static_order()]
    except CycleError as error:
        problem = f"these outputs pin each other's builds: {', '.join(error.args[1][1:])}"
        raise DataError(str(folder / "meta.yaml"), problem) from error


def _is_for(release: str, file: str) -> bool:
    """A folder such as patches/1.13 counts only for that release."""
    named = filter(versions.PATTERN.fullmatch, file.split("/")[:-1])
    return all(versions.matches(release, version) for version in named)
