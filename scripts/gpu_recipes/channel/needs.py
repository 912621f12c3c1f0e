"""Which of a channel's packages supply each other's dependencies."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from rattler import BuildString, MatchSpec, PackageRecord, exceptions

from gpu_recipes.channel.packages import Record
from gpu_recipes.util.versions import name_in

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
    name, version, build = (record[key] for key in ("name", "version", "build"))
    try:
        hashes = {key: bytes.fromhex(record.get(key) or "") or None for key in ("md5", "sha256")}
        package = PackageRecord(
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
        return False  # No solver would take it either.
    # rattler's `matches` ignores a spec's subdir and file name.
    is_here = spec.subdir in (None, path.parent.name) and spec.file_name in (None, path.name)
    return is_here and spec.matches(package)


class Needs:
    def __init__(self, records: Mapping[Path, Record]) -> None:
        self.records, self._named = records, defaultdict[str, list[Path]](list)
        for path, record in records.items():
            self._named[record["name"]].append(path)
        self._platforms = {path.parent.name for path in records}
        self._matching = cache(self._find)

    def of(self, path: Path) -> Iterator[tuple[str, set[Path]]]:
        """Each of a package's dependencies that the channel can meet, with the packages that do."""
        subdir = path.parent.name
        for platform in sorted(self._platforms) if subdir == "noarch" else [subdir]:
            for spec in self._depends(path):
                matching = self._matching(spec, platform)
                suppliers = {other for other in matching if self._compatible(path, other, platform)}
                if suppliers:
                    yield spec, suppliers

    def _compatible(self, one: Path, other: Path, platform: str) -> bool:
        """Whether, for each dependency of both packages, some build in the channel suits both."""
        return all(
            self._matching(mine, platform) & self._matching(theirs, platform)
            for mine in self._depends(one)
            for theirs in self._depends(other)
            if name_in(mine) == name_in(theirs)
            and self._matching(mine, platform)
            and self._matching(theirs, platform)
        )

    def _depends(self, path: Path) -> list[str]:
        depends = self.records[path].get("depends", ())
        return [spec for spec in depends if name_in(spec) in self._named]

    def _find(self, text: str, platform: str) -> set[Path]:
        spec = parse(text)
        return {
            path
            for path in self._named[name_in(text)]
            if path.parent.name in (platform, "noarch")
            and (not spec or matches(spec, path, self.records[path]))
        }
