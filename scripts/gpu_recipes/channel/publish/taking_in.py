"""What `merge` also does for a published channel, so that publishing there again loses nothing."""

import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from gpu_recipes.channel import locks, page, receipt, repodata, requests, served, transaction
from gpu_recipes.channel.publish import history
from gpu_recipes.channel.served import Served


def finish_merge(channel: Path, folders: Iterable[Path]) -> None:
    """Of the merged folders, only those with a receipt are published channels, or copies of one."""
    for folder in folders:
        if not (found := receipt.read(folder)):
            continue
        with transaction.reading(channel):
            _copy_the_rest(theirs := served.read(folder), served.read(channel))
            ours, earlier = served.read(channel), history.read(channel, found.id)
            # Where both have a package, ours has kept its record, so theirs was not taken in.
            passed_over = {
                history.record_key(path, record)
                for path, record in theirs.records.items()
                if path in ours.records
            }
            taken = history.keys_of(theirs) - (passed_over - history.keys_of(ours))
            history.write(channel, found.id, taken.union(earlier.had), earlier.sent)
            page.refresh(channel)


def _copy_the_rest(theirs: Served, ours: Served) -> None:
    """The files that it keeps for old locks, those locks, its patches and its notices."""
    kept = sorted({*theirs.packages}.difference(theirs.records, ours.on_disk))
    if kept:
        # This comes first, or after a kill the files would be listed.
        unlisted = (*dict.fromkeys([*ours.requests.unlisted, *kept]),)
        text = requests.render(replace(ours.requests, unlisted=unlisted))
        repodata.write_shared(ours.channel, requests.FILE, text.encode())
    merged = {locks.path_of(request).as_posix() for request in theirs.requests.environments}
    others = (name for name in theirs.others if served.is_owners(name) and name not in merged)
    for name in (*map(Path.as_posix, kept), *(n for n in others if n not in ours.others)):
        with repodata.replacing_shared(ours.channel, name) as temporary:
            shutil.copyfile(theirs.channel / name, temporary)
