"""`build --for` of PyTorch: beside the last release, with nothing to do, and over a slow mirror."""

import json
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes import catalog
from gpu_recipes.util.hashing import sha256_of
from measure import OURS, Row, checkout_of, measure
from plain import LAST_RELEASE
from support import real
from support.server import Handler, Site

FOR = "build --for"
AGAIN, DOWNLOADS = "again", "curl of its wheels, 50 MB/s"
NO_WHEELS, COLD = "no wheel cached, 50 MB/s", "nothing cached, 50 MB/s"
_BYTES_A_SECOND, _STEP = 50e6, 1 << 20


def build_for(folder: Path) -> Iterator[Row]:
    out, file = folder / "out", real.ROOT / "recipes/environments/pytorch.yml"
    words = ["build", "--for", file, "--cuda", "12.9", "--channel", out]
    old = [sys.executable, checkout_of(LAST_RELEASE, folder) / "scripts/gpu-recipes"]
    # These fill the cache, and make the last release's Python environment.
    wheels = _wheels(real.run(*OURS, *words, "--fast", "--json").stdout)
    real.run(*old, "--help")

    def read_wheels() -> None:
        """So that they are in memory."""
        for path in wheels.values():
            sha256_of(path)

    ways = {LAST_RELEASE: [*old, *words], "gpu-recipes": [*OURS, *words]}
    yield from reversed(measure(FOR, ways, folder, out, repeat=3, before=read_wheels))
    yield from measure(FOR, {AGAIN: ways["gpu-recipes"]}, folder, repeat=3)
    with Site() as site:
        _serve_slowly(site, wheels)
        urls = (f"{site.url}/files/{name}" for name in wheels)
        curl = ["sh", "-c", 'curl -sSf "$@" > /dev/null', "sh", *urls]
        yield from measure(FOR, {DOWNLOADS: curl}, folder, before=read_wheels)
        env = {"GPU_RECIPES_CACHE": folder / "cache", "PIP_INDEX_URL": f"{site.url}/simple"}

        def forget_wheels() -> None:
            shutil.rmtree(folder / "cache/v1/blobs", ignore_errors=True)
            read_wheels()

        for way in (COLD, NO_WHEELS):
            command = {way: ways["gpu-recipes"]}
            yield from measure(FOR, command, folder, out, env=env, before=forget_wheels)


def _wheels(printed: str) -> dict[str, Path]:
    """The cached files that a build read, by name."""
    names = {download["name"] for download in json.loads(printed)["downloads"]}
    sets = (pins for name in catalog.names() for pins in catalog.find(name).pins)
    pins = {pin.name: pin for pins in sets for pin in pins.blobs if pin.name in names}
    fetched = Fetcher.from_environment().fetch_all([*pins.values()])
    return {pin.name: path for pin, (path, _) in fetched.items()}


def _serve_slowly(site: Site, wheels: Mapping[str, Path]) -> None:
    """All the connections share one link, which saves up nothing while it is idle."""
    lock, free_at = threading.Lock(), 0.0

    def sender(path: Path) -> Callable[[Handler], None]:
        def send(handler: Handler) -> None:
            nonlocal free_at
            size = path.stat().st_size
            handler.reply(200, headers={"Content-Length": size})
            with path.open("rb") as file:
                for start in range(0, size, _STEP):
                    with lock:
                        turn = max(free_at, time.monotonic())
                        free_at = turn + min(_STEP, size - start) / _BYTES_A_SECOND
                    time.sleep(max(0, turn - time.monotonic()))
                    handler.connection.sendfile(file, start, _STEP)

        return send

    site.publish(dict.fromkeys(wheels, b""))
    for name, path in wheels.items():
        site.faults[f"/files/{name}"] += [sender(path)] * 3
