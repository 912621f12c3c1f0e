"""Changing a local channel, which other processes and other indexers may change too.

Each change takes the channel's lock, surveys its files, and commits the index, channel.yaml and
the lock files together.
"""

import logging
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_recipes.channel import (
    contents,
    journal,
    locks,
    page,
    ranking,
    receipt,
    repodata,
    requests,
    served,
    text_files,
)
from gpu_recipes.channel import index as channels
from gpu_recipes.channel.contents import LONE_HOST_BUILD, Contents
from gpu_recipes.channel.incoming import Incoming
from gpu_recipes.channel.index import SUBDIRS, Surveys
from gpu_recipes.channel.journal import Journal
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.published import Entry, now, time_of
from gpu_recipes.channel.requests import Requests
from gpu_recipes.channel.survey import survey_subdir
from gpu_recipes.check.signed_list import Signed
from gpu_recipes.formats.conda_reader import SUFFIXES
from gpu_recipes.util import disk
from gpu_recipes.util.errors import Error, first_few

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Transaction:
    channel: Path
    surveys: Surveys
    recorded: Requests
    """As channel.yaml has them."""
    contents: Contents
    """As the files have them."""

    def require_possible(self, after: Contents, is_locked: bool = False) -> None:
        """Refuse now what `commit` would refuse after the downloads and builds."""
        before, channel = self.contents, self.channel
        channels.require_unchanged(
            self.surveys,
            but=[channel / path for path in before.damaged if path not in after.records],
        )
        new = sorted(after.records.keys() - before.files)
        channels.require_addable(self.surveys, [channel / path for path in new], is_locked)
        if after.records != before.records:
            for name in self.texts(after):
                channels.require_writable(channel / name)

    def commit(self, after: Contents, incoming: Incoming, winners: Collection[Path] = ()) -> None:
        """Make the channel hold `after`. Solvers will take the `winners` over equal builds."""
        before, surveys, channel = self.contents, self.surveys, self.channel
        self.require_possible(after, is_locked=True)
        new = [path for path in after.records if path not in before.records]
        if any(path.name in surveys[path.parts[0]].stored.records for path in new):
            # The index still lists a deleted file of the same name. Drop that record first, or a
            # kill could leave it describing the new file.
            channels.commit(surveys)
        dropped = [path for path in before.records if path not in after.records]
        for path in dropped:
            surveys[path.parts[0]].records.pop(path.name, None)
        for path in new:
            surveys[path.parts[0]].add(path.name, incoming.infos[path], Entry(), now())
        for path in incoming.tested:
            surveys[path.parts[0]].untested.discard(path.name)
        times = {p: time_of(r) for p, r in after.records.items() if p in before.records}
        self._redate(ranking.later_times(before.records, times))
        self._redate(ranking.winning_times(_records(surveys), winners, now()))
        records, kept = _records(surveys), after.files
        listed = {p: record for p, record in records.items() if record != before.records.get(p)}
        arriving = {path: incoming.files[path] for path in new if path in incoming.files}
        change = Journal(
            arriving=(*arriving,),
            listed=listed,
            untested=tuple(p for p in listed if p.name in surveys[p.parts[0]].untested),
            dropped=(*dropped,),
            deleted=tuple(p for p in (*dropped, *before.requests.unlisted) if p not in kept),
            texts=self.texts(replace(after, records=records)),
        )
        if text := change.texts.get(requests.FILE):
            requests.parse(text.encode(), f"the new {requests.FILE}")  # It would stop every user.
        for name in change.texts:
            channels.require_writable(channel / name)
        channels.commit(surveys, {channel / p: file for p, file in arriving.items()}, change)
        page.refresh(channel)
        warn_if_stale(channel)

    def _redate(self, times: Mapping[Path, int]) -> None:
        """Their indexed_timestamp stays, so a client's cut-off date admits the same packages."""
        for path, time in times.items():
            records = self.surveys[path.parts[0]].records
            records[path.name] = {**records[path.name], "timestamp": time}
            # If both the index and published.json are deleted, `index` goes by the file's mtime.
            with suppress(OSError):
                os.utime(self.channel / path)
        if names := [path.name for path in times if path in self.contents.records]:
            log.info(
                "dated anew, so that solvers take them over equal builds: %s", first_few(names)
            )

    def texts(self, after: Contents) -> dict[str, str]:
        return text_files.changes(self.channel, self.recorded, self.contents, after)

    def follow_files(self) -> None:
        """Commit the changes that were made by hand. A channel with no channel.yaml gets none."""
        now_listed = replace(self.contents, records=_records(self.surveys))
        texts = self.texts(now_listed) if (self.channel / requests.FILE).exists() else {}
        texts = {n: text for n, text in texts.items() if not disk.why_unwritable(self.channel / n)}
        channels.commit(self.surveys, journal=Journal(texts=texts))
        page.refresh(self.channel)


def warn_if_stale(channel: Path) -> None:
    with suppress(Error):
        if (signed := Signed.in_folder(channel)) and served.read(channel).is_stale(signed):
            log.warning("warning: the channel's signature is now stale; run `gpu-recipes sign`")


def _records(surveys: Surveys) -> dict[Path, Record]:
    return {Path(subdir, n): r for subdir in surveys for n, r in surveys[subdir].records.items()}


@contextmanager
def _locked(channel: Path) -> Iterator[None]:
    """Take the channel's lock, and then finish or undo a change that was interrupted."""
    with disk.locked(channel / ".lock", f"changing {channel}"):
        if interrupted := journal.to_finish(channel):
            _finish(channel, interrupted)
        yield


@contextmanager
def opened(channel: Path, thorough: bool = False, lock: bool = True) -> Iterator[Transaction]:
    """Survey the channel under its lock, which a commit needs."""
    with _locked(channel) if lock else nullcontext():
        recorded = requests.read(channel)
        if retired := [path for path in receipt.retired(channel) if path not in recorded.unlisted]:
            recorded = replace(recorded, unlisted=(*recorded.unlisted, *retired))
        surveys = _surveys(channel, recorded.unlisted, thorough)
        # A file that was overwritten is known by the record that it was published with.
        damaged = {
            Path(s, n): surveys[s].stored.records[n] for s in surveys for n in surveys[s].changed
        }
        on_disk = tuple(path for path in recorded.unlisted if (channel / path).is_file())
        held = contents.of_folder(
            channel, replace(recorded, unlisted=on_disk), _records(surveys) | damaged
        )
        held = replace(
            held,
            patches={subdir: survey.patches for subdir, survey in surveys.items()},
            damaged={*damaged},
            untested={Path(subdir, n) for subdir in surveys for n in surveys[subdir].untested},
        )
        yield Transaction(channel, surveys, recorded, held)


def _surveys(channel: Path, unlisted: Collection[Path], thorough: bool = False) -> Surveys:
    subdirs = channels.every_subdir(channel) if channel.exists() else SUBDIRS
    stored = {subdir: repodata.read(channel / subdir) for subdir in subdirs}
    for listing in stored.values():
        repodata.require_changeable(listing)
    return {
        subdir: survey_subdir(listing, thorough, {p.name for p in unlisted if p.parts[0] == subdir})
        for subdir, listing in stored.items()
    }


def _warn_of_broken(surveys: Surveys) -> None:
    """Name the packages that need one which was deleted by hand."""
    stored = {Path(s, name): r for s in surveys for name, r in surveys[s].stored.records.items()}
    if gone := stored.keys() - _records(surveys).keys():
        from gpu_recipes.channel.needs import Needs  # It needs rattler.
        from gpu_recipes.channel.remove import unmet

        if broken := sorted({path.name for path, _ in unmet(gone, Needs(stored))}):
            remedy = "Build that again, or `remove` them"
            log.warning("warning: these need a deleted package: %s. %s", first_few(broken), remedy)


def _finish(channel: Path, change: Journal) -> None:
    unlisted = [*requests.read(channel).unlisted, *change.dropped, *change.deleted]
    unlisted += receipt.retired(channel)
    surveys = _surveys(channel, [path for path in unlisted if path not in change.listed])
    for survey in surveys.values():
        survey.records |= {n: survey.stored.records[n] for n in survey.changed}
    for path in change.dropped:
        surveys[path.parts[0]].records.pop(path.name, None)
    for path, record in change.listed.items():
        if path.name in (survey := surveys[path.parts[0]]).records:
            survey.records[path.name] = record
            survey.untested |= {path.name} if path in change.untested else set()
    channels.commit(surveys)
    change.finish(channel)
    page.refresh(channel)


@contextmanager
def refreshing(channel: Path) -> Iterator[Transaction]:
    """Survey a channel. If the block passes, update it for files added or deleted by hand."""
    is_writable = os.access(channel, os.W_OK)
    with opened(channel, lock=is_writable) as transaction:
        yield transaction
        if transaction.contents.damaged:
            return
        subdirs = transaction.surveys.values()
        differs = (survey.records.keys() != survey.stored.records.keys() for survey in subdirs)
        if not is_writable and any(differs):
            raise Error(f"the index of {channel} disagrees with its files, and may not be written")
        channels.report(transaction.surveys)
        _warn_of_broken(transaction.surveys)
        if is_writable and any(survey.records or survey.stored.records for survey in subdirs):
            disk.sweep(channel, channels.INCOMING)
            transaction.follow_files()


@contextmanager
def reading(channel: Path) -> Iterator[None]:
    """For reading: wait for a change that is under way, and finish one that was interrupted."""
    is_ours = (channel / ".lock").exists() and os.access(channel / ".lock", os.W_OK)
    with _locked(channel) if is_ours and os.access(channel, os.W_OK) else nullcontext():
        yield


def finish_interrupted(channel: Path) -> None:
    if (channel / journal.FILE).exists():
        with reading(channel):
            pass


@dataclass(frozen=True)
class Reindexed:
    count: int
    added: Sequence[Path]
    dropped: Sequence[Path]
    changed: Sequence[Path]
    passed_over: Mapping[Path, str]


def reindex(channel: Path) -> Reindexed:
    """Hash every file, and write the index anew."""
    channels.every_subdir(channel)  # Refuses a folder that is no channel, before the lock makes it.
    with opened(channel, thorough=True) as transaction:
        subdirs = transaction.surveys.values()
        before = {survey.folder / name for survey in subdirs for name in survey.stored.records}
        after = {survey.folder / name for survey in subdirs for name in survey.records}
        changed = {survey.folder / name for survey in subdirs for name in survey.changed} & after
        unusable = {
            survey.folder / name: f"it {why}"
            for survey in subdirs
            for name, why in survey.unusable.items()
        }
        _warn_of_broken(transaction.surveys)
        transaction.follow_files()
    warn_if_stale(channel)
    channels.warn_of_unusable(transaction.surveys)
    if loose := sorted(path.name for path in channel.iterdir() if path.name.endswith(SUFFIXES)):
        log.warning("warning: in no platform's folder, so not listed: %s", first_few(loose))
    if names := sorted(path.name for path in changed):
        log.warning("warning: other bytes break the lock files that name %s", first_few(names))
    for request in transaction.recorded.environments:
        lock, file = transaction.contents.locks[request.key], channel / locks.path_of(request)
        gone = [path.name for path in locks.ours_in(lock) if channel / path not in after]
        if gone or (not lock and file.exists()):
            fault = f"names {first_few(gone)}" if gone else "is no explicit list of packages"
            remedy = "The next `build`, `merge` or `remove` solves it again"
            log.warning("warning: %s %s. %s", file, fault, remedy)
    for path in sorted(transaction.contents.lone_host_builds):
        log.warning("warning: %s", LONE_HOST_BUILD.format(path.name))
    return Reindexed(
        len(after), sorted(after - before), sorted(before - after), sorted(changed), unusable
    )
