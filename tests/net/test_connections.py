"""How many large files download at once."""

import re
import threading
from concurrent.futures import wait

import pytest

from gpu_recipes.net import connections
from gpu_recipes.net.connections import Connections
from gpu_recipes.util import workers
from support import wheels


class Link:
    """Four downloads, on a clock of the test's own."""

    def __init__(self, pool):
        self.now, self.open, self.ends = 0, [], threading.Semaphore(0)
        self.connections = Connections(lambda: self.now)
        self._pool, self._started = pool, 0

    def _download(self, position):
        with self.connections.turn(position):
            self.open.append(position)
            while not self.ends.acquire(timeout=0.01):
                workers.checkpoint()

    def open_one(self):
        self._pool.submit(self._download, position := self._started)
        self._started += 1
        while position not in self.open:
            workers.checkpoint(0.001)

    def settle(self, rate_with):
        """Open connections while that is allowed, each for a second. Returns how many to keep."""
        while len(self.open) < (allowed := self.connections.allowed()):
            self.open_one()
            self.connections.received(rate_with(len(self.open)))
            self.now += 1
        return allowed


@pytest.fixture
def link():
    with workers.pool(8) as pool:
        yield Link(pool)


@pytest.mark.parametrize(
    ("each", "together", "kept"), [(50, 50, 1), (40, 50, 1), (10, 20, 2), (10, 999, 4)]
)
def test_a_connection_is_kept_only_if_it_made_the_downloads_faster(link, each, together, kept):
    assert link.settle(lambda number: min(each * number, together)) == kept


def test_a_download_that_stalls_holds_up_no_other(link):
    assert link.settle(lambda _: 0) == connections.MOST


def test_more_connections_are_tried_again_after_a_minute(link):
    assert link.settle(lambda _: 50) == 1
    link.ends.release()
    while link.connections._open > 1:
        workers.checkpoint(0.001)
    for seconds, allowed in ((30, 1), (31, 2)):
        link.connections.received(50 * seconds)
        link.now += seconds
        assert link.connections.allowed() == allowed


def test_the_files_that_wait_go_in_their_order():
    shared, order = Connections(lambda: 0), []

    def download(position):
        with shared.turn(position):
            order.append(position)

    with workers.pool(3) as pool:
        with shared.turn(0):
            waiting = [pool.submit(download, position) for position in (3, 1, 2)]
            assert len(wait(waiting, 0.2).not_done) == 3
        workers.results(waiting)
    assert order == [1, 2, 3]


def test_the_core_downloads_first_and_then_the_largest(publish, cli, site, monkeypatch):
    monkeypatch.setattr("gpu_recipes.net.inputs.LARGE", 0)
    monkeypatch.setattr(connections, "MOST", 1)
    sizes = {f"/files/{name}": len(data) for name, data in publish().items()}
    cli("fetch", *wheels.CHOICE)
    asked = [path for path in site.paths() if path in sizes]
    last_of_core = max(n for n, path in enumerate(asked) if re.search("runtime|nvtx|jitlink", path))
    assert not any("cublas" in path or "cufft" in path for path in asked[: last_of_core + 1])
    others = [sizes[path] for path in asked if any(n in path for n in ("cublas", "cufft", "npp"))]
    assert others == sorted(others, reverse=True) and len({*others}) == 3
