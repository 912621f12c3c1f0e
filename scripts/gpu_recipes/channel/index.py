"""Reading and writing a local channel's index.

rattler's indexer is not used, because it would hold each package in memory twice over.
"""

import logging
import os
from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from gpu_recipes.channel import repodata
from gpu_recipes.channel.journal import FILE as JOURNAL
from gpu_recipes.channel.journal import Journal
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.repodata import BUNDLE, INDEX, Listing
from gpu_recipes.channel.survey import Survey
from gpu_recipes.util import disk
from gpu_recipes.util.errors import Error, UsageError, first_few, printable
from gpu_recipes.util.targets import PROCESSORS

log = logging.getLogger(__name__)

SUBDIRS = (*PROCESSORS, "noarch")
INCOMING = ".incoming-"
Surveys = Mapping[str, Survey]
_NOTHING_ELSE = Journal()


def records(channel: Path, subdir: str) -> Mapping[str, Record]:
    """What the channel's index lists, by file name."""
    return repodata.read(channel / subdir).records


def is_channel(folder: Path) -> bool:
    return (folder / "noarch" / INDEX).exists()


def no_channel(place: object) -> UsageError:
    return UsageError(f"{place} is not a channel; `gpu-recipes build` makes one")


def require_channel(folder: Path) -> None:
    if not is_channel(folder):
        raise no_channel(folder)


def every_subdir(channel: Path) -> list[str]:
    """The channel's platform folders, including those of platforms that we do not build for."""
    if not channel.is_dir():
        raise UsageError(f"{channel} is not a folder; --channel must name a channel")
    if (channel / INDEX).exists():
        raise UsageError(f"{channel} is one platform's folder; --channel must name its parent")
    others = {path.name for path in channel.glob("[!.]*-*") if path.is_dir()}.difference(SUBDIRS)
    if others:
        from rattler import Subdir  # Slow to import, and most channels have no other platform.

        others.intersection_update(map(str, Subdir.all()))
    return [*SUBDIRS, *sorted(others)]


def write_channel(folder: Path, platform: str, listed: Mapping[Path, Record]) -> None:
    """Write only the repodata.json files, for a trial solve. Each path ends in SUBDIR/FILE."""
    for subdir in (platform, "noarch"):
        here = {path.name: record for path, record in listed.items() if path.parent.name == subdir}
        (folder / subdir).mkdir(parents=True, exist_ok=True)
        (folder / subdir / INDEX).write_bytes(repodata.render(Listing(folder / subdir, here)))


def write_index(
    folder: Path, listed: Mapping[str, Record], exports: Mapping[str, Record] = {}
) -> None:
    with repodata.writing(Listing(folder, listed, exports), is_changed=True):
        pass


def commit(
    surveys: Surveys, new_files: Mapping[Path, Path] = {}, journal: Journal = _NOTHING_ELSE
) -> None:
    """Write the surveys' records as the index, move the new files in, and finish the journal.

    `new_files` maps each file's path in the channel to the path where it waits.
    """
    channel, has_changed = surveys["noarch"].folder.parent, False
    with ExitStack() as undo, ExitStack() as writes:
        for survey in surveys.values():
            is_new = not (survey.folder / INDEX).exists()
            is_wanted = survey.records or survey.folder.name == "noarch"
            if is_new and not (is_wanted or any(repodata.derived_lists(survey.folder))):
                continue
            is_changed = is_new or survey.records != survey.stored.records
            if is_changed:
                require_writable(survey.folder / INDEX)
            if not disk.why_unwritable(survey.folder / INDEX):
                _prepare(survey, is_changed)
                writes.enter_context(repodata.writing(survey.listing, is_changed))
            has_changed |= is_changed
        if journal != _NOTHING_ELSE:
            undo.callback((channel / JOURNAL).unlink, missing_ok=True)
            journal.write(channel)
        for destination, source in new_files.items():
            repodata.share(source, destination.parent)
            disk.move(source, destination, undo)
        # Leaving this block puts the indexes in place, so the new files must not be moved back.
        undo.pop_all()
    if journal != _NOTHING_ELSE:
        journal.finish(channel)
    for survey in surveys.values():
        survey.stored = Listing(survey.folder, dict(survey.records), rest=survey.stored.rest)
    if has_changed and (channel / BUNDLE).exists():
        log.warning("warning: this channel is a bundle, and its SHA256SUMS no longer holds")


def _prepare(survey: Survey, is_changed: bool) -> None:
    if not survey.folder.exists():
        survey.folder.mkdir()
        repodata.share(survey.folder, survey.folder)
        disk.sync(survey.folder.parent)
    disk.sweep_temporaries(survey.folder)
    if survey.has_hashed and not is_changed:
        with suppress(OSError):
            # Files newer than the index were hashed and are unchanged. Touch the index, so that the
            # next survey does not hash them again.
            os.utime(survey.folder / INDEX)


def require_unchanged(surveys: Surveys, but: Collection[Path]) -> None:
    """Refuse a channel in which a listed file, other than those in `but`, was overwritten."""
    paths = (survey.folder / name for survey in surveys.values() for name in survey.changed)
    if changed := [str(path) for path in paths if path not in but]:
        raise Error(
            f"other bytes than the index lists are in {first_few(changed)}. Nothing was changed. "
            "Put the original back, or `gpu-recipes remove` the file. `gpu-recipes index` lists "
            "it as it is now, which breaks the lock files that name it."
        )


def require_addable(surveys: Surveys, paths: Iterable[Path], is_locked: bool) -> None:
    """Refuse a new file whose name is taken or marked as removed, or that cannot be written."""
    for path in paths:
        survey, name = surveys[path.parent.name], path.name
        if name in survey.records:
            continue
        require_writable(survey.folder.parent / INCOMING)
        require_writable(survey.folder / INDEX)
        if survey.patches.removes(name):
            raise Error(
                f"{path} is one that the channel's owner has removed, so it stays out. Use "
                "another --channel, or take it off the index's `removed` list and its patches."
            )
        # Without the lock, a file that the survey did not see is another process's package.
        is_others = not is_locked and name not in survey.unusable and path.is_file()
        if os.path.lexists(path) and not is_others:
            reason = survey.unusable.get(
                name, "is not listed" if path.is_file() else "is not a file"
            )
            raise Error(f"{path} is in the way, and {reason}. Delete it, and run this again.")


def require_writable(path: Path) -> None:
    if reason := disk.why_unwritable(path):
        raise Error(
            f"the channel cannot be changed: {reason}.\nAnother one can be named with --channel."
        )


def report(surveys: Surveys) -> None:
    """Log the files that were added or deleted by hand, and those that are no usable packages."""
    warn_of_unusable(surveys)
    for survey in surveys.values():
        if gone := [name for name in survey.stored.records if name not in survey.records]:
            log.info("gone from %s, so no longer listed: %s", survey.folder, first_few(gone))
        if new := [name for name in survey.records if name not in survey.stored.records]:
            log.info("found in %s, and now listed: %s", survey.folder, first_few(new))


def warn_of_unusable(surveys: Surveys) -> None:
    for survey in surveys.values():
        for name, reason in survey.unusable.items():
            log.warning("warning: passed over %s: it %s", survey.folder / printable(name), reason)
