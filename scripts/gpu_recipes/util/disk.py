"""Writing to disk so that a failure leaves nothing half-written, and a group can share it."""

import itertools
import logging
import os
import secrets
import shlex
import shutil
import stat
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from filelock import BaseFileLock, FileLock, Timeout

from gpu_recipes.util.errors import Error
from gpu_recipes.util.wording import amount
from gpu_recipes.util.workers import checkpoint

log = logging.getLogger(__name__)

_MANY_FILES, _LARGE_FILE = 1000, 16 << 20


def lock_file(path: Path, timeout: float = -1, thread_local: bool = True) -> BaseFileLock:
    """A lock that anyone who may write to its folder can take."""
    make_folders(path.parent)
    mode = path.parent.stat().st_mode & 0o666 | 0o600
    return FileLock(path, timeout=timeout, mode=mode, thread_local=thread_local)


@contextmanager
def locked(path: Path, doing: str, keep: bool = True) -> Iterator[None]:
    """Hold a lock file. After a second of waiting, log what the process that has it is `doing`.

    Unless `keep`, the file is deleted when the block ends.
    """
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
            # Delete it before the release, so that a waiting process makes a new lock file. Windows
            # cannot delete an open file, but removes it on release.
            with suppress(OSError):
                path.unlink()
        lock.release()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write to, and rename it to `path` if the block succeeds.

    Even after a power cut, `path` has either all of the old content or all of the new.
    """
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
    """If `folder` belongs to a group, let that group read and write `path`, which is new in it.

    A folder belongs to a group if the group may write to it, and it is either setgid or was given
    another group than ours. Our umask still holds for all other users.
    """
    if sys.platform != "win32" and (status := folder.stat()).st_mode & stat.S_IWGRP:
        has_other_group = status.st_gid != os.getegid() and not status.st_mode & stat.S_IWOTH
        if has_other_group or status.st_mode & stat.S_ISGID:
            with suppress(OSError):
                os.chown(path, -1, status.st_gid)
                path.chmod(path.stat().st_mode | (0o2070 if path.is_dir() else 0o060))


def make_folders(folder: Path) -> None:
    """Make a folder and its missing parents, and `share` each new one with its parent's group."""
    for path in (*reversed(folder.absolute().parents), folder.absolute()):
        if not path.is_dir():
            path.mkdir(exist_ok=True)
            share(path, path.parent)


def why_unwritable(path: Path) -> str:
    """Why this user could not make or replace the file, with any remedy. Empty if they could."""
    folder = nearest_existing(path.parent)
    status, quoted = folder.stat(), shlex.quote(str(folder))
    reason = "" if os.access(folder, os.W_OK) else f"{folder} may not be written"
    if sys.platform != "win32" and os.geteuid() not in (0, status.st_uid):
        if reason and status.st_gid in (os.getegid(), *os.getgroups()):
            return f"{reason}. Its owner can share it with `chmod g+rwxs {quoted}`"
        is_sticky = status.st_mode & stat.S_ISVTX and not reason
        if is_sticky and path.exists() and path.stat().st_uid != os.geteuid():
            return _in_sticky_folder(path)
    return reason


def _in_sticky_folder(path: Path) -> str:
    command = f"chmod -t {shlex.quote(str(path.parent))}"
    return f"{path} is another user's, in a sticky folder. Its owner can share it with `{command}`"


def copy_access(model: Path, path: Path) -> None:
    """Give a path the model's mode and group, as far as the file system allows."""
    status = model.stat()
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, -1, status.st_gid)
        with suppress(OSError):
            path.chmod(stat.S_IMODE(status.st_mode))


def write(path: Path, content: str | bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(content.encode() if isinstance(content, str) else content)


def drop_page_cache(file: IO[bytes]) -> None:
    """Have the system start writing the file out, and drop what is written from the page cache.

    Otherwise a large file takes all free memory, and writing gets slower as the file grows.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def move(source: Path, destination: Path, undo: ExitStack) -> None:
    """Rename a file, and register on `undo` the renaming back."""
    # Registered first, so that Ctrl-C between the two lines cannot lose the file.
    undo.callback(_move_back, destination, source)
    os.replace(source, destination)


def _move_back(source: Path, destination: Path) -> None:
    if os.path.lexists(source):
        os.replace(source, destination)


@contextmanager
def scratch(parent: Path, label: str) -> Iterator[Path]:
    """Yield a private temporary folder in `parent`, with a name that starts with `label`.

    It is removed after the block. If the process is killed, this user's next run removes it.
    """
    make_folders(parent)
    sweep(parent, label)
    folder = parent / f"{label}{secrets.token_hex(6)}"
    lock, is_being_removed = FileLock(f"{folder}.lock"), False
    try:
        with lock:
            folder.mkdir(0o700)
            yield folder
    except KeyboardInterrupt:
        is_being_removed = _remove_in_background(folder)
        raise
    finally:
        if not is_being_removed:
            shutil.rmtree(folder, ignore_errors=True)
        Path(lock.lock_file).unlink(missing_ok=True)


def _remove_in_background(folder: Path) -> bool:
    """Start a process to remove a large folder, which takes longer than Ctrl-C should."""
    with suppress(OSError):
        for count, path in enumerate(folder.rglob("*")):
            if count > _MANY_FILES or path.lstat().st_size > _LARGE_FILE:
                code, nothing = (
                    "import shutil, sys; shutil.rmtree(sys.argv[1], True)",
                    subprocess.DEVNULL,
                )
                command = [sys.executable, "-I", "-c", code, str(folder)]
                subprocess.Popen(command, stdout=nothing, stderr=nothing, start_new_session=True)
                return True
    return False


def sweep(parent: Path, label: str) -> None:
    """Remove the `scratch` folders whose process has died, and so has released their lock."""
    for folder in parent.glob(label + "[0-9a-f]" * 12):
        lock = FileLock(f"{folder}.lock", timeout=0)
        try:
            with lock:
                shutil.rmtree(folder, ignore_errors=True)
            Path(lock.lock_file).unlink(missing_ok=True)
        except (Timeout, PermissionError):
            continue


def realpath(path: Path) -> Path:
    """The path with every link followed. Unlike `Path.resolve`, this does not fail on a loop."""
    return Path(os.path.realpath(path))


def is_inside(path: Path, folder: Path) -> bool:
    return realpath(path).is_relative_to(realpath(folder))


def nearest_existing(path: Path) -> Path:
    return next(filter(os.path.exists, (path.absolute(), *path.absolute().parents)))


def require_space(folder: Path, needed: int, purpose: str) -> None:
    free = shutil.disk_usage(nearest_existing(folder)).free
    if free < needed:
        raise Error(
            f"{purpose} needs about {amount(needed)} in {folder}, which has "
            f"{amount(free)} free. Free some space or choose a folder on another disk."
        )
