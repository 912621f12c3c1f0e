"""The config yaml: a record of what came out, with no credentials and no build paths."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gpu_recipes import documents, versions
from gpu_recipes.documents import Fields
from gpu_recipes.errors import DataError, UsageError
from gpu_recipes.plan.model import Absence
from gpu_recipes.targets import Target

FORMAT = 1
FOLDERS = {"linux": "lib", "win": "Library/bin"}
SAFE_PATH = re.compile(r"(?!\.\.?(/|$))[^\x00-\x1f/\\:]+(/(?!\.\.?(/|$))[^\x00-\x1f/\\:]+)*")
"""A relative path that stays below its root on every operating system."""


@dataclass(frozen=True)
class BlobRecord:
    name: str
    size: int
    md5: str
    sha256: str
    source: str
    url: str
    vouched_by: str


@dataclass(frozen=True)
class Change:
    runpath: str
    sha256_before: str
    sha256_after: str


@dataclass(frozen=True)
class FileRecord:
    """A link has only a target. A file with no blob was written by gpu-recipes."""

    path: str
    size: int = 0
    sha256: str = ""
    blob: str = ""
    member: str = ""
    target: str = ""
    library: str = ""
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True)
class Config:
    recipe: str
    package: str
    release: str
    target: Target
    source: str
    blobs: tuple[BlobRecord, ...]
    files: tuple[FileRecord, ...] = ()
    absent: tuple[Absence, ...] = ()
    libraries: tuple[str, ...] = ()
    static_libraries: tuple[str, ...] = ()
    libdevice_versions: tuple[str, ...] = ()
    cuda: str = ""
    glibc: str = ""
    runpath: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    features: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return path_of(self.package, self.target)


def path_of(package: str, target: Target) -> str:
    return f"{FOLDERS[target.os]}/{package}_config.yaml"


def render(config: Config) -> str:
    document: dict[str, object] = {
        "format": FORMAT,
        "version": versions.leading(config.release, 2),
        "release": config.release,
        "platform": config.target.platform,
        "recipe": config.recipe,
        "package": config.package,
        "source": config.source,
        **_present(
            arm_variant=config.target.arm_variant,
            cuda=config.cuda,
            glibc=config.glibc,
            runpath=list(config.runpath),
            options=list(config.options),
            features={name: list(values) for name, values in config.features.items()},
        ),
        "cuda_libraries": list(config.libraries),
        "cuda_static_libraries": list(config.static_libraries),
        "libdevice_versions": list(config.libdevice_versions),
        "blobs": [vars(blob) for blob in config.blobs],
        "files": [_file_entry(file) for file in config.files],
        "absent": [vars(absence) for absence in config.absent],
    }
    return documents.dump(document)


def _present(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def _file_entry(file: FileRecord) -> dict[str, object]:
    if file.target:
        return {"path": file.path, "target": file.target}
    changes = [vars(change) for change in file.changes]
    origin = _present(blob=file.blob, member=file.member, library=file.library, changes=changes)
    return {"path": file.path, "size": file.size, "sha256": file.sha256, **origin}


def load(path: Path) -> Config:
    document = documents.load(path)
    document.format(FORMAT)
    try:
        target = Target.of(document.text("platform"), document.text("arm_variant", ""))
    except UsageError as error:
        raise DataError(str(path), str(error)) from error
    features = document.child("features")
    return Config(
        recipe=document.text("recipe"),
        package=document.matching("package", re.compile(r"[\w.-]+"), "a package name"),
        release=document.matching("release", versions.PATTERN, "a version"),
        target=target,
        source=document.text("source"),
        blobs=tuple(map(_blob, document.children("blobs"))),
        files=tuple(map(_file, document.children("files"))),
        absent=tuple(
            Absence(e.text("name"), e.text("reason")) for e in document.children("absent")
        ),
        libraries=document.texts("cuda_libraries"),
        static_libraries=document.texts("cuda_static_libraries"),
        libdevice_versions=document.texts("libdevice_versions"),
        cuda=document.text("cuda", ""),
        glibc=document.text("glibc", ""),
        runpath=document.texts("runpath"),
        options=document.texts("options"),
        features={name: features.texts(name) for name in features},
    )


def _blob(entry: Fields) -> BlobRecord:
    return BlobRecord(
        name=entry.text("name"),
        size=entry.number("size"),
        md5=entry.digest("md5", 32),
        sha256=entry.digest("sha256", 64),
        source=entry.text("source"),
        url=entry.text("url", ""),
        vouched_by=entry.text("vouched_by"),
    )


def _file(entry: Fields) -> FileRecord:
    return FileRecord(
        path=entry.matching("path", SAFE_PATH, "a path inside the prefix"),
        size=entry.number("size", 0),
        sha256=entry.digest("sha256", 64),
        blob=entry.text("blob", ""),
        member=entry.text("member", ""),
        target=entry.text("target", ""),
        library=entry.text("library", ""),
        changes=tuple(
            Change(each.text("runpath"), each.text("sha256_before"), each.text("sha256_after"))
            for each in entry.children("changes")
        ),
    )
