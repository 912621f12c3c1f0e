"""Which of a channel's packages supply each other's dependencies."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from rattler import BuildString, MatchSpec, PackageRecord, exceptions

from gpu_recipes.channel.families import Families
from gpu_recipes.channel.packages import Record
from gpu_recipes.recipes.outputs import asks_for_host_build, is_host_build, ordinary_build
from gpu_recipes.util.versions import name_in

_EXACT = re.compile(r"(\S+) ([\w.+!]+) ([\w.+]+\*?)")
"""A pin on one build, or on an ordinary build and the one that steps aside."""
_UNREADABLE = (
    exceptions.InvalidChannelError,
    exceptions.InvalidMatchSpecError,
    exceptions.InvalidPackageNameError,
    exceptions.InvalidVersionError,
    exceptions.InvalidVersionSpecError,
    exceptions.PackageNameMatcherParseError,
)


def parse(spec: str) -> MatchSpec | None:
    try:
        return MatchSpec(spec, exact_names_only=False)
    except _UNREADABLE:
        return None


def matches(spec: MatchSpec, path: Path, record: Record) -> bool:
    return _matches(spec, path, _as_package(record))


def _as_package(record: Record) -> PackageRecord | None:
    name, version, build = (record[key] for key in ("name", "version", "build"))
    try:
        hashes = {key: bytes.fromhex(record.get(key) or "") or None for key in ("md5", "sha256")}
        return PackageRecord(
            name,
            version,
            BuildString.new_unchecked(build),
            record.get("build_number", 0),
            "noarch",
            license=record.get("license"),
            md5=hashes["md5"],
            sha256=hashes["sha256"],
        )
    except (*_UNREADABLE, ValueError, TypeError, OverflowError):
        return None  # No solver would take it either.


def _matches(spec: MatchSpec, path: Path, package: PackageRecord | None) -> bool:
    # rattler's `matches` ignores a spec's subdir and file name.
    is_here = spec.subdir in (None, path.parent.name) and spec.file_name in (None, path.name)
    return package is not None and is_here and spec.matches(package)


@dataclass(frozen=True)
class Need:
    """Something that a package cannot do without, and the channel's packages that supply it."""

    spec: str
    suppliers: frozenset[Path]
    is_family: bool
    """Whether they are of the package's own family."""

    @property
    def is_exact(self) -> bool:
        return bool(_EXACT.fullmatch(self.spec))


class Needs:
    """The graph of a channel's packages. Each part is worked out when it is first asked for."""

    def __init__(self, records: Mapping[Path, Record]) -> None:
        self.records, self.families = records, Families()
        self._named = defaultdict[str, list[Path]](list)
        self._by_version = defaultdict[tuple[str, str], list[Path]](list)
        self._asked_of = defaultdict[str, set[str]](set)
        """For each name, the names that any of its builds depends on."""
        self._pinning = defaultdict[tuple[str, str], list[tuple[str, Path]]](list)
        """For a name, and a build string up to its number: the exact pins, each with its owner."""
        for path, record in records.items():
            self._named[record["name"]].append(path)
            self._by_version[record["name"], record["version"]].append(path)
            for spec in record.get("depends", ()):
                self._asked_of[record["name"]].add(name_in(spec))
                if pin := _EXACT.fullmatch(spec):
                    self._pinning[pin[1], _digest(pin[3])].append((spec, path))
        self._platforms = sorted({path.parent.name for path in records})
        self._package = cache(lambda path: _as_package(records[path]))
        self._matching, self._suiting = cache(self._find), cache(self._find_suiting)
        self.of = cache(self._find_needs)

    def _find_needs(self, path: Path) -> list[Need]:
        """A package's dependencies that the channel can meet, and the rest of its family."""
        subdir, depends, needs = path.parent.name, self._depends(path), []
        for platform in self._platforms if subdir == "noarch" else [subdir]:
            for spec in depends:
                shared = (
                    mine for mine in depends if name_in(mine) in self._asked_of[name_in(spec)]
                )
                if suppliers := self._suiting(spec, tuple(shared), platform):
                    is_family = bool(_EXACT.fullmatch(spec)) and self._same_family(
                        path, min(suppliers)
                    )
                    needs.append(Need(spec, suppliers, is_family))
        # Alone, an empty host build would hide conda-forge's package, and so be taken unasked.
        if is_host_build(self.records[path]["build"]) and (ordinary := self.paired_builds(path)):
            needs.append(Need(self.records[path]["name"], frozenset(ordinary), True))
        relatives = defaultdict[str, set[Path]](set)
        for other in (other for other in self.pinning(path) if self._same_family(path, other)):
            relatives[self.records[other]["name"]].add(other)
        return needs + [Need(name, frozenset(builds), True) for name, builds in relatives.items()]

    def pinning(self, path: Path) -> list[Path]:
        """The packages that depend on this very build."""
        record, subdir = self.records[path], path.parent.name
        pins = self._pinning.get((record["name"], _digest(record["build"])), ())
        return [
            o
            for spec, o in pins
            if o.parent == path.parent and path in self._matching(spec, subdir)
        ]

    def with_needs(self, paths: Iterable[Path], among: Set[Path]) -> list[Path]:
        """These packages, with one build for each need that only packages `among` can meet."""
        reached = dict.fromkeys(paths)
        for path in (waiting := [*reached]):
            paired = [p for p in self.paired_builds(path) if p in among and p not in reached]
            waiting += paired
            reached |= dict.fromkeys(paired)
            for need in self.of(path):
                if need.suppliers <= among and reached.keys().isdisjoint(need.suppliers):
                    waiting.append(supplier := max(need.suppliers))
                    reached[supplier] = None
        return waiting

    def paired_builds(self, path: Path) -> list[Path]:
        """For an ordinary build, the one that steps aside, and the other way round."""
        record = self.records[path]
        return [
            other
            for other in self._by_version[record["name"], record["version"]]
            if other != path and other.parent == path.parent
            if ordinary_build(self.records[other]["build"]) == ordinary_build(record["build"])
        ]

    def _same_family(self, one: Path, other: Path) -> bool:
        mine, theirs = (self.families.of(self.records[path]) for path in (one, other))
        if not (mine and theirs and mine.family):
            return False
        return (mine.recipe, mine.family) == (theirs.recipe, theirs.family)

    def _find_suiting(self, spec: str, others: tuple[str, ...], platform: str) -> frozenset[Path]:
        """The builds that match a spec, and suit a package that needs `others` too."""

        def suits(path: Path) -> bool:
            pairs = (
                (self._matching(mine, platform), self._matching(theirs, platform))
                for mine in others
                for theirs in self._depends(path)
                if name_in(mine) == name_in(theirs)
            )
            return not any(mine and theirs and mine.isdisjoint(theirs) for mine, theirs in pairs)

        return frozenset(filter(suits, self._matching(spec, platform)))

    def _depends(self, path: Path) -> list[str]:
        depends = self.records[path].get("depends", ())
        return [spec for spec in depends if name_in(spec) in self._named]

    def _find(self, text: str, platform: str) -> frozenset[Path]:
        spec, pin = parse(text), _EXACT.fullmatch(text)
        builds = (pin and self._by_version.get((pin[1], pin[2]))) or self._named[name_in(text)]
        return frozenset(
            path
            for path in builds
            if (not pin or fnmatchcase(self.records[path]["build"], pin[3]))
            and path.parent.name in (platform, "noarch")
            and (asks_for_host_build(text) or not is_host_build(self.records[path]["build"]))
            and (not spec or _matches(spec, path, self._package(path)))
        )


def _digest(build: str) -> str:
    """wheel_h01234567, for wheel_h01234567_3, wheel_h01234567_aside_3 and wheel_h01234567_*."""
    return ordinary_build(build).rpartition("_")[0]
