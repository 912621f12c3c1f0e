"""Taking packages out of a channel, without breaking those that stay."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import needs
from gpu_recipes.channel.needs import Needs
from gpu_recipes.channel.packages import Record
from gpu_recipes.formats import conda_reader, config_yaml
from gpu_recipes.formats.config_yaml import Config
from gpu_recipes.formats.member import FormatError
from gpu_recipes.util import documents, urls
from gpu_recipes.util.errors import DataError, Error, UsageError, first_lines


@dataclass(frozen=True)
class Removal:
    removed: Sequence[Path]
    kept: Mapping[Path, Path]
    """The components that stay, each with one package that needs it."""


def remove(specs: Sequence[str], channel: Path, dry_run: bool) -> Removal:
    subdirs = channels.every_subdir(channel)
    if not any((channel / subdir).is_dir() for subdir in subdirs):
        raise UsageError(f"{channel} is not a channel; `gpu-recipes build` makes one")
    with channels.surveyed(channel, subdirs, lock=not dry_run) as surveys:
        # A file that was overwritten is known by the record that it was published with.
        records = {
            survey.folder / name: survey.stored.records.get(name) or survey.records[name]
            for survey in surveys.values()
            for name in (*survey.records, *survey.changed)
        }
        named = {path for spec in specs for path in _matching(spec, records, channel)}
        damaged = {survey.folder / name for survey in surveys.values() for name in survey.changed}
        removal = _plan(named, Needs(records), damaged)
        channels.require_unchanged(surveys, but=removal.removed)
        if dry_run:
            return removal
        channels.report(surveys)
        for path in removal.removed:
            surveys[path.parent.name].records.pop(path.name, None)
        # The index first, so that it never lists a file that has gone.
        channels.commit(surveys)
        for path in removal.removed:
            path.unlink()
    return removal


def _matching(text: str, records: Mapping[Path, Record], channel: Path) -> list[Path]:
    shown = urls.clean(text)
    if "::" in text or "://" in text:
        raise UsageError(f"{shown} names a channel; give that as --channel, and the spec alone")
    if text.endswith(conda_reader.SUFFIXES):
        given = Path(text)
        places = {(channel / given).resolve(), given.parent.resolve() / given.name}
        matching = [
            path
            for path in records
            if text == path.name or path.parent.resolve() / path.name in places
        ]
    elif (spec := needs.parse(text)) and not spec.channel:
        matching = [path for path, record in records.items() if needs.matches(spec, path, record)]
    else:
        raise UsageError(f"{shown!r} is neither a spec, such as cudnn=9.8, nor a package's file")
    if not matching:
        raise Error(f"nothing in {channel} matches {shown}, so nothing was removed")
    return matching


def _plan(named: set[Path], graph: Needs, damaged: set[Path]) -> Removal:
    """Remove the named packages, and those of their components that no remaining package needs.

    It is an error if a remaining package needs a named one, unless that one is damaged.
    """
    removed = named | {part for path in named for part in _components(path, graph)}
    needed = {path: [*graph.of(path)] for path in graph.records}
    kept = dict[Path, Path]()
    while True:
        unmet = [
            (path, spec, suppliers)
            for path in graph.records
            if path not in removed
            for spec, suppliers in needed[path]
            if suppliers <= removed and not suppliers <= damaged
        ]
        still_needed = {other: path for path, _, suppliers in unmet for other in suppliers - named}
        if not still_needed:
            break
        kept |= still_needed
        removed -= still_needed.keys()
    if unmet:
        lines = sorted(
            {f"  {path.parent.name}/{path.name} needs {spec}" for path, spec, _ in unmet}
        )
        remedy = "Nothing was removed. Name these too, or add another build of what they need."
        head = "that would break packages that stay:"
        raise Error("\n".join([head, *first_lines(lines, 20), remedy]))
    order = {
        path: sorted(other for _, suppliers in needed[path] for other in suppliers & removed)
        for path in sorted(removed)
    }
    return Removal(_dependents_first(order), dict(sorted(kept.items())))


def _dependents_first(needed: Mapping[Path, Sequence[Path]]) -> list[Path]:
    """The order to delete in, so that the packages left by a killed run can still be installed."""
    try:
        return [*TopologicalSorter(needed).static_order()][::-1]
    except CycleError:
        return [*needed]


def _components(path: Path, graph: Needs) -> Iterator[Path]:
    """The packages that hold a metapackage's files, and the empty one that they all depend on."""
    suppliers = _suppliers(path, graph)
    if not (metapackage := _config(path, graph.records[path]) if suppliers else None):
        return
    names = {file.package for file in metapackage.files}
    components = {other for other in suppliers if graph.records[other]["name"] in names}
    yield from components
    below = {other for component in components for other in _suppliers(component, graph)}
    for other in below - components:
        record = graph.records[other]
        config = None if record.get("depends") else _config(other, record)
        if not config or config.recipe != metapackage.recipe:
            continue
        if not any(file.blob for file in config.files):
            yield other


def _suppliers(path: Path, graph: Needs) -> set[Path]:
    return {other for _, suppliers in graph.of(path) for other in suppliers}


def _config(package: Path, record: Record) -> Config | None:
    """The package's config yaml. None for a package that is not ours, or is damaged."""
    paths = {f"{folder}/{record['name']}_config.yaml" for folder in config_yaml.FOLDERS.values()}
    try:
        for member in conda_reader.members(package, ("pkg",)):
            if member.path in paths and member.size <= documents.MAX_BYTES:
                return config_yaml.parse(b"".join(member.chunks), str(package))
    except (FormatError, DataError):
        pass
    return None
