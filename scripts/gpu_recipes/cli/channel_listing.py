"""`list --channel`: what a channel holds, and why."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import listed, locks
from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.requests import BuildRequest, Request
from gpu_recipes.cli.output import report
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.util.documents import table
from gpu_recipes.util.errors import first_few, printable
from gpu_recipes.util.urls import Url
from gpu_recipes.util.wording import amount, counted


def run_list_channel(arguments: Namespace) -> int:
    place: Url | Path = arguments.channel
    if not (held := listed.held(place, Fetcher.from_environment())):
        raise channels.no_channel(place)
    channel = place.absolute() if isinstance(place, Path) else place
    data = {
        "channel": channel,
        "size": _size(held, held.records),
        "requests": [_request(request, held, channel) for request in held.requests.all],
        "packages": [_package(path, held) for path in sorted(held.records)],
        "unlisted": [path.as_posix() for path in held.requests.unlisted],
    }
    report(arguments, "" if arguments.json else _text(held, channel), data)
    return 0


def _size(held: Contents, paths: Iterable[Path]) -> int:
    sizes = (held.records[path].get("size") for path in paths)
    return sum(size for size in sizes if isinstance(size, int))


def _own_size(request: Request, held: Contents) -> int:
    """Of the packages that no other request wants."""
    return _size(held, (path for path in request.wanted if len(held.requests.wanted_by[path]) == 1))


def _request(request: Request, held: Contents, channel: Url | Path) -> dict[str, object]:
    data = {
        "name": request.name,
        "kind": request.kind,
        "platform": request.platform,
        "packages": [path.as_posix() for path in request.wanted],
        "size": _size(held, request.wanted),
        "own_size": _own_size(request, held),
        "variants": request.variants,
    }
    if isinstance(request, BuildRequest):
        return data | {"recipe": request.recipe or None, "release": request.release or None}
    lock = channel / locks.path_of(request).as_posix()
    return data | {
        "specs": request.specs,
        "channels": request.channels,
        "nodes": request.nodes,
        "lock": lock,
    }


def _package(path: Path, held: Contents) -> dict[str, object]:
    record, copied_from = held.records[path], held.requests.copies.get(path)
    return {
        **{key: record.get(key) for key in ("name", "version", "build", "size")},
        "subdir": path.parts[0],
        "file": path.name,
        "wanted_by": _wanted_by(path, held),
        "copied_from": copied_from,
    }


def _wanted_by(path: Path, held: Contents) -> list[str]:
    return [*dict.fromkeys(request.name for request in held.requests.wanted_by.get(path, ()))]


def _text(held: Contents, channel: Url | Path) -> str:
    def aligned(size: int) -> str:
        return f"{amount(size):>10}"

    requests: list[tuple[str, ...]] = [
        ("REQUEST", "KIND", "PLATFORM", "PACKAGES", "      SIZE", "   ONLY IT", "ASKS FOR")
    ]
    for request in held.requests.all:
        asks = (
            f"{request.recipe} {request.release}"
            if isinstance(request, BuildRequest)
            else first_few(request.specs)
        )
        sizes = map(aligned, (_size(held, request.wanted), _own_size(request, held)))
        wanted = f"{len(request.wanted):8}"
        requests.append((request.name, request.kind, request.platform, wanted, *sizes, asks))
    packages: list[tuple[str, ...]] = [
        ("PACKAGE", "VERSION", "BUILD", "PLATFORM", "      SIZE", "WANTED BY")
    ]
    for path, record in sorted(held.records.items()):
        why = first_few(_wanted_by(path, held)) or "nothing"
        why += f" (not ours: {origin}'s)" if (origin := held.requests.copies.get(path)) else ""
        texts = (record[key] for key in ("name", "version", "build"))
        packages.append((*texts, path.parts[0], aligned(_size(held, [path])), why))
    count, size = len(held.records), _size(held, held.records)
    total = f"{channel}: {counted(count, 'package')}, {amount(size)}"
    if unused := [*held.requests.unused, *held.requests.unlisted]:
        total += f". `remove --unused` takes {counted(len(unused), 'file')}"
        total += f", {len(held.requests.unlisted)} of them unlisted" * bool(held.requests.unlisted)
    tables = (
        table([[*map(printable, row)] for row in rows]) for rows in (requests, packages) if rows[1:]
    )
    return "\n\n".join([*tables, total])
