"""What `publish` needs of a destination, and a folder as one."""

import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from gpu_recipes.channel import journal, repodata
from gpu_recipes.channel.index import SUBDIRS
from gpu_recipes.util import disk, listing, workers
from gpu_recipes.util.errors import Error, UsageError
from gpu_recipes.util.hashing import Digests, sha256_of


class Destination(Protocol):
    """Names are paths below it, with forward slashes. As text, it has no secret."""

    @property
    def own_address(self) -> str:
        """Where clients find it, if that is plain without --url."""

    def locked(self) -> AbstractContextManager[None]: ...

    def sizes(self) -> dict[str, int]:
        """Its files, and those of the folders directly in it."""

    def download(self, names: Collection[str], folder: Path) -> None: ...

    def upload(self, folder: Path, names: Collection[str], replace: bool = True) -> None:
        """Each file appears whole, and in no certain order."""

    def differing(self, expected: Mapping[str, Digests], downloading: Collection[str]) -> list[str]:
        """Where only a download would tell, just the files that are named in `downloading`."""

    def delete(self, names: Collection[str]) -> None: ...

    def steps_to_copy(self) -> tuple[list[list[str]], str]:
        """For an error's remedy: the commands that put its content in a folder, and the folder."""


@dataclass(frozen=True)
class Folder:
    path: Path
    channel: Path

    def __post_init__(self) -> None:
        if self.path.exists() and not self.path.is_dir():
            raise UsageError(f"{self.path} is a file; DEST must name a folder or REMOTE:PATH")
        if disk.is_inside(self.path, self.channel):
            raise UsageError(f"{self.path} is the channel, or inside it; publish somewhere else")

    def __str__(self) -> str:
        return str(self.path)

    @property
    def own_address(self) -> str:
        return self.path.resolve().as_uri()

    @contextmanager
    def locked(self) -> Iterator[None]:
        if reason := disk.why_unwritable(self.path / "noarch"):
            raise Error(f"{self.path} cannot be published to: {reason}")
        if not self.path.exists():
            disk.make_folders(self.path.parent)
            # Others may enter it only if they may enter the channel.
            self.path.mkdir(self.channel.stat().st_mode & 0o077 | 0o700, exist_ok=True)
            disk.share(self.path, self.path.parent)
        with disk.locked(self.path / ".lock", f"changing {self.path}"):
            if (self.path / journal.FILE).exists():
                raise Error(f"a change to {self.path} was interrupted; run `index` on it first")
            yield

    def sizes(self) -> dict[str, int]:
        top = listing.visible(self.path)
        # A web server's folder may have other people's closed folders beside ours.
        folders = (p for p in top if p.name in SUBDIRS or os.access(p, os.R_OK | os.X_OK))
        paths = [*top, *(path for folder in folders for path in listing.visible(folder))]
        return {p.relative_to(self.path).as_posix(): p.stat().st_size for p in paths if p.is_file()}

    def download(self, names: Collection[str], folder: Path) -> None:
        for name in names:
            (folder / name).parent.mkdir(exist_ok=True)
            shutil.copyfile(self.path / name, folder / name)

    def upload(self, folder: Path, names: Collection[str], replace: bool = True) -> None:
        size = sum((folder / name).stat().st_size for name in names)
        disk.require_space(self.path, size, "publishing")
        disk.make_folders(self.path / "noarch")
        for parent in {(self.path / name).parent for name in names}:
            disk.sweep_temporaries(parent)
        for name in (name for name in names if replace or not (self.path / name).exists()):
            with repodata.replacing_shared(self.path, name) as temporary:
                shutil.copyfile(folder / name, temporary)

    def differing(self, expected: Mapping[str, Digests], downloading: Collection[str]) -> list[str]:
        cores = workers.available_cores()
        found = workers.run_all(lambda name: sha256_of(self.path / name), expected, cores)
        return [
            n for n, sha256 in zip(expected, found, strict=True) if sha256 != expected[n].sha256
        ]

    def delete(self, names: Collection[str]) -> None:
        for name in names:
            (self.path / name).unlink(missing_ok=True)

    def steps_to_copy(self) -> tuple[list[list[str]], str]:
        return [], str(self.path)
