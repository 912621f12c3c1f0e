"""`update`: new pins from the vendors' indexes."""

import logging
from argparse import Namespace

from gpu_recipes.cli.output import report
from gpu_recipes.maintain import update, upgrade
from gpu_recipes.maintain.update import IndexResults, ask_indexes, sources_of
from gpu_recipes.net.client import Client
from gpu_recipes.net.pip_settings import from_user_configuration
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.util import locations
from gpu_recipes.util.errors import UsageError

log = logging.getLogger(__name__)


def run_update(arguments: Namespace) -> int:
    if arguments.upgrade and arguments.check:
        raise UsageError("--check writes nothing, so it does not go with --upgrade")
    if (pins_folder := locations.user_pins()) and not (arguments.check or pins_folder.exists()):
        log.info("making %s, which GPU_RECIPES_PINS names", pins_folder)
        pins_folder.mkdir(parents=True)
    upgraded = _upgrade(arguments.recipes) if arguments.upgrade else []
    chosen = [catalog.find(name) for name in arguments.recipes]
    for recipe in chosen:
        update.require_current(recipe)
    client, sources = Client(from_user_configuration()), arguments.source or ()
    asked = [] if arguments.offline else _with_indexes(chosen)
    results = {
        r: ask_indexes(r, client, sources, arguments.version)
        if r in asked
        else IndexResults([], {})
        for r in chosen
    }
    # Everything is compared before anything is written, so a changed hash stops it all.
    compared = [(recipe, update.compare(recipe, results[recipe].pin_sets)) for recipe in results]
    unreachable = [
        {"recipe": recipe.name, "source": source, "reason": reason}
        for recipe, result in results.items()
        for source, reason in result.unreachable.items()
    ]
    changed = [
        {
            "recipe": recipe.name,
            "release": change.pins.release,
            "platform": str(change.pins.target or "any"),
            "source": change.pins.source,
            "cuda": change.pins.cuda or None,
            "change": "new" if change.new else "changed",
            "components": change.components,
        }
        for recipe, changes in compared
        for change in changes
    ]
    if not arguments.check:
        for recipe, changes in compared:
            update.store(recipe, changes)
    lines = [
        "{change}: {recipe} {release}, {platform}, {source}".format(**change)
        + (f", for CUDA {change['cuda']}" if change["cuda"] else "")
        + "".join(f"\n  {component}" for component in change["components"] or ())
        for change in changed
    ]
    lines = lines or ["nothing new"]
    lines[:0] = (
        "upgraded: {recipe}; its earlier files are in {copy}".format(**item) for item in upgraded
    )
    lines += ["not checked: {recipe}, {source}: {reason}".format(**item) for item in unreachable]
    report(
        arguments,
        "\n".join(lines),
        {"upgraded": upgraded, "changes": changed, "unreachable": unreachable},
    )
    return 1 if arguments.check and (changed or unreachable) else 0


def _upgrade(names: list[str]) -> list[dict[str, object]]:
    """Rewrite the recipes of an older format. None is rewritten unless all can be."""
    prepared = [upgrade.prepare(catalog.find(name)) for name in dict.fromkeys(names)]
    return [
        {"recipe": rewrite.recipe.name, "files": [*rewrite.files], "copy": upgrade.apply(rewrite)}
        for rewrite in prepared
        if rewrite.files
    ]


def _with_indexes(chosen: list[Recipe]) -> list[Recipe]:
    """The recipes that have an index, so that one pinned by hand does not stop the others."""
    indexed = [*filter(sources_of, chosen)] or chosen
    for recipe in (r for r in chosen if r not in indexed):
        log.info("passed over: %s, whose settings.yaml has no indexes", recipe.name)
    return indexed
