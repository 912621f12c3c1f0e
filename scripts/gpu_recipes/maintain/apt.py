"""Pins from apt repositories: NVIDIA's for Jetson, and Debian's."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from debian.deb822 import Packages, Sources
from debian.debian_support import Version

from gpu_recipes.formats.compression import decompressed
from gpu_recipes.formats.member import FormatError
from gpu_recipes.formats.stream import Stream
from gpu_recipes.net import debian
from gpu_recipes.net.client import Client
from gpu_recipes.recipes import manifests
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.recipes.pins import Pin, PinSet
from gpu_recipes.util import schema, versions
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.targets import TEGRA, Target
from gpu_recipes.util.urls import Url


def from_apt(recipe: Recipe, client: Client, source: str, _version: str) -> Iterator[PinSet]:
    if isinstance(recipe, VendorRecipe):
        return _from_packages(recipe, client, source)
    return _from_sources(recipe, client, source)


def _from_sources(recipe: Recipe, client: Client, source: str) -> Iterator[PinSet]:
    """Pin upstream's own tarballs only: a repacked one (+ds) lacks files, and ~rc is no release.

    Numbers after a plus are upstream's build of the release, as in perftest's 25.01.0+0.80.
    """
    version = rf"({versions.PATTERN.pattern})(\+[0-9.]+)?"
    tarball = re.compile(rf"{re.escape(recipe.name)}_{version}\.orig\.tar\.\w+")
    for index in getattr(recipe.settings.indexes, source):
        texts = (_text(client, index.repository + path) for path in index.index)
        # Parsing all of Debian's stanzas would take many seconds.
        likely = (part for text in texts for part in text.split("\n\n") if recipe.name in part)
        lines = "\n\n".join(likely).split("\n")
        fields = ["Package", "Directory", "Checksums-Sha256"]
        for stanza in Sources.iter_paragraphs(lines, fields, use_apt_pkg=False):
            if stanza.get("Package") != recipe.name:
                continue
            for file in stanza.get("Checksums-Sha256", ()):
                if match := tarball.fullmatch(file["name"]):
                    path = f"{stanza.get('Directory')}/{file['name']}"
                    pin = _pin(index.repository, path, file["size"], file["sha256"])
                    yield PinSet(source, match[1], None, (pin,))


def _from_packages(recipe: VendorRecipe, client: Client, source: str) -> Iterator[PinSet]:
    @lru_cache(maxsize=2)
    def read(url: Url) -> list[Packages]:
        fields = ["Package", "Version", "Filename", "Size", "SHA256", "Depends", "Pre-Depends"]
        lines = _text(client, url).split("\n")
        stanzas = Packages.iter_paragraphs(lines, fields, use_apt_pkg=False)
        return [stanza for stanza in stanzas if "Package" in stanza and "Version" in stanza]

    for index in getattr(recipe.settings.indexes, source):
        base, where = index.repository, ", ".join(index.index)
        packages = _newest([stanza for path in index.index for stanza in read(base + path)], where)
        roots = [name for name in packages if re.fullmatch(index.roots, name)]
        if not roots:
            raise DataError(where, f"lists no package like {index.roots}")
        pins = tuple(
            _pin(base, deb["Filename"], deb.get("Size", ""), deb.get("SHA256", ""))
            for deb in map(packages.__getitem__, sorted(_closure(roots, packages)))
            if recipe.rules.component_of(deb.get("Filename", "").rpartition("/")[2])
        )
        if source == "debian":
            # Debian's versions read 11.8.89~11.8.0-5: the component's, then the release's.
            upstream = Version(packages[roots[0]]["Version"]).upstream_version or ""
            release, target = upstream.rpartition("~")[2], Target.of(index.platform)
        else:
            release, target = manifests.release_of_debs(recipe, pins, str(base)), TEGRA
        lacks = recipe.rules.lacking(release, target, source, [pin.name for pin in pins])
        if lacks is None or not versions.PATTERN.fullmatch(release):
            raise DataError(where, f"has no complete core of {recipe.name} {release}")
        yield PinSet(source, release, target, pins, lacks=lacks, glibc=index.glibc, note=index.note)


def _text(client: Client, url: Url) -> str:
    try:
        data = b"".join(decompressed(Stream([client.get(debian.address(url)).body])).rest())
    except FormatError as error:
        raise DataError(url, str(error)) from error
    if not re.search(b"^Package:", data, re.M):
        raise DataError(url, "is not an apt index; it may be a login page")
    return data.decode(errors="replace")


def _newest(stanzas: list[Packages], where: str) -> dict[str, Packages]:
    newest: dict[str, Packages] = {}
    try:
        for stanza in stanzas:
            known = newest.setdefault(stanza["Package"], stanza)
            if known is not stanza and Version(stanza["Version"]) >= Version(known["Version"]):
                newest[stanza["Package"]] = stanza
    except ValueError as error:
        raise DataError(where, str(error)) from error
    return newest


def _closure(roots: list[str], packages: Mapping[str, Packages]) -> list[str]:
    """The roots and their dependencies. Of alternatives, the first in the repository counts."""
    reached = [*roots]
    for name in reached:
        relations: Any = packages[name].relations
        for alternatives in (*relations["pre-depends"], *relations["depends"]):
            first = [dep["name"] for dep in alternatives if dep["name"] in packages][:1]
            reached += [other for other in first if other not in reached]
    return reached


def _pin(base: Url, path: str, size: str, sha256: str) -> Pin:
    path = path.removeprefix("./")
    if not sha256:
        raise DataError(base, f"gives no SHA256 for {path}")
    fields = {
        "name": path.rpartition("/")[2],
        "url": (base + path).typed,
        "size": size,
        "sha256": sha256,
    }
    return schema.decode(Pin, fields, str(base + path))
