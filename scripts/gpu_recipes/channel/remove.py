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
            found.folder / name: found.stored.records.get(name) or found.records[name]
            for found in surveys.values()
            for name in (*found.records, *found.changed)
        }
        named = {path for spec in specs for path in _matching(spec, records, channel)}
        damaged = {found.folder / name for found in surveys.values() for name in found.changed}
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
        found = [p for p in records if text == p.name or p.parent.resolve() / p.name in places]
    elif (spec := needs.parse(text)) and not spec.channel:
        found = [path for path, record in records.items() if needs.matches(spec, path, record)]
    else:
        raise UsageError(f"{shown!r} is neither a spec, such as cudnn=9.8, nor a package's file")
    if not found:
        raise Error(f"nothing in {channel} matches {shown}, so nothing was removed")
    return found


def _plan(named: set[Path], graph: Needs, damaged: set[Path]) -> Removal:
    """What to remove and what to keep. A damaged file may go even if others need it."""
    going = named | {each for path in named for each in _components(path, graph)}
    needed = {path: [*graph.of(path)] for path in graph.records}
    kept = dict[Path, Path]()
    while True:
        unmet = [
            (path, spec, suppliers)
            for path in graph.records
            if path not in going
            for spec, suppliers in needed[path]
            if suppliers <= going and not suppliers <= damaged
        ]
        if not (rescued := {each: path for path, _, found in unmet for each in found - named}):
            break
        kept |= rescued
        going -= rescued.keys()
    if lines := sorted({f"  {p.parent.name}/{p.name} needs {spec}" for p, spec, _ in unmet}):
        remedy = "Nothing was removed. Name these too, or add another build of what they need."
        head = "that would break packages that stay:"
        raise Error("\n".join([head, *first_lines(lines, 20), remedy]))
    order = {p: sorted(e for _, found in needed[p] for e in found & going) for p in sorted(going)}
    return Removal(_dependents_first(order), dict(sorted(kept.items())))


def _dependents_first(needed: Mapping[Path, Sequence[Path]]) -> list[Path]:
    """Remove dependents first, so that the packages that a kill leaves can still be installed."""
    try:
        return [*TopologicalSorter(needed).static_order()][::-1]
    except CycleError:
        return [*needed]


def _components(path: Path, graph: Needs) -> Iterator[Path]:
    """The packages whose files a metapackage lists, and the empty one that ties them together."""
    suppliers = {each for _, found in graph.of(path) for each in found}
    if not (own := _config(path, graph.records[path]) if suppliers else None):
        return
    parts = {file.package for file in own.files}
    components = {each for each in suppliers if graph.records[each]["name"] in parts}
    yield from components
    below = {each for part in components for _, found in graph.of(part) for each in found}
    for each in (each for each in below - components if not graph.records[each].get("depends")):
        other = _config(each, graph.records[each])
        if other and other.recipe == own.recipe and not any(file.blob for file in other.files):
            yield each


def _config(package: Path, record: Record) -> Config | None:
    """None for a package that is not ours, or is damaged."""
    paths = {f"{folder}/{record['name']}_config.yaml" for folder in config_yaml.FOLDERS.values()}
    try:
        for member in conda_reader.members(package, ("pkg",)):
            if member.path in paths and member.size <= documents.MAX_BYTES:
                return config_yaml.parse(b"".join(member.chunks), str(package))
    except (FormatError, DataError):
        pass
    return None
