"""Listing folders. pathlib's glob passes over one that cannot be read, and these raise."""

from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path


def entries(folder: Path, pattern: str = "*") -> list[Path]:
    """What the folder holds, sorted. One that does not exist holds nothing."""
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted(path for path in found if fnmatchcase(path.name, pattern))


def visible(folder: Path) -> list[Path]:
    """Without hidden names, and without a file system's lost+found, which only root may read."""
    return [path for path in entries(folder, "[!.]*") if path.name != "lost+found"]


def files_below(
    folder: Path, follow_links: bool = False, lister: Callable[[Path], list[Path]] = entries
) -> Iterator[Path]:
    """Everything but folders. A link to a folder counts as a file, unless it is followed."""
    seen: set[Path] = set()

    def walk(parent: Path) -> Iterator[Path]:
        if (real := parent.resolve()) not in seen:
            seen.add(real)
            for path in lister(parent):
                is_folder = (follow_links or not path.is_symlink()) and path.is_dir()
                yield from walk(path) if is_folder else [path]

    return walk(folder) if folder.is_dir() else iter(())
