"""Listing folders. Unlike pathlib's glob, these raise for a folder that cannot be read."""

from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path


def entries(folder: Path, pattern: str = "*") -> list[Path]:
    """The folder's entries that match the pattern, sorted. Empty if the folder does not exist."""
    paths = folder.iterdir() if folder.is_dir() else ()
    return sorted(path for path in paths if fnmatchcase(path.name, pattern))


def visible(folder: Path) -> list[Path]:
    """The folder's entries, without hidden ones and lost+found, which only root may read."""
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
