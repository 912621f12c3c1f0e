"""Ranking the copies of one file that the blobs hold, by version and by where each lies.

An installer holds the toolkit's libraries, but also tools with private copies of them, and copies
from earlier releases. The marker is the library whose file name gives the release, such as
libnvrtc-builtins.so.12.4.127. It is chosen first, and its folder shows where the toolkit is.
"""

import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from fnmatch import fnmatchcase
from functools import cache, cached_property

from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.stage.collect import Candidate
from gpu_recipes.util import versions
from gpu_recipes.util.errors import BlobError, printable

Numbers = tuple[int, ...]
Rank = tuple[object, ...]
_DOTTED = re.compile(r"\d+(?:\.\d+)+")


@dataclass(frozen=True)
class Choice:
    winner: Candidate
    aliases: tuple[str, ...] = ()
    """Other names that the vendor gave this version of a library."""
    lies_apart: bool = False
    """Whether it lies apart from the toolkit's other libraries."""


class Fit(IntEnum):
    """How a library's version number compares with the one that the rules expect."""

    OLDER = 0
    UNKNOWN = 1
    """Newer than the rules expect, or with no number."""
    AGREES = 2
    EXACT = 3


@dataclass(frozen=True)
class Copy:
    """A candidate, with the facts that it is ranked by."""

    release: VendorRelease
    candidate: Candidate

    @property
    def root(self) -> tuple[str, ...]:
        """Its folder less the usual ending: builds/libcublas for builds/libcublas/lib64."""
        return _root(self.candidate.wanted.folder, self.release.search.vendor_folders)

    @property
    def preferred(self) -> bool:
        return self.candidate.member in self.release.search.prefer

    @property
    def in_vendor_folder(self) -> bool:
        """Whether its folder has one of the vendor's usual endings, such as lib64 or nvvm/bin."""
        return self.root != self.candidate.wanted.folder

    @cached_property
    def is_named(self) -> bool:
        """Whether its blob, a container or a folder is called after its library's component."""
        return any(map(self._names_its_component, (*self._archives, *self.candidate.wanted.folder)))

    @cached_property
    def fit(self) -> Fit:
        wanted, binary = self.candidate.wanted, self.candidate.binary
        if not (wanted.library and wanted.is_shared):
            return Fit.AGREES
        in_soname = versions.numbers(binary.soname.partition(".so")[2]) if binary else ()
        return fit(in_soname or wanted.version, wanted.library.number)

    @cached_property
    def version(self) -> Numbers:
        """The version in its file name, completed from the name of its blob or container.

        A wheel's libcublas.so.12 counts as 12.9.1.4 if the wheel's name has that version.
        """
        short = self.candidate.wanted.version
        names = filter(self._names_its_component, self._archives)
        stated = (versions.numbers(text) for name in names for text in _DOTTED.findall(name))
        return next((full for full in stated if short and full[: len(short)] == short), short)

    @property
    def _archives(self) -> Sequence[str]:
        """The names of its blob and of the containers around it, outermost first."""
        containers = (path.rpartition("/")[2] for path in self.candidate.containers)
        return (self.candidate.blob.name, *containers)

    def _names_its_component(self, name: str) -> bool:
        if not (library := self.candidate.wanted.library):
            return False
        if claimed := self.release.component_of(name):
            return claimed == library.component
        return library.component in name.lower()

    @property
    def names_a_component(self) -> bool:
        """Whether a folder above it is named after any component.

        This stands in for `is_named` for a header, whose own component is not known.
        """
        names = filter(None, self.release.components)
        return any(name in folder.lower() for name in names for folder in self.root)

    @property
    def is_alone_in_component(self) -> bool:
        """Whether its blob holds only one component, and so no tool's private copies."""
        bundled = self.release.search.is_installer or self.candidate.containers
        return not bundled and bool(self.release.component_of(self.candidate.blob.name))

    def is_patch(self, marker: "Copy") -> bool:
        """Whether it comes from a patch, whose folders cannot be compared with the marker's."""
        return self.release.search.is_installer and self.candidate.blob != marker.candidate.blob

    def is_nested(self, marker: "Copy | None") -> bool:
        """Whether its root is deeper than the marker's, as that of lib/nvrtc-prev/ or a tool is."""
        if not (marker and marker.in_vendor_folder) or self.is_patch(marker):
            return False
        return len(self.root) > len(marker.root)

    def is_other_product(self, marker: "Copy | None") -> bool:
        """Whether it is outside the marker's root, in a container of no known component."""
        if not (marker and self.candidate.containers) or self.root == marker.root:
            return False
        return not self.release.component_of(self._archives[-1])

    def is_in_toolkit(self, marker: "Copy | None") -> bool:
        """Whether it has the marker's root, or lies in its component's folder beside that."""
        if not (marker and marker.in_vendor_folder) or self.is_patch(marker):
            return True
        beside = self.is_named and not self.is_nested(marker)
        return self.in_vendor_folder and (beside or self.root == marker.root)

    def proximity(self, marker: "Copy | None") -> tuple[int, ...]:
        """How near it lies to the marker. This decides among copies of the same version."""
        rest = (self.in_vendor_folder, -len(self.root))
        if not marker:
            return (self.is_named, *rest)
        beside = self.candidate.wanted.folder == marker.candidate.wanted.folder
        shared = (self.root == marker.root) + beside
        # If the marker lies in a folder named after its component, the other libraries do too.
        return (self.is_named, shared, *rest) if marker.is_named else (shared, self.is_named, *rest)


class Ranking:
    """Chooses the marker, and then the best copy of any other file.

    The marker, the other libraries, the files with no version and the licence text each have a sort
    key of their own, since they weigh the same facts in different orders.
    """

    def __init__(
        self, release: VendorRelease, order: Mapping[Blob, int], candidates: Sequence[Candidate]
    ) -> None:
        self._release, self._order = release, order
        libraries = self._usable([c for c in candidates if c.wanted.library])
        libraries_in = defaultdict(set)
        for copy in libraries:
            libraries_in[copy.root].add(copy.candidate.wanted.slot)
        slot = ("library", release.search.marker.library)
        markers = [copy for copy in libraries if copy.candidate.wanted.slot == slot]

        def rank(copy: Copy) -> Rank:
            return (
                # A link's name has fewer digits than its file's, so it would fit more releases.
                not copy.candidate.symbolic,
                # This comes before the release's number. Otherwise the installer of 11.2, with
                # 11.1's copy in nvrtc-prev/, would be accepted as --version 11.1.
                copy.in_vendor_folder,
                is_of_release(release, copy.candidate),
                *self._recency(copy),
                copy.is_named,
                len(libraries_in[copy.root]),
                -len(copy.root),
            )

        # --prefer may stage another copy of the marker, but the toolkit is still where the best is.
        self._marker = next(iter(_tied(markers, lambda copy: (*rank(copy), copy.preferred))), None)
        self.taken_marker = self._best(markers, rank)

    def library(self, copies: Sequence[Candidate]) -> Choice | None:
        """The best copy of one library: by its fit, then its place, then its version."""
        marker, usable = self._marker, self._usable(copies)
        if marker and marker.candidate.wanted.slot == copies[0].wanted.slot:
            best = self.taken_marker
        else:
            best = self._best(
                [copy for copy in usable if self._is_eligible(copy)],
                lambda c: (c.fit, c.is_in_toolkit(marker), *self._recency(c), c.proximity(marker)),
            )
        if not best:
            return None
        winner, version = best.candidate, best.candidate.wanted.version
        aliases = {
            link.wanted.name
            for link in copies
            if link.points_to
            and link.sha256 == winner.sha256
            and version[: len(link.wanted.version)] == link.wanted.version
        }
        return Choice(winner, tuple(sorted(aliases)), self._lies_apart(best))

    def other_files(
        self, slots: Sequence[Sequence[Candidate]], libraries: Sequence[Choice]
    ) -> list[Choice]:
        """The best copy of each header, stub or other file that has no version in its name.

        The later blob wins, and within a blob the copy that lies with the chosen libraries.
        """
        # Only the blobs that a package reads count for it, since no others need be there.
        roots, marker = defaultdict[str, set[tuple[str, ...]]](set), self._marker
        for winner in (choice.winner for choice in libraries):
            for package in self._release.readers(winner.blob.name):
                roots[package].add(Copy(self._release, winner).root)

        def is_with_library(copy: Copy) -> bool:
            is_with_marker = bool(marker and copy.root == marker.root)
            return is_with_marker or copy.root in roots[copy.candidate.wanted.package]

        def is_eligible(copy: Copy) -> bool:
            placed = is_with_library(copy) or not copy.is_nested(marker)
            return copy.preferred or (placed and not copy.is_other_product(marker))

        def rank(copy: Copy) -> Rank:
            known = is_with_library(copy) or copy.names_a_component
            # A script with a program's name, as in bin/compute-sanitizer, only starts the program.
            is_program = copy.candidate.wanted.is_executable and bool(copy.candidate.binary)
            return (is_program, *self._recency(copy), known, copy.proximity(marker))

        bests = (self._best([*filter(is_eligible, self._usable(copies))], rank) for copies in slots)
        return [Choice(best.candidate) for best in bests if best]

    def licence(self, copies: Sequence[Candidate]) -> Candidate | None:
        """The toolkit's own licence text, not a tool's. If there are several, the longest."""
        release, marker = self._release, self._marker

        def rank(copy: Copy) -> Rank:
            text = copy.candidate
            is_toolkits = copy.is_alone_in_component
            is_toolkits |= bool(marker and marker.root[: len(copy.root)] == copy.root)
            is_toolkits |= any(map(release.component_of, copy.root))
            name = -release.search.licences.index(text.wanted.name)
            return (name, is_toolkits, text.size, -self._order[text.blob])

        best = self._best(self._usable(copies), rank)
        return best.candidate if best else None

    def _usable(self, copies: Sequence[Candidate]) -> list[Copy]:
        return [
            Copy(self._release, copy)
            for copy in copies
            if copy.file
            and not is_foreign(self._release, copy)
            and (not copy.wanted.is_shared or (copy.binary and copy.binary.dynamic))
        ]

    def _is_eligible(self, copy: Copy) -> bool:
        """Whether a copy of a library may be taken at all.

        Inside the toolkit, any version will do that is not older than expected. Elsewhere the
        version must agree, and an optional library must also have a folder or blob named after its
        component.
        """
        library = copy.candidate.wanted.library
        optional = library and library.optional
        if copy.preferred:
            return True
        if copy.fit >= Fit.AGREES and (copy.is_named or not optional):
            return True
        return copy.fit > Fit.OLDER and copy.is_in_toolkit(self._marker)

    def _recency(self, copy: Copy) -> Rank:
        """The newest version, then the later blob, so that a patch replaces what it patches."""
        return (not copy.candidate.symbolic, copy.version, self._order[copy.candidate.blob])

    def _best(self, copies: list[Copy], rank: Callable[[Copy], Rank]) -> Copy | None:
        tied = _tied(copies, lambda copy: (copy.preferred, *rank(copy)))
        if tied and tied[0].candidate.wanted.library:
            _refuse_tie([copy.candidate for copy in tied])
        return tied[0] if tied else None

    def _lies_apart(self, best: Copy) -> bool:
        # A static library may lie with the compiler, as in old Windows installers.
        apart = best.candidate.wanted.is_shared or best.is_nested(self._marker)
        return apart and not (best.is_named or best.preferred or best.is_in_toolkit(self._marker))


def is_foreign(release: VendorRelease, candidate: Candidate) -> bool:
    """Whether it is a binary for another processor or system than the target."""
    return bool(candidate.binary and not candidate.binary.is_for(release.target))


def is_of_release(release: VendorRelease, marker: Candidate) -> bool:
    rule = release.search.marker
    number = marker.wanted.version[: rule.digits]
    return not number or fit(number, rule.expected) >= Fit.AGREES


def fit(number: Numbers, expected: Numbers) -> Fit:
    """Compare a version with the expected one, as far as both go: 12 agrees with 12.4.

    An exact match ranks higher, to tell a DLL numbered 10 from one numbered 10.0.
    """
    if not expected:
        return Fit.AGREES
    if not number:
        return Fit.UNKNOWN
    if number[: len(expected)] == expected[: len(number)]:
        return Fit.EXACT if number == expected else Fit.AGREES
    return Fit.OLDER if number < expected else Fit.UNKNOWN


def _tied(copies: Sequence[Copy], rank: Callable[[Copy], Rank]) -> list[Copy]:
    """The copies that share the highest rank, with the shortest path first."""
    ranks = list(map(rank, copies))
    best = max(ranks, default=())
    tied = (copy for copy, key in zip(copies, ranks, strict=True) if key == best)
    return sorted(tied, key=lambda copy: (len(copy.candidate.member), copy.candidate.member))


def _refuse_tie(tied: Sequence[Candidate]) -> None:
    if len({copy.sha256 for copy in tied}) > 1:
        listed = "".join(
            f"\n  --prefer {printable(shlex.quote(copy.member))}  (sha256 {copy.sha256})"
            for copy in tied
        )
        raise BlobError(
            tied[0].blob.name,
            f"holds different candidates for {tied[0].wanted.slot[1]}, and nothing tells which is "
            f"the toolkit's own. Pass one of:{listed}",
        )


@cache
def _root(folder: tuple[str, ...], vendor_folders: tuple[str, ...]) -> tuple[str, ...]:
    """The folder, less the longest ending that is one of the vendor's."""
    endings = [pattern.lower().split("/") for pattern in vendor_folders]
    lengths = (len(ending) for ending in endings if _ends_with(folder, ending))
    return folder[: len(folder) - max(lengths, default=0)]


def _ends_with(folder: Sequence[str], patterns: Sequence[str]) -> bool:
    last = [name.lower() for name in folder[-len(patterns) :]]
    return len(last) == len(patterns) and all(map(fnmatchcase, last, patterns))
