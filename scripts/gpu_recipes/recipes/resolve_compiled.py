"""Resolving a compiled recipe's outputs.yaml, with its scripts, into outputs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from gpu_recipes.recipes.build_config import COMMON
from gpu_recipes.recipes.catalog import CompiledRecipe
from gpu_recipes.recipes.compiled_rules import CompiledPackage, Specs, applying
from gpu_recipes.recipes.outputs import (
    HOST,
    About,
    BuildRequirements,
    CompiledOutput,
    CompiledTest,
    Relations,
)
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import CompiledRelease
from gpu_recipes.recipes.resolve_vendor import filled, placeholders
from gpu_recipes.util import versions
from gpu_recipes.util.errors import DataError


def resolve_compiled(plan: Plan) -> CompiledRelease:
    recipe = plan.recipe
    assert isinstance(recipe, CompiledRecipe)
    rules, outputs = recipe.rules, dict[str, CompiledOutput]()
    includes = {name: package.includes for name, package in rules.packages.items()}
    lines = dict[str, tuple[str, ...]]()
    if recipe.own_meta:
        includes, lines = _from_own_meta(recipe)
    elif "build.sh" not in recipe.file_hashes:
        raise DataError(str(recipe.folder), "a compiled recipe needs a build.sh")
    elif not rules.licences:
        raise DataError(
            str(recipe.folder / "outputs.yaml"), "licences must name the source's texts"
        )
    for name in _in_order(includes, recipe):
        included = tuple(outputs[other] for other in includes[name])
        output = replace(_output(plan, recipe, name), includes=included, meta=lines.get(name, ()))
        outputs[name] = output if recipe.own_meta else _described(output, plan, recipe)
    promised: dict[str, tuple[str, ...]] = {}
    for promise in applying(rules.promises, plan.release, plan.variants):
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


def _output(plan: Plan, recipe: CompiledRecipe, name: str) -> CompiledOutput:
    rules, naming, variants = recipe.rules, recipe.rules.build_string, plan.variants
    chosen = {key: variants.get(key, values[0]) for key, values in recipe.settings.variants.items()}
    words = (naming.words.get(key, {}).get(value, value) for key, value in chosen.items())
    added = (numbers.get(chosen.get(key, ""), 0) for key, numbers in naming.numbers.items())
    of_others = {f for owner, listed in naming.own_files.items() if owner != name for f in listed}
    return CompiledOutput(
        recipe=recipe.name,
        name=name,
        version=plan.release,
        release=plan.release,
        source=plan.source,
        target=plan.target,
        label="_".join(filter(None, [plan.source, *words])).replace("{cuda}", plan.cuda),
        build_number=naming.number + sum(added),
        variants={key: (COMMON | {**variants}).get(key, "*") for key in recipe.covers},
        blobs=tuple(map(plan.download, plan.pins.blobs)),
        unapplied=plan.unapplied,
        includes=(),
        files={
            file: sha256
            for file, sha256 in recipe.file_hashes.items()
            if file not in of_others and _is_for(plan.release, file)
        },
        drop=rules.drop,
        split={name: package.files for name, package in rules.packages.items()},
        features=rules.features,
    )


def _described(output: CompiledOutput, plan: Plan, recipe: CompiledRecipe) -> CompiledOutput:
    """The output, with all that a generated meta.yaml says of it."""
    rules, settings, package = recipe.rules, recipe.settings, recipe.rules.packages[output.name]
    values = placeholders(replace(plan.case, cuda=plan.cuda), plan.release, "")
    values |= {"recipe": recipe.name, "label": output.label, "number": str(output.build_number)}

    def specs(entries: Iterable[Specs]) -> tuple[str, ...]:
        held = (spec for e in applying(entries, plan.release, plan.variants) for spec in e.specs)
        return tuple(dict.fromkeys(filled(held, values, plan, "outputs.yaml")))

    # A site's own library may have no run export, and is needed all the same.
    ours = (spec for spec in specs(package.links) if spec in settings.needs)
    relations = Relations(
        depends=(*ours, *specs(package.depends)),
        constrains=specs(package.constrains),
        run_exports=specs(package.run_exports),
        track_features=specs(package.track_features),
    )
    every_link = (entry for other in rules.packages.values() for entry in other.links)
    commands = applying(package.test.commands, plan.release, plan.variants)
    return replace(
        output,
        relations=relations,
        aside=_of_host_build(package, relations, output.name),
        links=specs(package.links),
        has_code=package.has_code and bool(package.files),
        requirements=BuildRequirements(
            compilers=rules.requirements.compilers,
            build=specs(rules.requirements.build),
            host=specs([*every_link, *rules.requirements.host]),
        ),
        about=About(
            settings.licence_of(plan.release),
            " ".join(rules.licences),
            settings.summary,
            str(settings.home),
        ),
        test=CompiledTest(
            requires=specs(package.test.requires),
            files=package.test.files,
            commands=tuple(command.run for command in commands),
            compiles=package.test.compiles,
            source_files=package.test.source_files,
        ),
    )


def _of_host_build(package: CompiledPackage, ordinary: Relations, name: str) -> Relations | None:
    """It has the ordinary build's dependencies, so that no solver can use it to get round one.

    rattler does not count features, so it could take this build if the ordinary one had any.
    """
    if not package.host_build or ordinary.track_features:
        return None
    return replace(ordinary, run_exports=(), track_features=(f"{name.replace('-', '_')}_{HOST}",))


def _from_own_meta(
    recipe: CompiledRecipe,
) -> tuple[dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]:
    """By package: the others that it pins, and the lines of meta.yaml that decide it."""
    # Imported here, since only such a recipe's build environment has Jinja.
    from gpu_recipes.recipes import meta_sections

    meta = meta_sections.split(recipe.own_meta, str(recipe.folder / "meta.yaml"))
    names = recipe.package_names
    pinned = {name: (*filter(names.__contains__, meta.pins.get(name, ())),) for name in names}
    return pinned, {name: (*meta.shared, *meta.outputs.get(name, ())) for name in names}


def _in_order(includes: Mapping[str, Sequence[str]], recipe: CompiledRecipe) -> list[str]:
    main_first = sorted(includes, key=lambda name: name != recipe.name)
    try:
        return [*TopologicalSorter({name: includes[name] for name in main_first}).static_order()]
    except CycleError as error:
        problem = f"these outputs pin each other's builds: {', '.join(error.args[1][1:])}"
        file = "meta.yaml" if recipe.own_meta else "outputs.yaml"
        raise DataError(str(recipe.folder / file), problem) from error


def _is_for(release: str, file: str) -> bool:
    """A folder such as patches/1.13 counts only for that release."""
    named = filter(versions.PATTERN.fullmatch, file.split("/")[:-1])
    return all(versions.matches(release, version) for version in named)
