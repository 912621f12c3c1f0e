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
    found = [
        each
        for each in pin_sets
        if each.serves(query.target)
        and versions.matches(each.release, query.version)
        and query.source in (AUTO, each.source)
        and (not each.cuda or each.cuda == query.cuda)
        and (each.blobs[0].name == query.installer if query.installer else not each.alternative)
    ]
    return best_first(found)


def best_first(pin_sets: Iterable[PinSet]) -> list[PinSet]:
    """The newest release first, then the sources in their order."""
    return sorted(
        pin_sets,
        key=lambda each: (versions.numbers(each.release), -SOURCES.index(each.source)),
        reverse=True,
    )


def best(name: str, pin_sets: Sequence[PinSet], query: Query) -> PinSet:
    if found := matching(pin_sets, query):
        return found[0]
    raise _why_not(name, pin_sets, query)


def _why_not(name: str, pin_sets: Sequence[PinSet], query: Query) -> UsageError:
    """Narrow the catalog one choice at a time, and blame the choice that empties it."""
    if not pin_sets:
        return UsageError(f"{name} has no pins yet; `gpu-recipes update {name}` writes them")
    if query.source not in (AUTO, *SOURCES):
        return UnknownChoiceError("source", query.source, [each.source for each in pin_sets])
    served = [each for each in pin_sets if each.serves(query.target)]
    if not served:
        known = sorted({str(each.target or "64-bit Linux") for each in pin_sets})
        return UsageError(f"{name} is not built for {query.target}, only for: {', '.join(known)}")
    majors = sorted({each.cuda for each in served})
    served = [each for each in served if each.cuda in ("", query.cuda)]
    if not served:
        return UsageError(
            f"{name} has no build for CUDA {query.cuda} on {query.target}; "
            f"--variant {toolkit_key('version')}= can be: {', '.join(majors)}"
        )
    of_source = [each for each in served if query.source in (AUTO, each.source)]
    nearest = ", ".join(versions.nearest(query.version, (e.release for e in of_source or served)))
    of_version = [each for each in served if versions.matches(each.release, query.version)]
    if not of_version:
        elsewhere = {str(e.target) for e in pin_sets if versions.matches(e.release, query.version)}
        also = f" (it exists for {', '.join(sorted(elsewhere))})" if elsewhere else ""
        return UsageError(
            f"{name} {query.version} is not in the catalog for {query.target}{also}; "
            f"the nearest are: {nearest}. `gpu-recipes list {name}` shows them all."
        )
    if query.installer:
        installers = [
            each.blobs[0].name for each in of_version if each.source in ("runfile", "exe")
        ]
        return UnknownChoiceError("installer", query.installer, installers or ["(none)"])
    sources = [source for source in SOURCES if any(each.source == source for each in of_version)]
    also = f"; the nearest from {query.source} are: {nearest}" if of_source else ""
    version = "" if query.version == versions.NEWEST else f" {query.version}"
    return UsageError(
        f"{name}{version} has no {query.source} source for {query.target}; "
        f"it has: {', '.join(sources)}{also}"
    )
