"""A package's texts, links and variables for one plan, with every folder and version filled in."""

import posixpath
from collections.abc import Iterable
from itertools import takewhile

from gpu_recipes.recipes.conditions import Rule, holding
from gpu_recipes.recipes.package_rules import MARK, TOOLKIT, Additions, Exports, Link, Text
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.util import versions
from gpu_recipes.util.errors import DataError


def additions_of(plan: Plan, package: str) -> Additions:
    """A package's texts, links and exports.

    An entry that several packages share goes to the first.
    """
    own = plan.definitions[package]
    if not own.entries:
        return Additions()
    before = takewhile(lambda name: name != package, plan.definitions)
    taken = [entry for name in before for entry in plan.definitions[name].entries]
    values = {
        **_folders(plan),
        "version": plan.versions[package],
        "series": versions.leading(plan.release, 2),
    }

    def left(entries: Iterable[Rule]) -> list[Rule]:
        return [each for each in holding(entries, plan.case) if each not in taken]

    def filled(text: str, **more: str) -> str:
        try:
            return MARK.sub(lambda found: (values | more)[found[1]], text)
        except KeyError as error:
            problem = f"{package} has @{error.args[0]}@, which has no value there for {plan}"
            raise DataError(str(plan.recipe.folder / "rules.yaml"), problem) from error

    def path(text: str) -> str:
        return filled(text).lstrip("/")

    return Additions(
        tuple(
            Text((at,), filled(each.text, back="/".join([".."] * at.count("/")) or "."))
            for each in left(own.writes)
            for at in dict.fromkeys(map(path, each.paths))
        ),
        tuple(Link(path(each.path), path(each.to)) for each in left(own.links)),
        tuple(
            Exports({name: filled(v) for name, v in each.values.items()}, filled(each.only_if))
            for each in left(own.exports)
        ),
    )


def variables_of(plan: Plan, package: str) -> dict[str, str]:
    """A variable whose place the layout lacks is not set."""
    variables = plan.definitions[package].variables
    folders = _folders(plan) if variables else {}
    return {name: folders[place] for name, place in variables.items() if place in folders}


def _folders(plan: Plan) -> dict[str, str]:
    """Each place's folder with a leading slash, ready to follow the prefix.

    The prefix itself is "".
    """
    found = {place: f"/{folders[0]}" for place, folders in plan.layout.items()}
    return {TOOLKIT: posixpath.dirname(found.get("header", "")).rstrip("/"), **found}
