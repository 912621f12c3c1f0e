"""The members that were not read, and what they say when something wanted is missing."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.stage.select import Selector
from gpu_recipes.util.errors import first_few, printable

_NOTABLE = re.compile(r".*\.(so[\d.]*|a|dll|lib|bc|deb|run|msi|rpm|exe|7z|zip|tar[\w.]*)", re.I)
_MOST_FOLDERS, _MOST_ALIKE = 12, 4


class Inventory:
    def __init__(self, release: VendorRelease, thorough: bool) -> None:
        self._release, self._thorough, self._selectors = release, thorough, dict[str, Selector]()
        self.passed: dict[Blob, list[tuple[str, ...]]] = defaultdict(list)
        """By blob, the members that were not read. Each is its containers' paths, then its own."""

    def selector(self, blob: Blob) -> Selector:
        component = self._release.component_of(blob.name)
        if component not in self._selectors:
            self._selectors[component] = Selector(self._release, component, self._thorough)
        return self._selectors[component]

    def _notable(self) -> Iterator[str]:
        every = (member[-1] for members in self.passed.values() for member in members)
        return filter(_NOTABLE.fullmatch, every)

    def hid(self, missing: Sequence[str]) -> bool:
        """Whether a short cut hid one of these libraries, or a container that may hold it."""
        thorough = Selector(self._release, "", thorough=True)
        return not self._thorough and any(
            thorough.opens(path) or ((w := thorough.classify(path)) and w.slot[1] in missing)
            for path in self._notable()
        )

    def describe(self, missing: Sequence[str], read: Sequence[str]) -> str:
        """Lines for an error: the members named like the missing ones, then the fullest folders."""
        folders: dict[str, list[str]] = defaultdict(list)
        paths = sorted({*self._notable(), *filter(_NOTABLE.fullmatch, read)})
        for path in paths:
            folders[posixpath.dirname(path)].append(posixpath.basename(path))
        alike = [
            p for p in paths if any(m.lower() in posixpath.basename(p).lower() for m in missing)
        ]
        lines = [f"passed over: {path}" for path in alike[:_MOST_ALIKE]]
        for folder in sorted(folders, key=lambda each: -len(folders[each]))[:_MOST_FOLDERS]:
            lines.append(f"found in {folder or '.'}/: {first_few(folders[folder])}")
        return "".join(f"\n  {printable(line)}" for line in lines)
