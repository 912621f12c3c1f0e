"""Writing to disk so that a failure leaves nothing half-written."""

import itertools
import logging
import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from gpu_recipes.errors import Error
from gpu_recipes.workers import checkpoint

log = logging.getLogger(__name__)


@contextmanager
def locked(path: Path, doing: str, mode: int | None = None, keep: bool = True) -> Iterator[None]:
    """Hold a lock file. After a second, say what the process that has it is `doing`."""
    lock = FileLock(path) if mode is None else FileLock(path, mode=mode)
    for tries in itertools.count(1):
        checkpoint()
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
            break
        if tries == 5:
            log.info("waiting for another process that is %s; it holds %s", doing, path)
    try:
        yield
    finally:
        if not keep:
            # While it is held, so that whoever waits starts anew. Windows removes it on release.
            with suppress(OSError):
                path.unlink()
        lock.release()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a name to write to, which becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        yield temporary
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def sweep_temporaries(folder: Path) -> None:
    """Remove the files that a killed `replacing` left. The caller must hold the folder's lock."""
    for path in folder.glob(f".{'[0-9a-f]' * 16}.tmp"):
        path.unlink()


def copy_access(model: Path, path: Path) -> None:
    """Give a path the model's mode and group, as far as the file system allows."""
    facts = model.stat()
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, -1, facts.st_gid)
        with suppress(OSError):
            path.chmod(stat.S_IMODE(facts.st_mode))


def write(path: Path, content: str | bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(content.encode() if isinstance(content, str) else content)


def uncache(file: IO[bytes]) -> None:
    """Have the system start to write the file out, and forget the part that it has written.

    Otherwise a large file takes all free memory, and each further byte costs more than the first.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def move(source: Path, destination: Path, undo: ExitStack) -> None:
    # Registered first, so that Ctrl-C between the two lines cannot lose the file.
    undo.callback(_move_back, destination, source)
    os.replace(source, destination)


def _move_back(source: Path, destination: Path) -> None:
    if os.path.lexists(source):
        os.replace(source, destination)


@contextmanager
def scratch(parent: Path, label: str) -> Iterator[Path]:
    """A folder that is removed after the block or, if the process is killed, by the next run."""
    parent.mkdir(parents=True, exist_ok=True)
    sweep(parent, label)
    folder = parent / f"{label}{secrets.token_hex(6)}"
    lock = FileLock(f"{folder}.lock")
    try:
        with lock:
            folder.mkdir()
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        Path(lock.lock_file).unlink(missing_ok=True)


def sweep(parent: Path, label: str) -> None:
    """Remove the scratch folders whose owner is gone."""
    for folder in parent.glob(label + "[0-9a-f]" * 12):
        lock = FileLock(f"{folder}.lock", timeout=0)
        try:
            with lock:
                shutil.rmtree(folder, ignore_errors=True)
            Path(lock.lock_file).unlink(missing_ok=True)
        except (Timeout, PermissionError):
            continue


def real(path: Path) -> Path:
    """With every link followed. Unlike `Path.resolve`, it does not fail on a loop."""
    return Path(os.path.realpath(path))


def is_inside(path: Path, folder: Path) -> bool:
    return real(path).is_relative_to(real(folder))


def nearest_existing(path: Path) -> Path:
    return next(folder for folder in (path.absolute(), *path.absolute().parents) if folder.exists())


def require_space(folder: Path, needed: int, purpose: str) -> None:
    free = shutil.disk_usage(nearest_existing(folder)).free
    if free < needed:
        raise Error(
            f"{purpose} needs about {needed / 1e6:,.0f} MB in {folder}, which has "
            f"{free / 1e6:,.0f} MB free. Free some space or choose a folder on another disk."
        )
