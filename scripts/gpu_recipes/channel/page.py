"""index.html: one static page that tells a colleague what a channel serves, and how to use it."""

import base64
import hashlib
import logging
import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote

from gpu_recipes.channel import descriptions, locks, receipt, repodata, served
from gpu_recipes.channel import index as channels
from gpu_recipes.channel.descriptions import Description
from gpu_recipes.channel.requests import Build, EnvironmentRequest
from gpu_recipes.channel.served import Served
from gpu_recipes.check.signed_list import Signed
from gpu_recipes.util import disk, versions
from gpu_recipes.util.errors import DataError, Error
from gpu_recipes.util.urls import Url
from gpu_recipes.util.wording import amount, counted

if TYPE_CHECKING:
    import jinja2

log = logging.getLogger(__name__)

FILE = "index.html"
NO_ADDRESS = "CHANNEL_URL"
_MARK = b'<meta name="generator" content="gpu-recipes">'
_TEMPLATES = Path(__file__).with_name("page_template")


def is_ours(content: bytes) -> bool:
    return _MARK in content[:4096]


def refresh(channel: Path) -> None:
    """Write the page, unless another one is there. A bundle may be moved, so it gets none."""
    path = channel / FILE
    if (channel / repodata.BUNDLE).exists() or disk.why_unwritable(path):
        return
    try:
        old = path.read_bytes() if path.exists() else _MARK
        if is_ours(old) and channels.is_channel(channel):
            new = render(served.read(channel), receipt.address_of(channel))
            if new != old:
                repodata.write_shared(channel, FILE, new)
    except (OSError, Error) as error:
        # The change itself is complete, and the next change or `index` writes the page.
        log.warning("warning: %s is not up to date: %s", path, error)


def render(files: Served, url: str) -> bytes:
    """`url` is where clients find the channel, or "" if that is not known."""
    described = descriptions.of_packages(files.channel, files.records)
    releases = {path: build.release for build in _builds(files) for path in build.packages}
    packages = [
        _package(path, files, described[path], releases.get(path, "")) for path in files.records
    ]
    packages.sort(key=lambda package: versions.numbers(package["version"]), reverse=True)
    packages.sort(key=lambda package: package["name"])
    address = url or NO_ADDRESS
    own = {name: (_TEMPLATES / name).read_text("utf-8") for name in ("page.css", "page.js")}
    text = _template().render(
        name=unquote(url.rpartition("/")[2]) or "Channel",
        address=address,
        quoted_address=shlex.quote(address),
        has_address=bool(url),
        platforms=sorted({path.parts[0] for path in files.records}),
        size=sum(package["size"] for package in packages),
        recipes=_recipes(files),
        environments=[_environment(r, files, address) for r in files.requests.environments],
        packages=packages,
        signature=_signature(files),
        own=own,
        hashes={name: _hash_for_policy(text) for name, text in own.items()},
    )
    return text.encode(errors="replace")


@cache
def _template() -> "jinja2.Template":
    import jinja2  # Slow to import, and most commands write no page.

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(amount=amount, counted=counted)
    return environment.get_template("page.html.jinja")


def _hash_for_policy(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _package(path: Path, files: Served, description: Description, release: str) -> dict[str, Any]:
    record = files.records[path]
    return {
        **{key: record[key] for key in ("name", "version", "build")},
        **vars(description),
        "release": release,
        "platform": path.parts[0],
        "link": quote(path.as_posix(), errors="replace"),
        "size": size if isinstance(size := record.get("size"), int) else 0,
        "copied_from": files.requests.copies.get(path, ""),
    }


def _builds(files: Served) -> list[Build]:
    for_environments = (b for request in files.requests.environments for b in request.builds)
    return [*for_environments, *files.requests.builds]


def _recipes(files: Served) -> dict[str, dict[str, list[str]]]:
    """By recipe and platform: the releases, newest first."""
    found = defaultdict[str, dict[str, set[str]]](lambda: defaultdict(set))
    for build in (build for build in _builds(files) if build.recipe and build.packages):
        found[build.recipe][build.packages[0].parts[0]].add(build.release)
    return {
        recipe: {
            platform: sorted(releases, key=lambda text: (versions.numbers(text), text))[::-1]
            for platform, releases in sorted(by_platform.items())
        }
        for recipe, by_platform in sorted(found.items())
    }


def _environment(request: EnvironmentRequest, files: Served, address: str) -> dict[str, Any]:
    lock = locks.path_of(request).as_posix()
    link = quote(lock, safe="/+")
    # With -y, conda would delete an environment of that name without asking.
    create = ["conda", "create", "-n", request.name, "--file"]
    if Url(address).is_local:
        steps = [[*create, str(Url(address).local_path / lock)]]
    else:
        # Neither conda nor micromamba takes a URL for a lock file.
        download = ["curl", "-fLO", "--netrc-optional", f"{address}/{link}"]
        steps = [download, [*create, lock.rpartition("/")[2]]]
    python = ["conda", "run", "-n", request.name, "python", "-m"]
    pip_steps = [[*python, "pip", "install", "--no-deps", "-r", "requirements.txt"]]
    names = (p.path.name.rsplit("-", 2)[0] for p in locks.read(files.channel / lock))
    if "pip" not in names:  # pixi's environments have none.
        pip_steps.insert(0, [*python, "ensurepip"])
    return {
        "name": request.name,
        "platform": request.platform,
        "specs": request.specs,
        "cuda": request.nodes.get("__cuda", ""),
        "glibc": request.nodes.get("__glibc", ""),
        "has_lock": lock in files.others,
        "command": " && ".join(map(shlex.join, steps)),
        "requirements": "\n".join(_requirements(request.pip)),
        "pip_command": " && ".join(map(shlex.join, pip_steps)),
    }


def _requirements(lines: tuple[str, ...]) -> Iterator[str]:
    """pip takes hashes only if every requirement has some."""
    all_hashed = all(" --hash=" in line for line in lines if not line.startswith(("-", "#")))
    return (line if all_hashed else line.partition(" --hash=")[0] for line in lines)


def _signature(files: Served) -> Mapping[str, object] | None:
    if not (signed := Signed.in_folder(files.channel)):
        return None
    try:
        listed = signed.listed
    except DataError:
        return {"is_stale": True, "comment": "", "key": "", "time": ""}
    return {**vars(listed), "is_stale": files.is_stale(signed)}
