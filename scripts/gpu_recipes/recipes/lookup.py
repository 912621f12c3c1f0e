"""Choosing pins from the catalog, and naming the nearest when there are none."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gpu_recipes.recipes.catalog import toolkit_key
from gpu_recipes.recipes.pins import SOURCES, PinSet
from gpu_recipes.util import versions
from gpu_recipes.util.errors import UnknownChoiceError, UsageError
from gpu_recipes.util.targets import Target

AUTO = "auto"


@dataclass(frozen=True)
class Query:
    target: Target
    version: str = versions.NEWEST
    source: str = AUTO
    cuda: str = ""
    installer: str = ""


def matching(pin_sets: Sequence[PinSet], query: Query) -> list[PinSet]:
    """The pins that fit, best first."""
    fitting = [
        pins
        for pins in pin_sets
        if pins.serves(query.target)
        and versions.matches(pins.release, query.version)
        and query.source in (AUTO, pins.source)
        and (not pins.cuda or pins.cuda == query.cuda)
        and (pins.blobs[0].name == query.installer if query.installer else not pins.alternative)
    ]
    return best_first(fitting)


def best_first(pin_sets: Iterable[PinSet]) -> list[PinSet]:
    """The newest release first, then the sources in their order."""
    return sorted(
        pin_sets,
        key=lambda pins: (versions.numbers(pins.release), -SOURCES.index(pins.source)),
        reverse=True,
    )


def best(name: str, pin_sets: Sequence[PinSet], query: Query) -> PinSet:
    if fitting := matching(pin_sets, query):
        return fitting[0]
    raise _why_not(name, pin_sets, query)


def _why_not(name: str, pin_sets: Sequence[PinSet], query: Query) -> UsageError:
    """Narrow the catalog one choice at a time, and blame the choice that empties it."""
    if not pin_sets:
        return UsageError(f"{name} has no pins yet; `gpu-recipes update {name}` writes them")
    if query.source not in (AUTO, *SOURCES):
        return UnknownChoiceError("source", query.source, [pins.source for pins in pin_sets])
    served = [pins for pins in pin_sets if pins.serves(query.target)]
    if not served:
        known = sorted({str(pins.target or "64-bit Linux") for pins in pin_sets})
        return UsageError(f"{name} is not built for {query.target}, only for: {', '.join(known)}")
    majors = sorted({pins.cuda for pins in served})
    served = [pins for pins in served if pins.cuda in ("", query.cuda)]
    if not served:
        return UsageError(
            f"{name} has no build for CUDA {query.cuda} on {query.target}; "
            f"--variant {toolkit_key('version')}= can be: {', '.join(majors)}"
        )
    of_source = [pins for pins in served if query.source in (AUTO, pins.source)]
    nearest = ", ".join(versions.nearest(query.version, (p.release for p in of_source or served)))
    of_version = [pins for pins in served if versions.matches(pins.release, query.version)]
    if not of_version:
        elsewhere = {str(p.target) for p in pin_sets if versions.matches(p.release, query.version)}
        also = f" (it exists for {', '.join(sorted(elsewhere))})" if elsewhere else ""
        return UsageError(
            f"{name} {query.version} is not in the catalog for {query.target}{also}; "
            f"the nearest are: {nearest}. `gpu-recipes list {name}` shows them all."
        )
    if query.installer:
        installers = [
            pins.blobs[0].name for pins in of_version if pins.source in ("runfile", "exe")
        ]
        return UnknownChoiceError("installer", query.installer, installers or ["(none)"])
    sources = [source for source in SOURCES if any(pins.source == source for pins in of_version)]
    also = f"; the nearest from {query.source} are: {nearest}" if of_source else ""
    version = "" if query.version == versions.NEWEST else f" {query.version}"
    return UsageError(
        f"{name}{version} has no {query.source} source for {query.target}; "
        f"it has: {', '.join(sources)}{also}"
    )
