"""Which of a recipe's packages a plan has, and at which versions."""

from collections.abc import Mapping, Sequence

from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.recipes.package_rules import PackageRules
from gpu_recipes.recipes.pins import NAMED_BY_VERSION, ONE_COMPONENT_EACH, PinSet
from gpu_recipes.util import versions
from gpu_recipes.util.targets import Target


def package_versions(
    recipe: VendorRecipe,
    definitions: Mapping[str, PackageRules],
    pins: PinSet,
    target: Target,
    supplied: bool,
) -> dict[str, str]:
    """Each package's version, or "" if it is unknown.

    One whose component is lacking is left out.
    """
    rules = recipe.rules
    named = pins.source in NAMED_BY_VERSION
    asked = [rules.versions_in(pins)] if named else []
    # The user's own blobs may have any names, and a deb may be a whole repository.
    is_whole = named and (
        not supplied
        or (
            pins.source in ONE_COMPONENT_EACH
            and all(rules.component_of(pin.name) for pin in pins.blobs)
        )
    )
    if not is_whole:
        asked += map(rules.versions_in, _same_release(recipe.pins, pins, target))
    found = {}
    for name, each in definitions.items():
        given = [known[c] for known in asked for c in each.version_from if c in known]
        is_missing = each.version_from and not given and (is_whole or each.optional)
        if is_missing or {*each.version_from} & {*pins.lacks}:
            continue
        base = next(iter(given), "") if each.version_from else pins.release
        series = versions.leading(pins.release, 2)
        found[name] = base and each.version.format(version=base, series=series)
        if not given:
            found[name] = each.versions.get(pins.release, found[name])
    return found


def _same_release(catalog: Sequence[PinSet], pins: PinSet, target: Target) -> list[PinSet]:
    """This release's pins from other sources, whose file names give the components' versions."""
    same = [
        each
        for each in catalog
        if (each.release, each.cuda) == (pins.release, pins.cuda)
        and each.source in NAMED_BY_VERSION
    ]
    return sorted(
        same,
        key=lambda each: (
            not each.serves(target),
            not (each.target and each.target.os == target.os),
            each.key,
        ),
    )
