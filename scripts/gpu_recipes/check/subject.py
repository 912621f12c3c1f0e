"""What a check looks at (one of our packages in a folder), and what it says of it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gpu_recipes.formats import config_yaml
from gpu_recipes.formats.conda_meta import CondaRecord
from gpu_recipes.formats.config_yaml import Config, FileRecord
from gpu_recipes.recipes.catalog import AbsentRecipe, CompiledRecipe, Recipe
from gpu_recipes.recipes.pins import SOURCES


@dataclass(frozen=True)
class Finding:
    """A fault that `verify` found."""

    package: str
    kind: str
    path: str
    detail: str


@dataclass(frozen=True)
class Verdict:
    """One row of what `doctor` prints."""

    topic: str
    status: Literal["ok", "note", "warning", "fault"]
    """A fault will stop the environment from working here; a warning may."""
    summary: str
    remedy: str = ""


@dataclass(frozen=True)
class Subject:
    prefix: Path
    config: Config
    recipe: Recipe
    records: Mapping[str, CondaRecord]
    """Every conda package in the folder, by name. Empty for what `extract` made."""
    unpacked: CondaRecord | None
    """The record in the package's info/ folder, if it is only unpacked, with no dependencies."""
    beside: Collection[str] = ()
    """The names of all our packages in the folder: those that have a config yaml."""
    file_name: str = ""
    """The package file's name, if it came as a file."""

    @property
    def installed(self) -> bool:
        return not self.unpacked

    @property
    def files(self) -> list[FileRecord]:
        """The files to check.

        A metapackage also lists its parts' files. It checks those only if the part is gone.
        """
        return [
            file
            for file in self.config.files
            if not file.package or (self.installed and file.package not in self.beside)
        ]

    @property
    def record(self) -> CondaRecord | None:
        return self.unpacked or self.records.get(self.config.package)

    @property
    def is_compiled(self) -> bool:
        if isinstance(self.recipe, AbsentRecipe):
            return self.config.is_compiled
        return isinstance(self.recipe, CompiledRecipe)

    @property
    def depends(self) -> tuple[str, ...]:
        return self.record.depends if self.record else ()

    def finding(self, kind: str, path: str, detail: str) -> Finding:
        return Finding(self.config.package, kind, path, detail)


def lost_configs(
    records: Mapping[str, CondaRecord], seen: Collection[str]
) -> list[tuple[str, str]]:
    """The name and config yaml of each package of ours whose config yaml is not among those `seen`.

    A package counts as ours if its build string starts with a source, such as wheel_.
    """
    return [
        (name, path)
        for name, record in records.items()
        for path in config_yaml.paths_of(name)
        if record.build.partition("_")[0] in SOURCES and path in record.paths and path not in seen
    ]
