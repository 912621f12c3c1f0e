"""Changing a local channel, which other processes and other indexers may change too.

Each change takes the channel's lock, surveys its files, and commits a new index. rattler's indexer
is not used, because it would hold each package in memory twice over.
"""

import logging
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.channel import repodata
from gpu_recipes.channel.packages import Info, Record
from gpu_recipes.channel.patches import Patches
from gpu_recipes.channel.published import Entry, now
from gpu_recipes.channel.repodata import BUNDLE, INDEX, Listing
from gpu_recipes.channel.survey import Survey, survey_subdir
from gpu_recipes.formats.conda_reader import SUFFIXES
from gpu_recipes.util import disk
from gpu_recipes.util.errors import Error, UsageError, first_few, printable
from gpu_recipes.util.targets import PROCESSORS

log = logging.getLogger(__name__)

SUBDIRS = (*PROCESSORS, "noarch")
INCOMING = ".incoming-"
Surveys = Mapping[str, Survey]


@dataclass(frozen=True)
class Reindexed:
    count: int
    added: Sequence[Path]
    dropped: Sequence[Path]
    changed: Sequence[Path]
    passed_over: Mapping[Path, str]


def records(channel: Path, subdir: str) -> Mapping[str, Record]:
    """What the channel's index lists, by file name."""
    return repodata.read(channel / subdir).records


def is_channel(folder: Path) -> bool:
    return (folder / "noarch" / INDEX).exists()


def every_subdir(channel: Path) -> list[str]:
    """The channel's platform folders, including those of platforms that we do not build for."""
    from rattler import Subdir

    if not channel.is_dir():
        raise UsageError(f"{channel} is not a folder; --channel must name a channel")
    if (channel / INDEX).exists():
        raise UsageError(f"{channel} is one platform's folder; --channel must name its parent")
    others = (str(subdir) for subdir in Subdir.all() if (channel / str(subdir)).is_dir())
    return [*dict.fromkeys([*SUBDIRS, *others])]


def refresh(channel: Path, wanted: Iterable[Path] = ()) -> Surveys:
    """Survey a channel before a build, and update its index for files added or deleted by hand.

    If `publish` would refuse the `wanted` files after the build, they are refused here already.
    """
    if not channel.exists():
        empty = {name: Survey(Listing(channel / name), Patches()) for name in SUBDIRS}
        require_addable(empty, wanted)
        return empty
    if not channel.is_dir():
        raise UsageError(f"{channel} is a file; --channel must name a folder")
    is_writable = os.access(channel, os.W_OK)
    with surveyed(channel, lock=is_writable) as surveys:
        require_unchanged(surveys)
        require_addable(surveys, wanted)
        subdirs = surveys.values()
        differs = (survey.records.keys() != survey.stored.records.keys() for survey in subdirs)
        if not is_writable and any(differs):
            raise Error(f"the index of {channel} disagrees with its files, and may not be written")
        report(surveys)
        if is_writable and any(survey.records or survey.stored.records for survey in subdirs):
            disk.sweep(channel, INCOMING)
            commit(surveys)
    return surveys


def publish(
    files: Mapping[Path, Info], channel: Path, amend: Callable[[Surveys], None] = lambda _: None
) -> list[Path]:
    """Move packages, each in a folder named after its platform, into the channel and index it.

    A file that is there already stays. `amend` may change the records, new ones included, before
    they are written. Returns the files that were added.
    """
    require_writable(channel / INCOMING)
    paths = [channel / file.parent.name / file.name for file in files]
    described = dict(zip(paths, files.values(), strict=True))
    with disk.scratch(channel, INCOMING) as incoming:
        # The slow copy across disks happens before the lock, and under a name that is not served.
        waiting = {path: incoming / str(number) for number, path in enumerate(paths)}
        for file, path in zip(files, paths, strict=True):
            shutil.move(file, waiting[path])
            disk.sync(waiting[path])
        with surveyed(channel) as surveys:
            require_unchanged(surveys)
            require_addable(surveys, paths)
            new = [path for path in waiting if not path.exists()]
            if any(path.name in surveys[path.parent.name].stored.records for path in new):
                # The index still lists a deleted file of the same name. Drop that record first, or
                # a kill could leave it describing the new file.
                commit(surveys)
            for path in new:
                surveys[path.parent.name].add(path.name, described[path], Entry(), now())
            amend(surveys)
            commit(surveys, {path: waiting[path] for path in new})
    return new


def reindex(channel: Path) -> Reindexed:
    """Hash every file, and write the index anew."""
    with surveyed(channel, every_subdir(channel), thorough=True) as surveys:
        subdirs = surveys.values()
        before = {survey.folder / name for survey in subdirs for name in survey.stored.records}
        after = {survey.folder / name for survey in subdirs for name in survey.records}
        changed = {survey.folder / name for survey in subdirs for name in survey.changed} & after
        unusable = {
            survey.folder / name: f"it {why}"
            for survey in subdirs
            for name, why in survey.unusable.items()
        }
        commit(surveys)
    warn_of_unusable(surveys)
    if loose := sorted(path.name for path in channel.iterdir() if path.name.endswith(SUFFIXES)):
        log.warning("warning: in no platform's folder, so not listed: %s", first_few(loose))
    if names := sorted(path.name for path in changed):
        log.warning("warning: other bytes break the lock files that name %s", first_few(names))
    return Reindexed(
        len(after), sorted(after - before), sorted(before - after), sorted(changed), unusable
    )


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


@contextmanager
def surveyed(
    channel: Path, subdirs: Iterable[str] = SUBDIRS, thorough: bool = False, lock: bool = True
) -> Iterator[Surveys]:
    """Survey the channel under its lock, which `commit` needs."""
    with disk.locked(channel / ".lock", f"changing {channel}") if lock else nullcontext():
        stored = [repodata.read(channel / subdir) for subdir in subdirs]
        for listing in stored:
            repodata.require_changeable(listing)
        yield {listing.folder.name: survey_subdir(listing, thorough) for listing in stored}


def commit(surveys: Surveys, new_files: Mapping[Path, Path] = {}) -> None:
    """Write the surveys' records as the index, and move the new files in.

    `new_files` maps each file's path in the channel to the path where it waits.
    """
    has_changed = False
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
        for destination, source in new_files.items():
            repodata.share(source, destination.parent)
            disk.move(source, destination, undo)
        # Leaving this block puts the indexes in place, so the new files must not be moved back.
        undo.pop_all()
    for survey in surveys.values():
        survey.stored = Listing(survey.folder, dict(survey.records), rest=survey.stored.rest)
    if has_changed and (survey.folder.parent / BUNDLE).exists():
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


def require_unchanged(surveys: Surveys, but: Collection[Path] = ()) -> None:
    """Refuse a channel in which a listed file, other than those in `but`, was overwritten."""
    paths = (survey.folder / name for survey in surveys.values() for name in survey.changed)
    if changed := [str(path) for path in paths if path not in but]:
        raise Error(
            f"other bytes than the index lists are in {first_few(changed)}. Nothing was changed. "
            "Put the original back, or `gpu-recipes remove` the file. `gpu-recipes index` lists "
            "it as it is now, which breaks the lock files that name it."
        )


def require_addable(surveys: Surveys, paths: Iterable[Path]) -> None:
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
        if os.path.lexists(path):
            reason = survey.unusable.get(name, "is not a file")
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
