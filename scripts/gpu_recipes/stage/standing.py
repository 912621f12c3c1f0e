"""How a member stands in the blobs: does its number fit the release, and does it lie where the
toolkit's own files do? The second is judged from where the release marker lies.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from fnmatch import fnmatchcase
from functools import cache, cached_property

from gpu_recipes import versions
from gpu_recipes.plan.model import Plan
from gpu_recipes.stage.collect import Candidate

Numbers = tuple[int, ...]
_DOTTED = re.compile(r"\d+(?:\.\d+)+")


class Fit(IntEnum):
    OLDER = 0
    UNKNOWN = 1
    """Newer than the rules expect, or with no number."""
    AGREES = 2
    EXACT = 3


def fit(found: Numbers, expected: Numbers) -> Fit:
    """12 agrees with 12.4. An exact match ranks higher, to tell a DLL numbered 10 from 10.0."""
    if not expected:
        return Fit.AGREES
    if not found:
        return Fit.UNKNOWN
    if found[: len(expected)] == expected[: len(found)]:
        return Fit.EXACT if found == expected else Fit.AGREES
    return Fit.OLDER if found < expected else Fit.UNKNOWN


@dataclass(frozen=True)
class Standing:
    plan: Plan
    candidate: Candidate

    @property
    def root(self) -> tuple[str, ...]:
        return _root(self.candidate.wanted.folder, self.plan.rules.vendor_folders)

    @property
    def preferred(self) -> bool:
        return self.candidate.member in self.plan.prefer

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
        if claimed := self.plan.rules.component_of(name):
            return claimed == library.component
        return library.component in name.lower()

    @property
    def names_a_component(self) -> bool:
        """Whether a folder above it is named after any component.

        Headers have no known component.
        """
        names = self.plan.rules.components
        return any(name in folder.lower() for name in names for folder in self.root)

    @property
    def is_alone_in_component(self) -> bool:
        """Whether its blob holds one component alone, and so no tool with private copies."""
        bundled = self.plan.from_installer or self.candidate.containers
        return not bundled and bool(self.plan.rules.component_of(self.candidate.blob.name))

    def is_patch(self, marker: "Standing") -> bool:
        """Whether it comes from a patch. A patch has no marker, so its folders tell nothing."""
        return self.plan.from_installer and self.candidate.blob != marker.candidate.blob

    def is_buried(self, marker: "Standing | None") -> bool:
        """Whether its tree starts deeper than the toolkit's, as a tool's or an old one does."""
        if not (marker and marker.in_vendor_folder) or self.is_patch(marker):
            return False
        return len(self.root) > len(marker.root)

    def is_other_product(self, marker: "Standing | None") -> bool:
        """Whether it is outside the marker's tree, in a container that no component claims."""
        if not (marker and self.candidate.containers) or self.root == marker.root:
            return False
        return not self.plan.rules.component_of(self._holders[-1])

    def is_home(self, marker: "Standing | None") -> bool:
        """Whether it is in the marker's tree, or in its own component's folder beside that."""
        if not (marker and marker.in_vendor_folder) or self.is_patch(marker):
            return True
        beside = self.named and not self.is_buried(marker)
        return self.in_vendor_folder and (beside or self.root == marker.root)

    def nearness(self, marker: "Standing | None") -> tuple[int, ...]:
        """A rank for copies with one name. The toolkit's own gets the highest."""
        tidy = (self.in_vendor_folder, -len(self.root))
        if not marker:
            return (self.named, *tidy)
        beside = self.candidate.wanted.folder == marker.candidate.wanted.folder
        shared = (self.root == marker.root) + beside
        # If the marker has a component's folder to itself, then so do the others.
        return (self.named, shared, *tidy) if marker.named else (shared, self.named, *tidy)


@cache
def _root(folder: tuple[str, ...], vendor_folders: tuple[str, ...]) -> tuple[str, ...]:
    """The folder, less the longest ending that is one of the vendor's."""
    endings = [each.lower().split("/") for each in vendor_folders]
    lengths = (len(ending) for ending in endings if _ends_with(folder, ending))
    return folder[: len(folder) - max(lengths, default=0)]


def _ends_with(folder: Sequence[str], patterns: Sequence[str]) -> bool:
    last = [name.lower() for name in folder[-len(patterns) :]]
    return len(last) == len(patterns) and all(map(fnmatchcase, last, patterns))
