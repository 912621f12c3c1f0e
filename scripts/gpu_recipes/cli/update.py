from argparse import Namespace
from collections.abc import Callable, Iterable

from gpu_recipes import versions
from gpu_recipes.catalog import recipes
from gpu_recipes.catalog.pins import PinSet
from gpu_recipes.catalog.recipes import Recipe
from gpu_recipes.cli.output import report
from gpu_recipes.download.client import Client
from gpu_recipes.download.settings import from_user_configuration
from gpu_recipes.errors import UnknownChoiceError, UsageError
from gpu_recipes.update import apt, merge
from gpu_recipes.update.wheels import WheelIndex

_READERS: dict[str, Callable[[Recipe, Client, str], Iterable[PinSet]]] = {
    "wheel": lambda recipe, client, version: WheelIndex(recipe, client).pin_sets(version),
    "deb": lambda recipe, client, _: apt.from_packages(recipe, client, "deb"),
    "debian": lambda recipe, client, _: apt.from_packages(recipe, client, "debian"),
}


def run(arguments: Namespace) -> int:
    chosen = [recipes.find(name) for name in arguments.recipes]
    # Everything is compared before anything is written, so a changed hash stops it all.
    news = [(r, [] if arguments.offline else merge.compare(r, _ask(r, arguments))) for r in chosen]
    listed = [
        {
            "recipe": recipe.name,
            "release": change.pins.release,
            "platform": str(change.pins.target or "any"),
            "source": change.pins.source,
            "cuda": change.pins.cuda or None,
            "change": "new" if change.new else "changed",
            "components": change.components,
        }
        for recipe, changes in news
        for change in changes
    ]
    if not arguments.check:
        for recipe, changes in news:
            merge.store(recipe, changes)
    lines = [
        "{change}: {recipe} {release}, {platform}, {source}".format(**each)
        + "".join(f"\n  {component}" for component in each["components"] or ())
        for each in listed
    ]
    report(arguments, "\n".join(lines) or "nothing new", {"changes": listed})
    return 1 if arguments.check and listed else 0


def _ask(recipe: Recipe, arguments: Namespace) -> list[PinSet]:
    known = [source for source in _READERS if source in recipe.settings.child("indexes")]
    client, found = Client(from_user_configuration()), list[PinSet]()
    for source in arguments.source or known:
        if source not in known:
            raise UnknownChoiceError(f"index of {recipe.name}", source, known)
        listed = _READERS[source](recipe, client, arguments.version)
        found += [each for each in listed if versions.matches(each.release, arguments.version)]
    if not found and arguments.version != versions.NEWEST:
        nearest = versions.nearest(arguments.version, (each.release for each in recipe.pins))
        raise UsageError(
            f"no index has {recipe.name} {arguments.version}; "
            f"the nearest that are pinned: {', '.join(nearest)}"
        )
    return found
