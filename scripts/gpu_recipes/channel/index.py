"""A local channel that several processes can change at once, and that may hold others' work.

rattler's indexer would hold each package in memory, twice over.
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
from gpu_recipes.channel.survey import Survey, survey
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
    others = (str(each) for each in Subdir.all() if (channel / str(each)).is_dir())
    return [*dict.fromkeys([*SUBDIRS, *others])]


def refresh(channel: Path, wanted: Iterable[Path] = ()) -> Surveys:
    """Follow changes made by hand, and refuse now what `publish` would refuse after the build."""
    if not channel.exists():
        empty = {name: Survey(Listing(channel / name), Patches()) for name in SUBDIRS}
        require_room(empty, wanted)
        return empty
    if not channel.is_dir():
        raise UsageError(f"{channel} is a file; --channel must name a folder")
    is_writable = os.access(channel, os.W_OK)
    with surveyed(channel, lock=is_writable) as surveys:
        require_unchanged(surveys)
        require_room(surveys, wanted)
        found = surveys.values()
        if not is_writable and any(e.records.keys() != e.stored.records.keys() for e in found):
            raise Error(f"the index of {channel} disagrees with its files, and may not be written")
        report(surveys)
        if is_writable and any(each.records or each.stored.records for each in found):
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
    places = [channel / file.parent.name / file.name for file in files]
    described = dict(zip(places, files.values(), strict=True))
    with disk.scratch(channel, INCOMING) as incoming:
        # The slow copy across disks happens before the lock, and under a name that is not served.
        waiting = {place: incoming / str(number) for number, place in enumerate(places)}
        for file, place in zip(files, places, strict=True):
            shutil.move(file, waiting[place])
            disk.sync(waiting[place])
        with surveyed(channel) as surveys:
            require_unchanged(surveys)
            require_room(surveys, places)
            new = [place for place in waiting if not place.exists()]
            if any(place.name in surveys[place.parent.name].stored.records for place in new):
                # A deleted file's record goes first, so that a kill cannot leave it to a new one.
                commit(surveys)
            for place in new:
                surveys[place.parent.name].add(place.name, described[place], Entry(), now())
            amend(surveys)
            commit(surveys, {place: waiting[place] for place in new})
    return new


def reindex(channel: Path) -> Reindexed:
    """Hash every file, and write the index anew."""
    with surveyed(channel, every_subdir(channel), thorough=True) as surveys:
        found = surveys.values()
        before = {each.folder / name for each in found for name in each.stored.records}
        after = {each.folder / name for each in found for name in each.records}
        changed = {each.folder / name for each in found for name in each.changed} & after
        unusable = {e.folder / name: f"it {why}" for e in found for name, why in e.unusable.items()}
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
    """An index that only a solver reads. Each path ends in SUBDIR/FILE."""
    for subdir in (platform, "noarch"):
        own = {path.name: each for path, each in listed.items() if path.parent.name == subdir}
        (folder / subdir).mkdir(parents=True, exist_ok=True)
        (folder / subdir / INDEX).write_bytes(repodata.render(Listing(folder / subdir, own)))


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
        yield {listing.folder.name: survey(listing, thorough) for listing in stored}


def commit(surveys: Surveys, arrivals: Mapping[Path, Path] = {}) -> None:
    """Write what the surveys list. `arrivals` gives each new file's place, and where it is now."""
    has_changed = False
    with ExitStack() as undo, ExitStack() as writes:
        for found in surveys.values():
            is_new = not (found.folder / INDEX).exists()
            is_wanted = found.records or found.folder.name == "noarch"
            if is_new and not (is_wanted or any(repodata.derived_lists(found.folder))):
                continue
            is_changed = is_new or found.records != found.stored.records
            if is_changed:
                require_writable(found.folder / INDEX)
            if not disk.why_unwritable(found.folder / INDEX):
                _prepare(found, is_changed)
                writes.enter_context(repodata.writing(found.listing, is_changed))
            has_changed |= is_changed
        for place, source in arrivals.items():
            repodata.share(source, place.parent)
            disk.move(source, place, undo)
        # From here on some index may list them.
        undo.pop_all()
    for found in surveys.values():
        found.stored = Listing(found.folder, dict(found.records), rest=found.stored.rest)
    if has_changed and (found.folder.parent / BUNDLE).exists():
        log.warning("warning: this channel is a bundle, and its SHA256SUMS no longer holds")


def _prepare(found: Survey, is_changed: bool) -> None:
    if not found.folder.exists():
        found.folder.mkdir()
        repodata.share(found.folder, found.folder)
        disk.sync(found.folder.parent)
    disk.sweep_temporaries(found.folder)
    if found.has_hashed and not is_changed:
        with suppress(OSError):
            os.utime(found.folder / INDEX)  # So that they are not hashed each time.


def require_unchanged(surveys: Surveys, but: Collection[Path] = ()) -> None:
    paths = (each.folder / name for each in surveys.values() for name in each.changed)
    if changed := [str(path) for path in paths if path not in but]:
        raise Error(
            f"other bytes than the index lists are in {first_few(changed)}. Nothing was changed. "
            "Put the original back, or `gpu-recipes remove` the file. `gpu-recipes index` lists "
            "it as it is now, which breaks the lock files that name it."
        )


def require_room(surveys: Surveys, places: Iterable[Path]) -> None:
    """Refuse a new name that is taken, was removed by the owner, or could not be written."""
    for place in places:
        found, name = surveys[place.parent.name], place.name
        if name in found.records:
            continue
        require_writable(found.folder.parent / INCOMING)
        require_writable(found.folder / INDEX)
        if found.patches.withhold(name):
            raise Error(
                f"{place} is one that the channel's owner has removed, so it stays out. Use "
                "another --channel, or take it off the index's `removed` list and its patches."
            )
        if os.path.lexists(place):
            reason = found.unusable.get(name, "is not a file")
            raise Error(f"{place} is in the way, and {reason}. Delete it, and run this again.")


def require_writable(path: Path) -> None:
    if reason := disk.why_unwritable(path):
        raise Error(
            f"the channel cannot be changed: {reason}.\nAnother one can be named with --channel."
        )


def report(surveys: Surveys) -> None:
    """Say what was done to the channel by hand."""
    warn_of_unusable(surveys)
    for found in surveys.values():
        if gone := [name for name in found.stored.records if name not in found.records]:
            log.info("gone from %s, so no longer listed: %s", found.folder, first_few(gone))
        if new := [name for name in found.records if name not in found.stored.records]:
            log.info("found in %s, and now listed: %s", found.folder, first_few(new))


def warn_of_unusable(surveys: Surveys) -> None:
    for found in surveys.values():
        for name, reason in found.unusable.items():
            log.warning("warning: passed over %s: it %s", found.folder / printable(name), reason)
