"""NVIDIA's own lists of files, read as pins: redistrib JSON and l4t_cuda.yaml."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.recipes.pins import FILE_NAME, Address, Pin, PinSet
from gpu_recipes.util import documents, schema, versions
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.schema import Like, Md5, Sha256, Version
from gpu_recipes.util.targets import TEGRA, Target
from gpu_recipes.util.urls import NO_URL, Url

Entries = Mapping[str, Mapping[str, Any]]
_SBSA = Target.of("linux-aarch64")
_PLATFORMS = {
    "linux-x86_64": Target.of("linux-64"),
    "linux-sbsa": _SBSA,
    "linux-aarch64": TEGRA,
    "linux-ppc64le": Target.of("linux-ppc64le"),
    "windows-x86_64": Target.of("win-64"),
}


class NothingListedError(DataError):
    """A well-formed manifest that has none of the recipe's files."""


@dataclass(frozen=True)
class _File:
    name: str = ""
    link: Address = NO_URL
    relative_path: Annotated[str, Like(r"[\w.][\w.+~%/ -]*", "a relative path")] = ""
    size: int = 0
    sha256: Sha256 = ""
    md5: Md5 = ""
    OTHER_KEYS = ""

    def pin(self, url: Url, where: str) -> Pin:
        name = self.name or url.name
        if not FILE_NAME.fullmatch(name):
            raise DataError(where, f"{name!r} is not a plain file name")
        if not (self.sha256 or self.md5):
            raise DataError(where, f"{name} has neither an md5 nor a sha256")
        return Pin(name, self.size, self.sha256, self.md5, url)


@dataclass(frozen=True)
class _Labelled:
    release_label: Version = ""
    version: Version = ""
    OTHER_KEYS = ""


def parse(recipe: Recipe, data: bytes, where: str) -> list[PinSet]:
    """One set for each target in the manifest, with only the blobs that the recipe needs."""
    if not isinstance(recipe, VendorRecipe):
        raise DataError(where, f"{recipe.name} is built from source and takes no manifest")
    document = schema.decode(dict[str, Any], documents.parse(data, where), where)
    entries = {key: document[key] for key in sorted(document) if isinstance(document[key], dict)}
    inner = {k for entry in entries.values() for k, v in entry.items() if isinstance(v, dict)}
    if any("link" in entry for entry in entries.values()):
        pin_sets = _l4t(recipe, entries, where)
    elif not inner.isdisjoint(_PLATFORMS):
        pin_sets = _redistrib(recipe, document, entries, where)
    elif any(map(versions.PATTERN.fullmatch, inner)):
        # The manifests of CUDA 11.0 to 11.4.1 have only driver tools, keyed by a driver's version.
        pin_sets = []
    else:
        raise DataError(where, "is neither a redistrib manifest nor an l4t_cuda.yaml")
    if not pin_sets:
        raise NothingListedError(where, f"lists nothing for {recipe.name}; is it another recipe's?")
    return pin_sets


def _l4t(recipe: VendorRecipe, entries: Entries, where: str) -> list[PinSet]:
    files = [
        schema.decode(_File, entry, f"{where}, {key}")
        for key, entry in entries.items()
        if "link" in entry
    ]
    # A meta-package that apt gave no address for has only null fields.
    listed = [file.pin(file.link, where) for file in files if file.link]
    pins = tuple(pin for pin in listed if recipe.rules.component_of(pin.name))
    return [PinSet("deb", release_of_debs(recipe, pins, where), TEGRA, pins)] if pins else []


def release_of_debs(recipe: Recipe, pins: tuple[Pin, ...], where: str) -> str:
    """The release whose wheels have the same cudart as these debs, or else cudart's own version."""
    if not (names := recipe.settings.indexes.release_from):
        raise DataError(where, f"lists debs, and {recipe.name}'s indexes have no release_from")
    pattern = re.compile(rf"{names.deb}[\d-]*_({versions.PATTERN.pattern})-")
    version = next((match[1] for pin in pins if (match := pattern.match(pin.name))), None)
    if not version:
        raise DataError(where, f"has no {names.deb} deb, which tells the release")
    wheel = re.compile(rf"{names.wheel}\w*-{re.escape(version)}-")
    same = [s.release for s in recipe.pins if any(wheel.match(pin.name) for pin in s.blobs)]
    return min(same, key=versions.numbers, default=version)


def _redistrib(
    recipe: VendorRecipe, document: Mapping[str, Any], entries: Entries, where: str
) -> list[PinSet]:
    index = recipe.settings.indexes.redist
    grouped: dict[tuple[Target, str], dict[str, Pin]] = defaultdict(dict)
    for key, entry in entries.items():
        for platform, target in _PLATFORMS.items():
            place = f"{where}, {key}, {platform}"
            for cuda, file in _files(entry.get(platform), place).items():
                pin = file.pin(index.url.join(file.relative_path), place)
                if recipe.rules.component_of(pin.name):
                    grouped[target, cuda][key] = pin
    if not grouped:
        return []
    release = _redistrib_release(document, index.release_from, where)
    since = recipe.settings.one_arm_build_since
    for target, cuda in [*grouped]:
        # Jetson runs the server's archive of each component that has none for Jetson.
        if target == _SBSA and since and versions.in_range(cuda or release, since, ""):
            grouped[TEGRA, cuda] = grouped[target, cuda] | grouped[TEGRA, cuda]
    pin_sets = []
    for (target, cuda), by_component in grouped.items():
        pins = tuple(by_component.values())
        lacks = recipe.rules.lacking(release, target, "redist", [pin.name for pin in pins])
        if lacks is not None:
            pin_sets.append(PinSet("redist", release, target, pins, cuda, lacks=lacks))
    return pin_sets


def _files(listed: object, where: str) -> Mapping[str, _File]:
    """The platform's file under "", or one file for each CUDA major."""
    if (single := schema.decode(_File, listed, where)).relative_path:
        return {"": single}
    majors = schema.decode(dict[str, Any], listed, where)
    return {
        key[4:]: schema.decode(_File, file, f"{where}, {key}")
        for key, file in majors.items()
        if re.fullmatch(r"cuda\d+", key)
    }


def _redistrib_release(document: Mapping[str, Any], component: str, where: str) -> str:
    if component:
        release = schema.decode(_Labelled, document.get(component), where).version
    else:
        # Manifests before CUDA 12.2 have the release only in their file name.
        in_name = "".join(re.findall(r"redistrib_(\d+\.\d+\.\d+)", where, re.I)[-1:])
        release = schema.decode(_Labelled, document, where).release_label or in_name
    if not release:
        raise DataError(where, "does not give its release, and is not named redistrib_X.Y.Z.json")
    return release
