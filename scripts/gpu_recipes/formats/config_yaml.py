"""NAME_config.yaml: a package's record of its files and their sources.

It holds no credentials and no build paths.
"""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any

from gpu_recipes.util import documents, listing, schema, versions
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.schema import Like, Md5, PackageName, Sha256, Version
from gpu_recipes.util.targets import Target

FORMAT = 1
FOLDERS = {"linux": "lib", "win": "Library/bin"}
SAFE_PATH = re.compile(r"(?!\.\.?(/|$))[^\x00-\x1f/\\:]+(/(?!\.\.?(/|$))[^\x00-\x1f/\\:]+)*")
"""A relative path that stays below its root on every operating system."""
_REQUIRED = ("cuda_libraries", "cuda_static_libraries", "libdevice_versions", "files", "absent")
"""The keys that are written even when empty, so that a truncated file can be told."""


class _Record:
    OTHER_KEYS = ""
    """Unknown keys are ignored, since a later release may add keys to format 1."""


@dataclass(frozen=True, kw_only=True)
class BlobRecord(_Record):
    name: str
    size: int
    md5: Md5 = ""
    sha256: Sha256 = ""
    source: str
    url: str = ""
    vouched_by: str


@dataclass(frozen=True, kw_only=True)
class Change(_Record):
    runpath: str = ""
    sha256_before: str
    sha256_after: str


@dataclass(frozen=True)
class FileRecord(_Record):
    """One installed file. A link has only `path` and `target`; a generated file has no `blob`."""

    path: Annotated[str, Like(SAFE_PATH.pattern, "a path inside the prefix")]
    size: int = 0
    sha256: Sha256 = ""
    blob: str = ""
    member: str = ""
    target: str = ""
    library: str = ""
    changes: tuple[Change, ...] = ()
    package: str = ""
    """Set only in a metapackage's config yaml: the package that holds the file."""


@dataclass(frozen=True)
class Absence(_Record):
    name: str
    reason: str


@dataclass(frozen=True)
class Omission(_Record):
    """Members of one blob that were not staged, for one reason."""

    blob: str
    reason: str
    count: int
    members: tuple[str, ...]
    """Their names. An installer's members, and ignored ones, are listed by folder."""


@dataclass(frozen=True, kw_only=True)
class Config(_Record):
    release: Version
    platform: str
    recipe: str
    package: PackageName
    package_version: str = ""
    """The package's own version, if that differs from the release."""
    source: str
    revision: int = 0
    """The revision of gpu-recipes that staged the files. Those before 5 did not record it."""
    provided_by: tuple[str, ...] = ()
    """For an empty build that depends on conda-forge's packages for its files, their names."""
    stands_in_for: str = ""
    """The wheel that pip takes the package for."""
    arm_variant: str = ""
    cuda: str = ""
    glibc: str = ""
    runpath: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    features: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    cuda_libraries: tuple[str, ...] = ()
    cuda_static_libraries: tuple[str, ...] = ()
    libdevice_versions: tuple[str, ...] = ()
    blobs: tuple[BlobRecord, ...] = ()
    files: tuple[FileRecord, ...] = ()
    absent: tuple[Absence, ...] = ()
    left_out: tuple[Omission, ...] = ()
    ignored: tuple[Omission, ...] = ()
    lacks: tuple[str, ...] = ()
    """Set by `load`: the required lists that the file lacks, which means that it is truncated."""

    def __post_init__(self) -> None:
        Target.of(self.platform, self.arm_variant)

    @property
    def target(self) -> Target:
        return Target.of(self.platform, self.arm_variant)

    @property
    def own_files(self) -> tuple[FileRecord, ...]:
        return tuple(file for file in self.files if not file.package)

    @property
    def is_compiled(self) -> bool:
        """A compiled package lists downloads, but no file from them."""
        return bool(self.blobs) and not any(file.blob for file in self.files)

    @property
    def own_version(self) -> str:
        return self.package_version or self.release

    @property
    def path(self) -> str:
        return f"{FOLDERS[self.target.os]}/{self.package}_config.yaml"


def render(config: Config) -> str:
    fields = asdict(config)
    fields["files"] = [
        {key: value for key, value in file.items() if value or (key == "size" and file["sha256"])}
        for file in fields["files"]
    ]
    given = {key: value for key, value in fields.items() if value or key in _REQUIRED}
    version = versions.leading(config.release, 2)
    return documents.dump({"format": FORMAT, "version": version, **given})


def load(path: Path) -> Config:
    return parse(documents.read_bytes(path), str(path))


def parse(data: bytes, where: str) -> Config:
    document = schema.decode(dict[str, Any], documents.parse(data, where), where)
    schema.format_of(document, where, FORMAT)
    lacks = [key for key in _REQUIRED if not isinstance(document.get(key), list)]
    return schema.decode(Config, {**document, "lacks": lacks}, where)


def paths_in(prefix: Path) -> list[Path]:
    """Our config yamls in a prefix. Other software uses such names too, so the keys are checked."""
    folders = (prefix / folder for folder in FOLDERS.values())
    paths = (path for folder in folders for path in listing.entries(folder, "[!.]*_config.yaml"))
    return sorted(path for path in paths if path.is_file() and is_ours(documents.read_bytes(path)))


def paths_of(package: str) -> list[str]:
    """Where a package has its config yaml, on each system."""
    return [f"{folder}/{package}_config.yaml" for folder in FOLDERS.values()]


def is_ours(data: bytes) -> bool:
    # No other software has this word, and it marks a file of ours that is too damaged to parse.
    if b"vouched_by" in data:
        return True
    try:
        document = documents.parse(data, "")
    except DataError:
        return False
    keys = set(document) if isinstance(document, dict) else set()
    return {"recipe", "package"} <= keys or {"format", "version", "release"} <= keys
