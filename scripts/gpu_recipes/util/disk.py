"""Writing to disk so that a failure leaves nothing half-written, and a group can share it."""

import itertools
import logging
import os
import secrets
import shlex
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from filelock import BaseFileLock, FileLock, Timeout

from gpu_recipes.util.errors import Error
from gpu_recipes.util.workers import checkpoint

log = logging.getLogger(__name__)


def lock_file(path: Path, timeout: float = -1, thread_local: bool = True) -> BaseFileLock:
    """A lock that anyone who may write to its folder can take."""
    make_folders(path.parent)
    mode = path.parent.stat().st_mode & 0o666 | 0o600
    return FileLock(path, timeout=timeout, mode=mode, thread_local=thread_local)


@contextmanager
def locked(path: Path, doing: str, keep: bool = True) -> Iterator[None]:
    """Hold a lock file. After a second, say what the process that has it is `doing`."""
    lock = lock_file(path)
    for tries in itertools.count(1):
        checkpoint()
        try:
            lock.acquire(timeout=0.2)
            share(path, path.parent)
            break
        except Timeout:
            if tries == 5:
                log.info("waiting for another process that is %s; it holds %s", doing, path)
        except PermissionError as error:
            if not path.exists():
                raise
            if path.parent.stat().st_mode & stat.S_ISVTX:
                raise Error(_in_sticky_folder(path)) from error
            folder = shlex.quote(str(path.parent))
            remedy = f"`chgrp -R GROUP {folder}` and `chmod -R g+rwX {folder}`"
            raise Error(
                f"{path} may not be written. Its owner can share it with {remedy}"
            ) from error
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
    """Yield a name to write to, which becomes `path` if the block succeeds, power cut or not."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        yield temporary
        sync(temporary)
        os.replace(temporary, path)
        sync(path.parent)
    finally:
        temporary.unlink(missing_ok=True)


def sync(path: Path) -> None:
    """Wait until a file's content, or a folder's names, are on the disk."""
    is_folder = path.is_dir()
    # Windows and some network file systems cannot sync a folder.
    with suppress(OSError) if is_folder else nullcontext():
        descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def sweep_temporaries(folder: Path) -> None:
    """Remove the files that a killed `replacing` left. The caller must hold the folder's lock."""
    for path in folder.glob(f".{'[0-9a-f]' * 16}.tmp"):
        path.unlink()


def share(path: Path, folder: Path) -> None:
    """Open what is new in a group's folder to that group. Our umask still holds for all others.

    It is a group's if the group may write, and it is setgid or was given another group than ours.
    """
    if sys.platform != "win32" and (facts := folder.stat()).st_mode & stat.S_IWGRP:
        is_given = facts.st_gid != os.getegid() and not facts.st_mode & stat.S_IWOTH
        if is_given or facts.st_mode & stat.S_ISGID:
            with suppress(OSError):
                os.chown(path, -1, facts.st_gid)
                path.chmod(path.stat().st_mode | (0o2070 if path.is_dir() else 0o060))


def make_folders(folder: Path) -> None:
    """Make a folder and its parents. Below a group's folder they are the group's too."""
    for each in (*reversed(folder.absolute().parents), folder.absolute()):
        if not each.is_dir():
            each.mkdir(exist_ok=True)
            share(each, each.parent)


def why_unwritable(path: Path) -> str:
    """Why this user could not make or replace the file, with any remedy. Empty if they could."""
    folder = nearest_existing(path.parent)
    facts, quoted = folder.stat(), shlex.quote(str(folder))
    reason = "" if os.access(folder, os.W_OK) else f"{folder} may not be written"
    if sys.platform != "win32" and os.geteuid() not in (0, facts.st_uid):
        if reason and facts.st_gid in (os.getegid(), *os.getgroups()):
            return f"{reason}. Its owner can share it with `chmod g+rwxs {quoted}`"
        is_sticky = facts.st_mode & stat.S_ISVTX and not reason
        if is_sticky and path.exists() and path.stat().st_uid != os.geteuid():
            return _in_sticky_folder(path)
    return reason


def _in_sticky_folder(path: Path) -> str:
    command = f"chmod -t {shlex.quote(str(path.parent))}"
    return f"{path} is another user's, in a sticky folder. Its owner can share it with `{command}`"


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
    """A private folder. It goes after the block or, after a kill, with this user's next run."""
    make_folders(parent)
    sweep(parent, label)
    folder = parent / f"{label}{secrets.token_hex(6)}"
    lock = FileLock(f"{folder}.lock")
    try:
        with lock:
            folder.mkdir(0o700)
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
    return next(filter(os.path.exists, (path.absolute(), *path.absolute().parents)))


def require_space(folder: Path, needed: int, purpose: str) -> None:
    free = shutil.disk_usage(nearest_existing(folder)).free
    if free < needed:
        raise Error(
            f"{purpose} needs about {needed / 1e6:,.0f} MB in {folder}, which has "
            f"{free / 1e6:,.0f} MB free. Free some space or choose a folder on another disk."
        )
