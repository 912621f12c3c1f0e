"""Ranking the copies of one file that the blobs hold, by version and by where each lies."""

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
    is_stray: bool = False
    """Whether it lies apart from the toolkit's other libraries."""


class Fit(IntEnum):
    OLDER = 0
    UNKNOWN = 1
    """Newer than the rules expect, or with no number."""
    AGREES = 2
    EXACT = 3


@dataclass(frozen=True)
class Copy:
    release: VendorRelease
    candidate: Candidate

    @property
    def root(self) -> tuple[str, ...]:
        return _root(self.candidate.wanted.folder, self.release.search.vendor_folders)

    @property
    def preferred(self) -> bool:
        return self.candidate.member in self.release.search.prefer

    @property
    def in_vendor_folder(self) -> bool:
        return self.root != self.candidate.wanted.folder

    @cached_property
    def named(self) -> bool:
        """Whether its blob, a container or a folder is called after its library's component."""
        return any(map(self._is_components, (*self._holders, *self.candidate.wanted.folder)))

    @cached_property
    def fit(self) -> Fit:
        wanted, binary = self.candidate.wanted, self.candidate.binary
        if not (wanted.library and wanted.is_shared):
            return Fit.AGREES
        in_soname = versions.numbers(binary.soname.partition(".so")[2]) if binary else ()
        return fit(in_soname or wanted.version, wanted.library.number)

    @cached_property
    def version(self) -> Numbers:
        """Its name's number, completed from the blob's: a wheel's libNAME.so.12 may be 12.9.1."""
        own = self.candidate.wanted.version
        names = filter(self._is_components, self._holders)
        stated = (versions.numbers(text) for name in names for text in _DOTTED.findall(name))
        return next((each for each in stated if own and each[: len(own)] == own), own)

    @property
    def _holders(self) -> Sequence[str]:
        containers = (path.rpartition("/")[2] for path in self.candidate.containers)
        return (self.candidate.blob.name, *containers)

    def _is_components(self, name: str) -> bool:
        if not (library := self.candidate.wanted.library):
            return False
        if claimed := self.release.component_of(name):
            return claimed == library.component
        return library.component in name.lower()

    @property
    def names_a_component(self) -> bool:
        """Whether a folder above it is named after any component.

        Headers have no known component.
        """
        names = filter(None, self.release.components)
        return any(name in folder.lower() for name in names for folder in self.root)

    @property
    def is_alone_in_component(self) -> bool:
        """Whether its blob holds one component alone, and so no tool with private copies."""
        bundled = self.release.search.is_installer or self.candidate.containers
        return not bundled and bool(self.release.component_of(self.candidate.blob.name))

    def is_patch(self, marker: "Copy") -> bool:
        """Whether it comes from a patch. A patch has no marker, so its folders tell nothing."""
        return self.release.search.is_installer and self.candidate.blob != marker.candidate.blob

    def is_buried(self, marker: "Copy | None") -> bool:
        """Whether its tree starts deeper than the toolkit's, as a tool's or an old one does."""
        if not (marker and marker.in_vendor_folder) or self.is_patch(marker):
            return False
        return len(self.root) > len(marker.root)

    def is_other_product(self, marker: "Copy | None") -> bool:
        """Whether it is outside the marker's tree, in a container that no component claims."""
        if not (marker and self.candidate.containers) or self.root == marker.root:
            return False
        return not self.release.component_of(self._holders[-1])

    def is_home(self, marker: "Copy | None") -> bool:
        """Whether it is in the marker's tree, or in its own component's folder beside that."""
        if not (marker and marker.in_vendor_folder) or self.is_patch(marker):
            return True
        beside = self.named and not self.is_buried(marker)
        return self.in_vendor_folder and (beside or self.root == marker.root)

    def nearness(self, marker: "Copy | None") -> tuple[int, ...]:
        """A rank for copies with one name. The toolkit's own gets the highest."""
        tidy = (self.in_vendor_folder, -len(self.root))
        if not marker:
            return (self.named, *tidy)
        beside = self.candidate.wanted.folder == marker.candidate.wanted.folder
        shared = (self.root == marker.root) + beside
        # If the marker has a component's folder to itself, then so do the others.
        return (self.named, shared, *tidy) if marker.named else (shared, self.named, *tidy)


class Ranking:
    """Ranks rival copies by their number, and by how near they lie to the release marker."""

    def __init__(
        self, release: VendorRelease, order: Mapping[Blob, int], every: Sequence[Candidate]
    ) -> None:
        self._release, self._order = release, order
        libraries = self._usable([each for each in every if each.wanted.library])
        company = defaultdict(set)
        for each in libraries:
            company[each.root].add(each.candidate.wanted.slot)
        slot = ("library", release.search.marker.library)
        markers = [each for each in libraries if each.candidate.wanted.slot == slot]

        def rank(each: Copy) -> Rank:
            return (
                # A link's name says less than its file's, and so would fit more releases.
                not each.candidate.symbolic,
                # Or an installer could pass for the release before, whose copy it also holds.
                each.in_vendor_folder,
                is_of_release(release, each.candidate),
                *self._freshness(each),
                each.named,
                len(company[each.root]),
                -len(each.root),
            )

        # The user may prefer another copy, but that does not move the toolkit.
        self._marker = next(iter(_tied(markers, lambda e: (*rank(e), e.preferred))), None)
        self.taken_marker = self._best(markers, rank)

    def library(self, copies: Sequence[Candidate]) -> Choice | None:
        marker, usable = self._marker, self._usable(copies)
        if marker and marker.candidate.wanted.slot == copies[0].wanted.slot:
            best = self.taken_marker
        else:
            best = self._best(
                [each for each in usable if self._may_serve(each)],
                lambda e: (e.fit, e.is_home(marker), *self._freshness(e), e.nearness(marker)),
            )
        if not best:
            return None
        winner, version = best.candidate, best.candidate.wanted.version
        aliases = {
            each.wanted.name
            for each in copies
            if each.points_to
            and each.sha256 == winner.sha256
            and version[: len(each.wanted.version)] == each.wanted.version
        }
        return Choice(winner, tuple(sorted(aliases)), self._is_stray(best))

    def companions(
        self, slots: Sequence[Sequence[Candidate]], libraries: Sequence[Choice]
    ) -> list[Choice]:
        """Headers, stubs and the like have no number, so only their place can speak for them."""
        roots = {Copy(self._release, choice.winner).root for choice in libraries}
        marker = self._marker

        def is_own(each: Copy) -> bool:
            placed = each.root in roots or not each.is_buried(marker)
            return each.preferred or (placed and not each.is_other_product(marker))

        def rank(each: Copy) -> Rank:
            known = each.root in roots or each.names_a_component
            return (*self._freshness(each), known, each.nearness(marker))

        found = (self._best([*filter(is_own, self._usable(copies))], rank) for copies in slots)
        return [Choice(best.candidate) for best in found if best]

    def licence(self, copies: Sequence[Candidate]) -> Candidate | None:
        """The toolkit's own licence text, not a tool's. If there are several, the longest."""
        release, marker = self._release, self._marker

        def rank(each: Copy) -> Rank:
            text = each.candidate
            own = each.is_alone_in_component
            own |= bool(marker and marker.root[: len(each.root)] == each.root)
            own |= any(map(release.component_of, each.root))
            name = -release.search.licences.index(text.wanted.name)
            return (name, own, text.size, -self._order[text.blob])

        best = self._best(self._usable(copies), rank)
        return best.candidate if best else None

    def _usable(self, copies: Sequence[Candidate]) -> list[Copy]:
        return [
            Copy(self._release, each)
            for each in copies
            if each.file
            and not is_foreign(self._release, each)
            and (not each.wanted.is_shared or (each.binary and each.binary.dynamic))
        ]

    def _may_serve(self, each: Copy) -> bool:
        """A tool's own copy will do only if its number fits, and the library is required."""
        library = each.candidate.wanted.library
        optional = library and library.optional
        if each.preferred:
            return True
        if each.fit >= Fit.AGREES and (each.named or not optional):
            return True
        return each.fit > Fit.OLDER and each.is_home(self._marker)

    def _freshness(self, each: Copy) -> Rank:
        """The newest version, then the later blob, so that a patch replaces what it patches."""
        return (not each.candidate.symbolic, each.version, self._order[each.candidate.blob])

    def _best(self, copies: list[Copy], rank: Callable[[Copy], Rank]) -> Copy | None:
        tied = _tied(copies, lambda each: (each.preferred, *rank(each)))
        if tied and tied[0].candidate.wanted.library:
            _refuse_tie([each.candidate for each in tied])
        return tied[0] if tied else None

    def _is_stray(self, best: Copy) -> bool:
        # A static library may lie with the compiler, as in old Windows installers.
        apart = best.candidate.wanted.is_shared or best.is_buried(self._marker)
        return apart and not (best.named or best.preferred or best.is_home(self._marker))


def is_foreign(release: VendorRelease, candidate: Candidate) -> bool:
    return bool(candidate.binary and not candidate.binary.is_for(release.target))


def is_of_release(release: VendorRelease, marker: Candidate) -> bool:
    rule = release.search.marker
    number = marker.wanted.version[: rule.digits]
    return not number or fit(number, rule.expected) >= Fit.AGREES


def fit(found: Numbers, expected: Numbers) -> Fit:
    """12 agrees with 12.4. An exact match ranks higher, to tell a DLL numbered 10 from 10.0."""
    if not expected:
        return Fit.AGREES
    if not found:
        return Fit.UNKNOWN
    if found[: len(expected)] == expected[: len(found)]:
        return Fit.EXACT if found == expected else Fit.AGREES
    return Fit.OLDER if found < expected else Fit.UNKNOWN


def _tied(copies: Sequence[Copy], rank: Callable[[Copy], Rank]) -> list[Copy]:
    """The copies that share the highest rank, with the shortest path first."""
    ranks = list(map(rank, copies))
    best = max(ranks, default=())
    tied = (each for each, own in zip(copies, ranks, strict=True) if own == best)
    return sorted(tied, key=lambda each: (len(each.candidate.member), each.candidate.member))


def _refuse_tie(tied: Sequence[Candidate]) -> None:
    if len({each.sha256 for each in tied}) > 1:
        listed = "".join(
            f"\n  --prefer {printable(shlex.quote(each.member))}  (sha256 {each.sha256})"
            for each in tied
        )
        raise BlobError(
            tied[0].blob.name,
            f"holds different candidates for {tied[0].wanted.slot[1]}, and nothing tells which is "
            f"the toolkit's own. Pass one of:{listed}",
        )


@cache
def _root(folder: tuple[str, ...], vendor_folders: tuple[str, ...]) -> tuple[str, ...]:
    """The folder, less the longest ending that is one of the vendor's."""
    endings = [each.lower().split("/") for each in vendor_folders]
    lengths = (len(ending) for ending in endings if _ends_with(folder, ending))
    return folder[: len(folder) - max(lengths, default=0)]


def _ends_with(folder: Sequence[str], patterns: Sequence[str]) -> bool:
    last = [name.lower() for name in folder[-len(patterns) :]]
    return len(last) == len(patterns) and all(map(fnmatchcase, last, patterns))
