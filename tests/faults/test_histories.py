"""Seeded random histories of one channel, and of one prefix. HISTORIES=N tries more of them."""

import os
import shutil
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from gpu_recipes.hashing import sha256_of
from support import real, wheels
from support.folders import snapshot
from support.packages import make_package
from support.truth import assert_channel_is_complete, assert_channel_is_true

pytestmark = pytest.mark.slow

SETTINGS = settings(
    max_examples=int(os.environ.get("HISTORIES", 10)),
    stateful_step_count=16,
    suppress_health_check=list(HealthCheck),
)
KILLED = -9
randoms = st.randoms(use_true_random=True)
"""Hypothesis would favour the first few kill points."""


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
        run.seen[arguments[0], status] += 1
        return status

    run.seen = Counter()
    return run


def test_a_channel(step, quick_build, cli, tmp_path):
    channel = tmp_path / "channel"

    def files():
        return {f"{p.parent.name}/{p.name}": sha256_of(p) for p in channel.glob("[!.]*/*.conda")}

    class History(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            shutil.rmtree(channel, ignore_errors=True)
            channel.mkdir()
            self.published = {}

        def run(self, random, points, *arguments):
            status = step(random, "/channel/", points, *arguments)
            if status == 0:
                assert assert_channel_is_complete(channel) == files().keys()
            return status

        @rule(random=randoms, floor=st.sampled_from(["2.28", "2.30"]), fast=st.booleans())
        def build(self, random, floor, fast):
            flags = ["--variant", f"glibc_floor={floor}", *["--fast"] * fast]
            assert self.run(random, 18, *quick_build, *flags) != 1

        @rule(random=randoms, names=st.sets(st.sampled_from("abc"), min_size=1))
        def merge(self, random, names):
            """The same names come again and again, each time with other bytes."""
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

        @rule(random=randoms)
        def remove(self, random):
            if not self.published:
                return
            chosen = random.sample(sorted(self.published), min(2, len(self.published)))
            status, left = self.run(random, 12, "remove", *chosen), files().keys()
            gone = self.published.keys() - left
            assert (
                gone <= set(chosen) if status == KILLED else gone == set(() if status else chosen)
            )
            self.published = {name: self.published[name] for name in left}

        @rule(random=randoms)
        def index(self, random):
            assert self.run(random, 3, "index") != 1

        @rule()
        def prune(self):
            cli("cache", "prune", "--older-than", "0")

        @invariant()
        def the_index_is_true_and_no_name_has_other_bytes(self):
            assert_channel_is_true(channel)
            now = files()
            assert self.published.items() <= now.items()
            self.published = now

    run_state_machine_as_test(History, settings=SETTINGS)
    wanted = {(name, status) for name in ("build", "merge", "remove") for status in (0, KILLED)}
    assert wanted | {("remove", 1)} <= step.seen.keys()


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
    paths = st.sampled_from([*ours, "notes.txt", "lib/libmine.so", f"{top}/include/cuda/mine.h"])

    class History(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            shutil.rmtree(prefix, ignore_errors=True)
            self.mine = {}

        @rule(name=paths)
        def the_user_writes(self, name):
            self.the_user_deletes(name)
            (prefix / name).parent.mkdir(parents=True, exist_ok=True)
            (prefix / name).write_bytes(self.mine.setdefault(name, name.encode()))

        @rule(name=paths)
        def the_user_deletes(self, name):
            (prefix / name).unlink(missing_ok=True)
            self.mine.pop(name, None)

        @rule(random=randoms, flags=st.sampled_from([*alone]))
        def extract(self, random, flags):
            self.run(random, flags)

        @rule(random=randoms, flags=st.sampled_from([*alone]))
        def extract_by_force(self, random, flags):
            self.run(random, flags, "--force")

        def run(self, random, flags, *force):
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

        @invariant()
        def the_users_files_are_whole(self):
            assert self.mine.items() <= visible().items()

    def visible():
        return {n: data for n, data in snapshot(prefix).items() if not n.startswith(".gpu-recipes")}

    run_state_machine_as_test(History, settings=SETTINGS)
    assert {status for _, status in step.seen} == {0, 1, KILLED}
