"""Pins from the user's package index."""

import email
import hashlib
import io
import logging
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from packaging.requirements import Requirement
from packaging.utils import InvalidWheelFilename, parse_wheel_filename
from packaging.version import Version

from gpu_recipes.maintain.wheel_reader import glibc_needed, open_wheel, whole_wheel
from gpu_recipes.net import pip_index
from gpu_recipes.net.client import Client
from gpu_recipes.net.pip_index import IndexFile
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.recipes.package_graph import PackageGraph
from gpu_recipes.recipes.pins import Pin, PinSet
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.resolve_vendor import resolve_vendor
from gpu_recipes.recipes.settings import WheelProjects
from gpu_recipes.stage.select import Selector
from gpu_recipes.util import versions, workers
from gpu_recipes.util.errors import ChecksumError, DownloadError, UsageError
from gpu_recipes.util.targets import Target
from gpu_recipes.util.wording import counted

log = logging.getLogger(__name__)

_TARGETS = {
    Target.of("linux-64"): ("linux", "x86_64"),
    Target.of("linux-aarch64"): ("linux", "aarch64"),
    Target.of("win-64"): ("win32", "AMD64"),
}
_CONNECTIONS = 8


class WheelIndex:
    def __init__(self, recipe: Recipe, client: Client) -> None:
        if not isinstance(recipe, VendorRecipe):
            raise UsageError(f"{recipe.name} is built from source, and so has no use for wheels")
        if not client.settings.indexes:
            raise DownloadError("pip's no-index is set, and only an index tells of new releases")
        self._recipe, self._client = recipe, client
        self._wheels = cache(self._list)
        self._files: dict[str, IndexFile] = {}

    def pin_sets(self, version: str) -> list[PinSet]:
        settings = self._recipe.settings.indexes.wheel or WheelProjects()
        pin_sets = [*self._from_meta_wheels(settings.meta, version)] if settings.meta else []
        for cuda, project in settings.projects.items():
            pin_sets += self._from_project(project, cuda, version)
        return self._measured(pin_sets)

    def _list(self, project: str) -> list[tuple[Version, IndexFile]]:
        """A project's wheels, oldest first, from the first index that has it.

        Yanked files and pre-releases are left out.
        """
        listings = (
            pip_index.files(self._client, url, project) for url in self._client.settings.indexes
        )
        wheels = []
        for file in next(filter(None, listings), []):
            try:
                version = parse_wheel_filename(file.name)[1]
            except InvalidWheelFilename:
                continue
            if not file.yanked and not version.is_prerelease:
                wheels.append((version, file))
        return sorted(wheels, key=lambda wheel: (wheel[0], wheel[1].name))

    def _from_meta_wheels(self, project: str, wanted: str) -> Iterator[PinSet]:
        if not self._wheels(project):
            raise DownloadError(f"pip's indexes have no wheel of {project}")
        # 12.9.2.0 is release 12.9.2.
        newest = {versions.leading(v.base_version, 3): file for v, file in self._wheels(project)}
        for release, file in newest.items():
            if not versions.matches(release, wanted):
                continue
            requirements = self._requirements(file)
            for target, (system, machine) in _TARGETS.items():
                markers = {"sys_platform": system, "platform_machine": machine, "extra": "all"}
                needed = (r for r in requirements if not r.marker or r.marker.evaluate(markers))
                pins = {pin for r in needed if (pin := self._pin_for(r, target))}
                names = sorted(pin.name for pin in pins)
                lacks = self._recipe.rules.lacking(release, target, "wheel", names)
                if lacks is not None:
                    blobs = tuple(sorted(pins, key=lambda pin: pin.name))
                    offered = PinSet("wheel", release, target, blobs, lacks=lacks)
                    graph = PackageGraph(Plan(self._recipe, offered, target))
                    yield replace(offered, blobs=tuple(p for p in blobs if graph.readers(p.name)))

    def _requirements(self, file: IndexFile) -> list[Requirement]:
        body = whole_wheel(self._client, file.url)
        if (actual := hashlib.sha256(body).hexdigest()) != file.sha256:
            raise ChecksumError(file.name, file.url, f"sha256 {file.sha256}", f"sha256 {actual}")
        with zipfile.ZipFile(io.BytesIO(body)) as wheel:
            name = next(name for name in wheel.namelist() if name.endswith(".dist-info/METADATA"))
            lines = email.message_from_bytes(wheel.read(name)).get_all("Requires-Dist", [])
        return [Requirement(line) for line in lines]

    def _pin_for(self, requirement: Requirement, target: Target) -> Pin | None:
        if not self._recipe.rules.component_of(f"{requirement.name.replace('-', '_')}-"):
            return None
        fitting = [
            (version, file)
            for version, file in self._wheels(requirement.name)
            if version in requirement.specifier and _is_for(file.name, target)
        ]
        # A range, as for nvJitLink, starts at the release's own version. Take that version's last
        # upload, which may be a .post1.
        lowest = [file for version, file in fitting if version.release == fitting[0][0].release]
        return self._pin(lowest[-1]) if lowest else None

    def _from_project(self, project: str, cuda: str, wanted: str) -> Iterator[PinSet]:
        if not self._wheels(project):
            log.warning("warning: pip's indexes have no wheel of %s", project)
        for target in _TARGETS:
            files = {v.base_version: f for v, f in self._wheels(project) if _is_for(f.name, target)}
            for release, file in files.items():
                if versions.matches(release, wanted):
                    yield PinSet("wheel", release, target, (self._pin(file),), cuda)

    def _pin(self, file: IndexFile) -> Pin:
        if len(file.sha256) != 64:
            raise DownloadError(
                f"the index gives no sha256 for {file.name}, so it cannot be pinned"
            )
        self._files[file.name] = file
        return Pin(file.name, file.size, file.sha256)

    def _measured(self, pin_sets: list[PinSet]) -> list[PinSet]:
        """Add each wheel's size and glibc floor. Only wheels that are not pinned yet are opened."""
        known = {(p.name, p.sha256): p for pins in self._recipe.pins for p in pins.blobs}
        plans = {
            pin: Plan(self._recipe, pins, pins.target, cuda=pins.cuda)
            for pins in pin_sets
            for pin in pins.blobs
            if pins.target and (pin.name, pin.sha256) not in known
        }

        def measure(pin: Pin) -> Pin:
            selector = Selector(
                resolve_vendor(plans[pin]), self._recipe.rules.component_of(pin.name)
            )
            with open_wheel(self._client, self._files[pin.name].url, pin.size) as file:
                is_linux = plans[pin].target.os == "linux"
                glibc = glibc_needed(file, pin.name, selector) if is_linux else ""
                return replace(pin, size=file.seek(0, io.SEEK_END), glibc=glibc)

        if plans:
            log.info("looking into %s", counted(len(plans), "new wheel"))
        known |= {(p.name, p.sha256): p for p in workers.run_all(measure, plans, _CONNECTIONS)}
        return [replace(s, blobs=tuple(known[p.name, p.sha256] for p in s.blobs)) for s in pin_sets]


def _is_for(wheel_name: str, target: Target) -> bool:
    platforms = {tag.platform for tag in parse_wheel_filename(wheel_name)[3]}
    if target.os == "win":
        return "win_amd64" in platforms
    return any(p.startswith("manylinux") and p.endswith(f"_{target.processor}") for p in platforms)
