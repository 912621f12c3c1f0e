"""The names by which a vulnerability scanner knows a download or a conda package."""

import re

from packageurl import PackageURL

from gpu_recipes.formats.conda_meta import CondaRecord
from gpu_recipes.formats.config_yaml import BlobRecord, Config
from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.recipes.pins import name_and_version, project_and_version
from gpu_recipes.util import versions
from gpu_recipes.util.urls import Url

_DEBIAN_POOL = re.compile(r"debian:pool/(?:[^/]+/)+(?P<source>[^/]+)/[^/]+")


def conda_purl(record: CondaRecord) -> PackageURL:
    """The channel is given by its name, since the rest of an address differs with the mirror."""
    channel = record.origin.rpartition("/")[2] if Url(record.origin).is_http else ""
    qualifiers = {"build": record.build, "subdir": record.subdir, "channel": channel}
    return PackageURL("conda", None, record.name, record.version, qualifiers)


def wheel_purl(file_name: str) -> PackageURL | None:
    if not (wheel := project_and_version(file_name)):
        return None
    return PackageURL("pypi", None, *wheel)


def blob_purl(blob: BlobRecord, config: Config, recipe: Recipe) -> PackageURL:
    name, version = name_and_version(blob.name, config.release)
    if wheel := wheel_purl(blob.name):
        return wheel
    if blob.name.endswith(".deb") and blob.name.count("_") == 2:
        qualifiers = {"arch": blob.name.removesuffix(".deb").rpartition("_")[2]}
        if pool := _DEBIAN_POOL.fullmatch(blob.url):
            # Debian files its advisories under the source package.
            return PackageURL("deb", "debian", name, version, qualifiers | {"upstream": pool[1]})
        vendor = re.sub(r"\W+", "-", recipe.settings.supplier.lower()) or "unknown"
        return PackageURL("deb", vendor, name, version, qualifiers)
    address = blob.url if Url(blob.url).is_http else ""
    return PackageURL("generic", None, name, version, {"download_url": address})


def blob_cpe(blob: BlobRecord, config: Config, recipe: Recipe) -> str | None:
    """Its version is the recipe's release: the newest that has this very download.

    A component records only its minor release. If 12.9.0 and 12.9.1 share it, then it has every
    fix of 12.9.1.
    """
    if not recipe.settings.cpe:
        return None
    releases = [
        pins.release
        for pins in recipe.pins
        if versions.matches(pins.release, config.release)
        and any(pin.name == blob.name for pin in pins.blobs)
    ]
    return (
        f"cpe:2.3:a:{recipe.settings.cpe}:{versions.newest(releases) or config.release}" + ":*" * 7
    )
