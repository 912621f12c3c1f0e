"""The catalog's wheels, and the versions of them that go together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from packaging.version import Version

from gpu_recipes.channel.packages import Record
from gpu_recipes.environment.kinds.declared import Wheel
from gpu_recipes.environment.stack import Stack, cuda_of
from gpu_recipes.environment.uv import Resolution
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.recipes.pins import Pin, PinSet, project_and_version
from gpu_recipes.util import versions

_MOST_SERIES = 3
"""How many minor releases of the toolkit are tried, at most."""


@dataclass(frozen=True)
class Offer:
    """One wheel of one pinned release."""

    name: str
    version: str
    pin: Pin
    recipe: VendorRecipe
    pins: PinSet

    @property
    def series(self) -> str:
        """The toolkit's minor release, of which an environment has one. Empty for a library."""
        return versions.leading(self.pins.release, 2) if self.recipe.is_toolkit else ""

    @property
    def holders(self) -> list[str]:
        """The names under which conda packages hold its libraries."""
        rules = self.recipe.rules
        component = rules.component_of(self.pin.name)
        return [
            n for n, p in rules.packages.items() if p.covers(component) and "library" in p.kinds
        ]

    def is_of(self, wheel: Wheel) -> bool:
        return self.name == wheel.name and Version(self.version) == Version(wheel.version)


@lru_cache(maxsize=4)
def by_project(stack: Stack) -> Mapping[str, list[Offer]]:
    """Every pinned wheel, for any platform."""
    offers = defaultdict[str, list[Offer]](list)
    for recipe in dict.fromkeys(stack.recipe_of.values()):
        for pins in recipe.pins:
            for pin in pins.blobs if pins.source == "wheel" else ():
                named = project_and_version(pin.name)
                if named and named[0] not in stack.recipe_of and isinstance(recipe, VendorRecipe):
                    offers[named[0]].append(Offer(*named, pin, recipe, pins))
    return dict(offers)


def resolve_towards_ours(
    first: Resolution,
    resolve: Callable[[Mapping[str, str], Mapping[str, str]], Resolution],
    offers: Mapping[str, Sequence[Offer]],
    conda: Mapping[str, Record],
) -> tuple[Resolution, str]:
    """The resolution with the most wheels that we have, and the toolkit's series that they are of.

    Where a range allows it, pip keeps an installed wheel. So it need not be the index's newest.
    Every other project keeps its version, so that PyTorch never goes back to suit us.
    """
    ours = [wheel for wheel in first.wheels.values() if offers.get(wheel.name)]
    newest = {name: wheel.version for name, wheel in first.wheels.items()}
    projects = catalog.toolkit().settings.indexes.wheel
    meta = projects.meta if projects else ""
    fixed = {name: v for name, v in newest.items() if not offers.get(name) and name != meta}
    tried = []
    for series in _likely_series(ours, offers, cuda_of(conda)):
        best = [*_preferred(ours, offers, series, conda)]
        preferred = {offer.name: offer.version for offer in best}
        # The wheel that has no files, and only requires those of one release.
        release = versions.newest(offer.pins.release for offer in best if offer.series)
        is_same = preferred.items() <= newest.items()
        preferred |= {meta: release} if meta in newest and release else {}
        resolution = first if is_same else resolve(preferred, fixed)
        wheels = (wheel for wheel in resolution.wheels.values() if offers.get(wheel.name))
        lacking = sum(not of_series(offers[wheel.name], wheel, series) for wheel in wheels)
        tried.append((lacking, resolution, series))
        if not lacking:
            break
    return min(tried, key=lambda entry: entry[0])[1:]


def of_series(offers: Sequence[Offer], wheel: Wheel, series: str) -> list[Offer]:
    return [offer for offer in offers if offer.is_of(wheel) and offer.series in ("", series)]


def _likely_series(
    wheels: Collection[Wheel], offers: Mapping[str, Sequence[Offer]], of_conda: str
) -> list[str]:
    """The conda part's first, and then those that have the most of these very wheels."""
    matches = Counter[str]()
    for wheel in wheels:
        matches.update(dict.fromkeys({o.series for o in offers[wheel.name]} - {""}, 0))
        matches.update({offer.series for offer in offers[wheel.name] if offer.is_of(wheel)} - {""})
    ranked = sorted(matches, key=lambda s: (s == of_conda, matches[s], versions.numbers(s)))
    return ranked[::-1][:_MOST_SERIES] or [""]


def _preferred(
    wheels: Collection[Wheel],
    offers: Mapping[str, Sequence[Offer]],
    series: str,
    conda: Mapping[str, Record],
) -> Iterator[Offer]:
    """For each wheel, the version that the conda part has too, or else the nearest below uv's."""

    def rank(offer: Offer, newest: Version) -> tuple[object, ...]:
        version = Version(offer.version)
        # A conda package may have a fourth number that its wheel lacks.
        installed = (conda[name]["version"] for name in offer.holders if name in conda)
        is_condas = any(versions.matches(other, version.base_version) for other in installed)
        return is_condas, version <= newest, version, versions.numbers(offer.pins.release)

    for wheel in wheels:
        if fitting := [offer for offer in offers[wheel.name] if offer.series in ("", series)]:
            yield max(fitting, key=partial(rank, newest=Version(wheel.version)))
