"""The files that change together with the index: channel.yaml, the locks and the patches."""

from collections.abc import Collection, Iterator
from pathlib import Path

from gpu_recipes.channel import locks, patches, requests
from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.packages import Records
from gpu_recipes.channel.requests import Requests
from gpu_recipes.util.targets import PROCESSORS


def changes(channel: Path, recorded: Requests, before: Contents, after: Contents) -> dict[str, str]:
    """The new text of each file that changes, by its path in the channel. Empty if it goes."""
    settled = after.requests.only(after.records)
    texts = _lock_texts(channel, before, after)
    texts |= dict.fromkeys(_outdated_locks(channel, before, after), "")
    texts |= _patch_texts(channel, {*recorded.copies, *settled.copies}, after.records)
    if settled != recorded:
        texts[Path(requests.FILE)] = requests.render(settled)
    return {path.as_posix(): text for path, text in texts.items()}


def _lock_texts(channel: Path, before: Contents, after: Contents) -> dict[Path, str]:
    # --keep-files leaves a forgotten environment's lock among the `locks`, and so on the disk.
    texts = {
        locks.path_of(request): ""
        for request in before.requests.environments
        if after.requests.environment(request.key) or request.key not in after.locks
    }
    for request in after.requests.environments:
        file, lock = channel / (path := locks.path_of(request)), after.locks.get(request.key)
        text = locks.render(lock, request.platform, channel, after.records) if lock else ""
        is_same = file.exists() and file.read_bytes() == text.encode()
        # One that cannot be read stays until there is a new one.
        if path in texts and (is_same or not (lock or before.locks.get(request.key))):
            del texts[path]
        elif text:
            texts[path] = text
    return texts


def _outdated_locks(channel: Path, before: Contents, after: Contents) -> Iterator[Path]:
    """The locks that --keep-files kept, if the files that it kept for them are now deleted."""
    deleted = {*before.requests.unlisted} - after.files
    current = {*map(locks.path_of, after.requests.environments)}
    for platform in PROCESSORS if deleted else ():
        for file in sorted(channel.glob(f"{locks.FOLDER}/*-{platform}.lock")):
            path = file.relative_to(channel)
            if path not in current and not deleted.isdisjoint(locks.ours_in(locks.read(file))):
                yield path


def _patch_texts(channel: Path, copies: Collection[Path], records: Records) -> dict[Path, str]:
    """Patches that make other indexers keep each copy's record, and not use its index.json."""
    texts = {}
    for subdir in sorted({path.parts[0] for path in copies}):
        listed = {p.name: records.get(p) for p in sorted(copies) if p.parts[0] == subdir}
        if (text := patches.text_with(channel / subdir, listed)) is not None:
            texts[Path(subdir, patches.FILE)] = text
    return texts
