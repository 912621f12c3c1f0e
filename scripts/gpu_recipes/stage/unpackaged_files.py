"""The members that were not staged, for `ignored` and `left_out` in the config yaml.

A member is ignored if a rule says so, and left out otherwise. One package lists it, and that is the
same package whichever others are built with it.
"""

import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from gpu_recipes.formats.config_yaml import Config, Omission
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.stage.choose import Selection
from gpu_recipes.stage.collect import Candidate
from gpu_recipes.stage.ranking import is_foreign
from gpu_recipes.stage.select import LICENCE, Inventory
from gpu_recipes.util.errors import first_few, printable

log = logging.getLogger(__name__)

_NO_RULE = "no rule takes it"
_FOLDER_DEPTH = 3


class _Group(NamedTuple):
    blob: str
    reason: str
    ignored: bool
    package: str


class UnpackagedFiles:
    def __init__(
        self,
        release: VendorRelease,
        selection: Selection,
        inventory: Inventory,
        as_one: bool = False,
    ) -> None:
        """With `as_one`, as in `extract`, files of packages not asked for count as ignored."""
        self._release, self._members = release, defaultdict[_Group, set[str]](set)
        for blob in selection.blobs:
            selector = inventory.selector(blob)
            for member in inventory.unread[blob]:
                path = member[-1]
                if wanted := selector.claim(path):
                    elsewhere = wanted.package if wanted.package not in release.chosen else "--dev"
                else:
                    elsewhere = selector.inner_component(path)
                if not elsewhere:
                    because = selector.why_ignored(path)
                    self._add(blob, member, because or _NO_RULE, ignored=bool(because))
                elif as_one:
                    self._add(blob, member, f"they come with {elsewhere}", ignored=True)
        for copy in selection.candidates:
            if reason := _why_not_taken(release, selection, copy):
                # The package that wants it may not be one that reads this blob.
                readers, wanting = release.readers(copy.blob.name), copy.wanted.package
                owner = next((r for r in readers if wanting in release.with_included([r])), "")
                self._add(copy.blob, (*copy.containers, copy.path), reason, False, owner)

    def _add(
        self, blob: Blob, member: tuple[str, ...], reason: str, ignored: bool, package: str = ""
    ) -> None:
        """List a member under `package`, or else under the first chosen one that reads it."""
        release = self._release
        inside = (release.component_of(path.rpartition("/")[2]) for path in member[-2::-1])
        readers = next(filter(None, map(release.readers_of, inside)), release.readers(blob.name))
        package = package or next(
            name for name in (*readers, *release.holding_files) if name in release.chosen
        )
        # A tar may hold names that are not UTF-8, and YAML cannot.
        name, reason = (
            text.encode(errors="replace").decode() for text in ("!/".join(member), reason)
        )
        self._members[_Group(blob.name, reason, ignored, package)].add(name)

    def _omissions(self, packages: Collection[str], ignored: bool) -> tuple[Omission, ...]:
        joined: dict[tuple[str, str], set[str]] = defaultdict(set)
        for group, members in self._members.items():
            if group.ignored == ignored and group.package in packages:
                joined[group.blob, group.reason] |= members
        return tuple(
            Omission(blob, reason, len(members), _listed(members, by_folder))
            for (blob, reason), members in sorted(joined.items())
            for by_folder in [ignored or (self._release.search.is_installer and reason == _NO_RULE)]
        )

    def added_to(self, record: Config, packages: Sequence[str]) -> Config:
        left_out, ignored = (self._omissions(packages, flag) for flag in (False, True))
        return replace(record, left_out=left_out, ignored=ignored)

    def report(self) -> None:
        for omission in self._omissions(self._release.chosen, ignored=False):
            said = first_few([*map(printable, omission.members)])
            log.warning("left out: %s (in %s: %s)", said, omission.blob, printable(omission.reason))


def _why_not_taken(release: VendorRelease, selection: Selection, copy: Candidate) -> str:
    """Why a candidate was left out. Empty if its content was staged, under whatever name."""
    if copy.wanted.kind == LICENCE:
        first = release.readers(copy.blob.name)[0]
        staged = (text.sha256 for text in selection.licences.get(first, ()))
        return "" if copy.sha256 in staged or copy.points_to else "another licence text was taken"
    choice = selection.choices.get(copy.wanted.slot)
    if choice and (copy.sha256 == choice.winner.sha256 or (copy.points_to and copy.wanted.library)):
        return ""
    if copy.binary and is_foreign(release, copy):
        return f"it is for {copy.binary.machine}"
    if not copy.file:
        return "it is a link that leads to no wanted file"
    if choice:
        return (
            f"passed over for {choice.winner.member}"
            if copy.wanted.library
            else "passed over for another copy"
        )
    return "it is not the release's own"


def _listed(members: Collection[str], by_folder: bool) -> tuple[str, ...]:
    """The members' names. With `by_folder`, several in one folder are listed as that folder."""
    folders = defaultdict(list)
    for member in members:
        outer, mark, path = member.rpartition("!/")
        folder = "".join(f"{name}/" for name in path.split("/")[:-1][:_FOLDER_DEPTH])
        folders[outer + mark + folder if by_folder and folder else member].append(member)
    return tuple(sorted(key if len(group) > 1 else group[0] for key, group in folders.items()))
