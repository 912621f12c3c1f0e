"""Seeded random histories of one channel, and of one prefix. HISTORIES=N tries more of them."""

import os
import shutil
from random import Random

import pytest

from gpu_recipes.util.hashing import sha256_of
from support import real, wheels
from support.folders import snapshot
from support.packages import make_package
from support.truth import assert_channel_is_complete, assert_channel_is_true

pytestmark = pytest.mark.slow

HISTORIES, STEPS = int(os.environ.get("HISTORIES", 6)), 16
KILLED = -9


def play(history, step, wanted):
    """One history for each seed, and more until each wanted outcome has been met.

    Hypothesis would favour early kill points, and leave whole actions out of so few histories.
    """
    for seed in range(HISTORIES + 30):
        random, state = Random(seed), history()
        for action in random.choices(state.actions, k=STEPS):
            print(f"seed {seed}: {action.__name__}")
            action(random)
            state.check()
        if seed + 1 >= HISTORIES and wanted <= step.seen:
            return
    pytest.fail(f"no history met {wanted - step.seen}")


@pytest.fixture
def step(cli):
    """Run a command. One in three is killed at some change to a path, if it makes so many."""

    def run(random, pattern, points, *arguments):
        if random.randrange(3):
            status = cli(*arguments, expect=(0, 1)).status
        else:
            result = real.struck("SIGKILL", pattern, random.randint(1, points), *arguments)
            status = result.returncode
            assert status in (0, 1, KILLED), result.stderr
        run.seen.add((arguments[0], status))
        return status

    run.seen = set()
    return run


def test_a_channel(step, quick_build, cli, tmp_path):
    channel = tmp_path / "channel"

    def files():
        cli("list", "--channel", channel, expect=(0, 2))  # It finishes or undoes a killed change.
        return {f"{p.parent.name}/{p.name}": sha256_of(p) for p in channel.glob("[!.]*/*.conda")}

    class History:
        def __init__(self):
            shutil.rmtree(channel, ignore_errors=True)
            channel.mkdir()
            self.published = {}
            self.actions = [self.build, self.index, self.prune, *[self.merge, self.remove] * 2]

        def run(self, random, points, *arguments):
            status = step(random, "/channel/", points, *arguments)
            if status == 0:
                assert assert_channel_is_complete(channel) == files().keys()
            return status

        def build(self, random):
            floor, fast = random.choice(["2.28", "2.30"]), random.randrange(2)
            flags = ["--variant", f"glibc_floor={floor}", *["--fast"] * fast]
            assert self.run(random, 18, *quick_build, *flags) != 1

        def merge(self, random):
            """The same names come again and again, each time with other bytes."""
            names = set(random.sample("abc", random.randint(1, 3)))
            shutil.rmtree(tmp_path / "parts", ignore_errors=True)
            for name in sorted(names):
                make_package(
                    tmp_path / "parts",
                    name,
                    {name: random.randbytes(8)},
                    "noarch" if name == "c" else "linux-64",
                    depends=["a"] if name == "b" else [],
                    info={"run_exports": {"weak": [f"{name} {random.random()}"]}},
                )
            status = self.run(random, 18, "merge", "parts")
            assert status == KILLED or (status == 0 and names <= assert_channel_is_true(channel))

        def remove(self, random):
            if not self.published:
                return
            chosen = random.sample(sorted(self.published), min(2, len(self.published)))
            status, left = self.run(random, 12, "remove", *chosen), files().keys()
            gone = self.published.keys() - left
            assert gone >= set(chosen) if gone else status != 0
            assert status != 1 or not gone
            # demo and demo-dev go together.
            assert all("/demo" in name for name in gone - set(chosen))
            self.published = {name: self.published[name] for name in left}

        def index(self, random):
            assert self.run(random, 3, "index") != 1

        def prune(self, _):
            cli("cache", "prune", "--older-than", "0")

        def check(self):
            """The index is true, and no name has other bytes."""
            assert_channel_is_true(channel)
            now = files()
            assert self.published.items() <= now.items()
            self.published = now

    wanted = {(name, status) for name in ("build", "merge", "remove") for status in (0, KILLED)}
    play(History, step, wanted | {("remove", 1)})


def test_a_prefix(step, publish, extract, prefix):
    publish()
    alone = {}
    for flags in (("--core",), (), ("--dev",)):
        extract(*flags)
        alone[flags] = snapshot(prefix)
        shutil.rmtree(prefix)
    top = "targets/x86_64-linux"
    ours = ["lib/libcudart.so.12", f"{top}/lib/libcublas.so.12", f"{top}/include/cublas.h"]
    assert [sum(name in each for name in ours) for each in alone.values()] == [1, 2, 3]
    paths = [*ours, "notes.txt", "lib/libmine.so", f"{top}/include/cuda/mine.h"]

    class History:
        def __init__(self):
            shutil.rmtree(prefix, ignore_errors=True)
            self.mine = {}
            by_hand = [self.the_user_writes, self.the_user_deletes]
            self.actions = [*by_hand, self.extract, self.extract, self.extract_by_force]

        def the_user_writes(self, random):
            (prefix / (name := random.choice(paths))).unlink(missing_ok=True)
            (prefix / name).parent.mkdir(parents=True, exist_ok=True)
            (prefix / name).write_bytes(self.mine.setdefault(name, name.encode()))

        def the_user_deletes(self, random):
            (prefix / (name := random.choice(paths))).unlink(missing_ok=True)
            self.mine.pop(name, None)

        def extract_by_force(self, random):
            self.extract(random, "--force")

        def extract(self, random, *force):
            flags = random.choice([*alone])
            before, in_the_way = visible(), self.mine.keys() & alone[flags].keys()
            # Only the changes that name a place in the prefix itself, not those in the scratch.
            moves = r"/prefix/(?!\.gpu-recipes-[0-9a-f]{12})"
            arguments = ["extract", *wheels.CHOICE, "--prefix", prefix, *flags, *force]
            status = step(random, moves, len(before) + len(alone[flags]), *arguments)
            assert status in (KILLED, 1 if in_the_way and not force else 0)
            if force:
                now = visible()
                lost = {name for name in in_the_way if now.get(name) != self.mine[name]}
                self.mine = {name: data for name, data in self.mine.items() if name not in lost}
            if status == 0:
                assert snapshot(prefix) == self.mine | alone[flags]
            if status == 1:
                assert visible() == before

        def check(self):
            assert self.mine.items() <= visible().items()

    def visible():
        return {n: data for n, data in snapshot(prefix).items() if not n.startswith(".gpu-recipes")}

    play(History, step, {("extract", status) for status in (0, 1, KILLED)})
