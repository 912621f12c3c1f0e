"""The index files of one platform's folder, which another indexer may have written."""

import bz2
import json
import logging
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import zstandard

from gpu_recipes.channel import published
from gpu_recipes.channel.packages import Record, is_record
from gpu_recipes.util import disk
from gpu_recipes.util.errors import DataError, Error, printable

log = logging.getLogger(__name__)

INDEX, EXPORTS = "repodata.json", "run_exports.json"
BUNDLE = "bundle.yaml"
_SECTIONS = ("packages", "packages.conda")
_SHARDS = "repodata_shards.msgpack.zst"
_DERIVED = (INDEX, EXPORTS, "current_repodata.json", "repodata_from_packages.json")
_OTHER_FORMS = ("repodata.jlap", _SHARDS, "repodata_shards_from_packages.msgpack.zst")
_COMPRESSIONS = ("", ".zst", ".bz2", ".gz", ".xz", ".br")
_LISTS = [*(name + suffix for name in _DERIVED for suffix in _COMPRESSIONS), *_OTHER_FORMS]
_OWN_LISTS = [name + suffix for name in (INDEX, EXPORTS) for suffix in ("", ".zst", ".bz2")]
_INDEX_PAGE = re.compile(rb"<address>Updated: [^<]* - Files: \d+</address>|<title>anaconda\.org/")
"""Tells conda-index's HTML pages from a user's own."""


@dataclass(frozen=True)
class Listing:
    """The index of one platform's folder, such as linux-64."""

    folder: Path
    records: Mapping[str, Record] = field(default_factory=dict)
    exports: Mapping[str, Record] = field(default_factory=dict)
    rest: Mapping[str, Any] = field(default_factory=dict)
    """The index's other keys, which are kept as they are."""
    untested: Collection[str] = ()


def parse(data: bytes, where: object, folder: Path = Path()) -> Listing:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise DataError(where, f"is not a channel's index: it is not JSON ({error})") from error
    kinds = dict.fromkeys((*_SECTIONS, "info"), dict) | {"removed": list}
    if not isinstance(document, dict):
        raise DataError(where, "is not a channel's index: it is not a JSON object")
    for key, kind in kinds.items():
        if not isinstance(document.get(key, kind()), kind):
            wanted = "an object" if kind is dict else "a list"
            raise DataError(where, f'is not a channel\'s index: "{key}" is not {wanted}')
    records = {name: record for key in _SECTIONS for name, record in document.pop(key, {}).items()}
    for name, record in records.items():
        if not is_record(record):
            problem = f"is not a channel's index: {printable(name)} has no whole record"
            raise DataError(where, problem)
    return Listing(folder, records, rest=document)


def read(folder: Path) -> Listing:
    """Read repodata.json. `read_exports` has the run exports."""
    try:
        return parse((folder / INDEX).read_bytes(), folder / INDEX, folder)
    except (FileNotFoundError, NotADirectoryError):
        return Listing(folder)
    except DataError as error:
        remedy = "Restore it, or delete it and run `gpu-recipes index`."
        raise DataError(error.where, f"{error.problem}. {remedy}") from error


def read_exports(folder: Path) -> dict[str, Record]:
    """Read run_exports.json. Empty if it is damaged, so that the packages are read instead."""
    try:
        document = json.loads((folder / EXPORTS).read_bytes())
        return {
            name: entry["run_exports"] for key in _SECTIONS for name, entry in document[key].items()
        }
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def require_changeable(listing: Listing) -> None:
    rest, folder = listing.rest, listing.folder
    if rest.get("info", {}).get("base_url"):
        reason = "has a base_url, so its packages are served from elsewhere"
    elif rest.get("repodata_version", 1) != 1 or any(_values(rest.get("v3"))):
        reason = "is in a later format than repodata version 1"
    elif (folder / _SHARDS).exists() and not (folder / INDEX).exists():
        reason = "has only shards"
    else:
        return
    raise Error(
        f"the index of {folder} {reason}, and we cannot keep it true. Nothing was changed. "
        "Use another --channel, and give its packages to the program that indexes this one."
    )


def _values(value: object) -> Iterator[object]:
    return iter(value.values() if isinstance(value, dict) else [value])


@contextmanager
def writing(listing: Listing, is_changed: bool) -> Iterator[None]:
    """Write the index files under temporary names, run the block, and rename them into place.

    So a full disk stops the change before the block runs. repodata.json is renamed last, since the
    others are made from it.
    """
    folder, files = listing.folder, _contents(listing, is_changed)
    with ExitStack() as replacements:
        for path, content in files.items():
            if not (path.exists() and path.read_bytes() == content):
                temporary = replacements.enter_context(disk.replacing(path))
                temporary.write_bytes(content)
                share(temporary, folder)
        yield
        if is_changed:
            # The packages' names reach the disk before the index that lists them.
            disk.sync(folder)
        stale = [path for path in _derived_files(folder) if path not in files] if is_changed else []
        for path in stale:
            path.unlink()
    if stale:
        names = ", ".join(str(path.relative_to(folder.parent)) for path in stale)
        log.info("deleted what another indexer made from the earlier index: %s", names)


def share(path: Path, folder: Path) -> None:
    """Give a new file the mode and group of the channel's index.

    If the channel has no index yet, share the file with the folder's group.
    """
    models = (folder / INDEX, *sorted(folder.parent.glob(f"*/{INDEX}")))
    if model := next(filter(Path.exists, models), None):
        disk.copy_access(model.parent if path.is_dir() else model, path)
    if path.is_dir() or not model:
        disk.share(path, path.parent if path.is_dir() else folder)


@contextmanager
def replacing_shared(channel: Path, name: str) -> Iterator[Path]:
    """`disk.replacing`, for a file of the channel that is to be as readable as the index."""
    if not (folder := (channel / name).parent).exists():
        folder.mkdir()
        share(folder, channel / "noarch")
    with disk.replacing(channel / name) as temporary:
        yield temporary
        share(temporary, channel / "noarch")


def write_shared(channel: Path, name: str, content: bytes) -> None:
    with replacing_shared(channel, name) as temporary:
        temporary.write_bytes(content)


def _contents(listing: Listing, is_changed: bool) -> dict[Path, bytes]:
    folder, usual = listing.folder, {"subdir": listing.folder.name}
    index = render(listing) if is_changed else (folder / INDEX).read_bytes()
    known = {
        name: {"run_exports": entry}
        for name, entry in listing.exports.items()
        if name in listing.records
    }
    exports, files = _render({"info": usual | {"version": 1}}, known), {}
    for name, content in ((INDEX, index), (EXPORTS, exports)):
        files[folder / name] = content
        files[folder / f"{name}.zst"] = zstandard.compress(content, 9)
        if (folder / f"{name}.bz2").exists():
            files[folder / f"{name}.bz2"] = bz2.compress(content)
    if listing.records or (folder / published.FILE).exists():
        files[folder / published.FILE] = published.render(listing.records, listing.untested)
    return files


def render(listing: Listing) -> bytes:
    usual = {"info": {"subdir": listing.folder.name}, "repodata_version": 1}
    return _render({**usual, **listing.rest}, listing.records)


def _render(rest: Mapping[str, Any], listed: Mapping[str, Record]) -> bytes:
    sections = {
        key: {
            name: record for name, record in listed.items() if name.endswith(".conda") == is_conda
        }
        for key, is_conda in zip(_SECTIONS, (False, True), strict=True)
    }
    return json.dumps({**rest, **sections}, indent=1, sort_keys=True).encode()


def derived_lists(folder: Path) -> Iterator[Path]:
    """The folder's index files, in every form and compression that an indexer may have written."""
    return filter(Path.is_file, (folder / name for name in _LISTS))


def is_list(path: str) -> bool:
    """Whether a path in a channel is that of an index file, in any form."""
    return path.partition("/")[2] in _LISTS


def is_foreign(path: str) -> bool:
    """Whether it is that of an index file which only other indexers write."""
    return is_list(path) and path.partition("/")[2] not in _OWN_LISTS


def is_conda_index_page(content: bytes) -> bool:
    return bool(_INDEX_PAGE.search(content))


def _derived_files(folder: Path) -> Iterator[Path]:
    """The files that an indexer makes from repodata.json.

    Those that we do not rewrite must be deleted, since clients would prefer them though stale.
    """
    channel = folder.parent
    yield from derived_lists(folder)
    channeldata = (channel / f"channeldata.json{suffix}" for suffix in _COMPRESSIONS)
    yield from filter(Path.is_file, channeldata)
    for page in (folder / "index.html", channel / "index.html", channel / "rss.xml"):
        if page.is_file() and is_conda_index_page(page.read_bytes()):
            yield page
