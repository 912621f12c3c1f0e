"""`--blob` files: what they are, which release they are of, and what vouches for them."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gpu_recipes.formats import containers
from gpu_recipes.formats.config_yaml import Absence
from gpu_recipes.formats.member import as_blob_error
from gpu_recipes.net import blob, checksum_lists
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes.catalog import CompiledRecipe
from gpu_recipes.recipes.checksums import ChecksumList
from gpu_recipes.recipes.lookup import AUTO, best, matching
from gpu_recipes.recipes.pins import FILE_NAME, Pin, PinSet
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.request import Request
from gpu_recipes.util import versions, workers
from gpu_recipes.util.errors import BlobError, ChecksumError, UsageError
from gpu_recipes.util.hashing import Digests, digests_of
from gpu_recipes.util.urls import NO_URL, Url

log = logging.getLogger(__name__)

_SOURCE_OF_FORMAT = {
    "wheel": "wheel",
    "makeself": "runfile",
    "7z": "exe",
    "dll": "exe",
    "deb": "deb",
    "zip": "redist",
    "tar": "redist",
}
Match = tuple[PinSet, Pin]


def from_own_blobs(
    request: Request,
    known: Sequence[PinSet],
    voucher: str,
    users_list: ChecksumList | None,
    fetcher: Fetcher,
) -> tuple[Plan, dict[Pin, tuple[Path, Digests]]]:
    """The plan for these files, and each file by its pin."""
    paths = request.own.blobs
    _check_names(paths)
    source = _source(request, paths[0])
    hashed = workers.run_all(digests_of, paths, len(paths))
    matches = [_matches(known, *file) for file in zip(paths, hashed, strict=True)]
    release = _release(request, known, dict(zip(paths, matches, strict=True)))
    if any(pin_set.source == "debian" for matched in matches for pin_set, _ in matched):
        source = "debian"

    vouchers, given = {}, {}
    for path, digests, matched in zip(paths, hashed, matches, strict=True):
        vouchers[path.name], url = _vouch(path, digests, matched, voucher, users_list, fetcher)
        given[Pin(path.name, digests.size, digests.sha256, digests.md5, url)] = (path, digests)

    query = replace(request.query, version=release.release, source=source, installer="")
    pinned = next(iter(matching(known, query)), None)
    pins = PinSet(source, release.release, release.target, tuple(given), release.cuda)
    left_out = []
    if pinned:
        pins = replace(pins, lacks=pinned.lacks, glibc=pinned.glibc)
        names = {pin.name for matched in matches for _, pin in matched}
        patches = [pin.name for pin in pinned.blobs if pin.patch and pin.name not in names]
        left_out = [Absence(name, "this patch was not among the given blobs") for name in patches]
    plan = request.plan_for(pins, supplied=True)
    return replace(plan, vouchers=vouchers, unapplied=tuple(left_out)), given


def _check_names(paths: Sequence[Path]) -> None:
    for path in paths:
        if not path.is_file():
            raise UsageError(f"--blob {path} is not a file")
        if not FILE_NAME.fullmatch(path.name) or [p.name for p in paths].count(path.name) > 1:
            raise UsageError(f"--blob {path}: each blob needs a plain name of its own")


def _source(request: Request, path: Path) -> str:
    with as_blob_error(path.name):
        container = containers.detect(path)
    asked = request.query.source
    source = (
        "upstream" if isinstance(request.recipe, CompiledRecipe) else _SOURCE_OF_FORMAT[container]
    )
    if asked == "debian" and source in ("deb", "upstream"):
        return asked
    if asked not in (AUTO, source) and request.recipe.variant_key("source") in request.given:
        raise UsageError(f"--source is {asked}, but {path.name} is of the {source} kind")
    return source


def _matches(known: Sequence[PinSet], path: Path, digests: Digests) -> list[Match]:
    """The pins with this file's hash or, if there are none, those with its name."""
    every = [(pin_set, pin) for pin_set in known for pin in pin_set.blobs]
    same = [(s, pin) for s, pin in every if pin.has_hash and not blob.difference(pin, digests)]
    names = (path.name, path.name.removesuffix(".run").removesuffix(".exe"))
    return same or [(pin_set, pin) for pin_set, pin in every if pin.name in names]


def _release(request: Request, known: Sequence[PinSet], matches: dict[Path, list[Match]]) -> PinSet:
    """The pins of the release that the blobs are of.

    A blob that the catalog knows decides the release, and a --version that differs is an error.
    """
    query = replace(request.query, source=AUTO, installer="")
    version = query.version if request.version_given else versions.NEWEST
    possible: list[PinSet] | None = None
    for path, matched in matches.items():
        sets = [replace(pin_set, alternative=False) for pin_set, _ in matched]
        if not sets:
            continue
        fitting = matching(sets, replace(query, version=version))
        releases = {pins.release for pins in fitting}
        possible = fitting if possible is None else [p for p in possible if p.release in releases]
        if not possible:
            actual = f"{sets[-1].release} for {sets[-1].target or 'Linux'}"
            actual += f" and CUDA {sets[-1].cuda}" if sets[-1].cuda else ""
            raise BlobError(
                path.name,
                f"is of release {actual}, which is not what was asked for or what the other "
                "blobs are. Pass the --version and --platform that it is for.",
            )
    if possible:
        return possible[0]
    if request.own.manifest or not (request.version_given or matching(known, query)):
        query = replace(query, version=version)
    return best(request.recipe.name, known, query)


def _vouch(
    path: Path,
    digests: Digests,
    matches: list[Match],
    voucher: str,
    users_list: ChecksumList | None,
    fetcher: Fetcher,
) -> tuple[str, Url]:
    """What vouches for the file, and its public address if it is a pinned one."""
    pin_set, pin = matches[0] if matches else (None, Pin(path.name))
    differs = blob.difference(pin, digests)
    listed = _listed(path, digests, users_list) if users_list else False
    if pin.has_hash and not differs:
        return voucher, pin.url
    if users_list and listed:
        if not differs:
            return f"checksums {users_list.label}", pin.url
        log.warning(
            "%s is not the pinned file (%s); %s vouches for it", path, differs[0], users_list.label
        )
        return f"checksums {users_list.label}, against the pin's {differs[0]}", NO_URL
    if differs:
        raise ChecksumError(path.name, str(path), *differs, "To use it anyway, pass --checksums.")
    if pin_set and pin_set.checksums:
        vendor = checksum_lists.vendors_list(fetcher, pin_set).checksums
        if _listed(path, digests, vendor):
            return f"checksums {vendor.label}", pin.url
    raise BlobError(
        path.name,
        f"nothing vouches for this file (sha256 {digests.sha256}). "
        "Pass an md5sum.txt or a sha256sum list that has it as --checksums.",
    )


def _listed(path: Path, digests: Digests, checksums: ChecksumList) -> bool:
    """Whether the list has this file's hash. Its name with another hash is an error."""
    if entry := checksums.named(path.name):
        blob.check(entry, path, digests, f"{path}, against {checksums.label}")
    return checksums.holds(digests)
