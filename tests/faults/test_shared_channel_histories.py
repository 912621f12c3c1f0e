"""Seeded histories of a channel that several groups use. HISTORIES=N tries more of them."""

import os
import shutil
from random import Random

import pytest

pytestmark = pytest.mark.slow

HISTORIES, STEPS = int(os.environ.get("HISTORIES", 2)), 7
FRAMEWORKS = ("jit-128", "jit-127", "blas-new", "blas-old", "trainer", "old-trainer")
BUILDS = {
    "cudatoolkit-core=12.8.1": ["cudatoolkit", "--core", "--version=12.8.1"],
    "cudatoolkit-core=12.9.0": ["cudatoolkit", "--core", "--version=12.9.0"],
    "cudatoolkit=12.9.1": ["cudatoolkit", "--version=12.9.1"],
    "cudatoolkit=12.9.2": ["cudatoolkit", "--version=12.9.2"],
    "nccl=2.29.3": ["nccl", "--version=2.29.3"],
    "nccl=2.32.3": ["nccl", "--version=2.32.3"],
}


class History:
    def __init__(self, groups, micromamba, random):
        self.groups, self.micromamba, self.random = groups, micromamba, random
        self.requests, self.installed = set(), set()

    def play(self):
        """Each request is added and removed again, and then mostly added for good."""
        random, groups = self.random, self.groups
        for _ in range(STEPS):
            absent = sorted({*FRAMEWORKS, *BUILDS} - self.requests)
            if self.requests and (random.random() < 0.25 or not absent):
                self.remove(random.choice(sorted(self.requests)), keep_files=random.random() < 0.3)
                continue
            request, before = random.choice(absent), self.packages()
            if random.random() < 0.5:
                self.add(request)
                self.remove(request)
                assert self.packages() == before
            self.add(request)
        for request in random.sample(sorted(self.requests), len(self.requests)):
            self.remove(request)
        groups.remove("--unused")
        assert not [*groups.channel.glob("*/*.conda")]

    def packages(self):
        return self.groups.packages() if self.groups.channel.exists() else set()

    def add(self, request):
        groups, is_merged = self.groups, self.random.random() < 0.35
        flags = ["--channel=part"] * is_merged
        print("merge" if is_merged else "add", request)
        if request in BUILDS:
            groups.build(*BUILDS[request], *flags)
        else:
            self.random.choice([groups.add, groups.add_on_theirs])(request, flags=flags)
        if is_merged:
            groups.cli("merge", "part", "--no-test")
            shutil.rmtree("part")
        self.requests.add(request)
        self.check()

    def remove(self, request, keep_files=False):
        print("remove", request, keep_files)
        word = request if request in BUILDS else f"--for={request}"
        self.groups.remove(word, *["--keep-files"] * keep_files)
        self.requests.remove(request)
        self.check()

    def check(self):
        """micromamba is the judge. A lock's files were hashed, so each text is installed once."""
        groups = self.groups
        groups.packages()
        assert len(groups.listing()["requests"]) == len(self.requests)
        for name in sorted(self.requests.intersection(FRAMEWORKS)):
            assert groups.solved(self.micromamba, name)[name][1] == "cuda_1", name
            if (text := groups.lock(name).read_text()) not in self.installed:
                prefix = groups.installed(self.micromamba, groups.lock(name))
                assert (prefix / "share" / name).read_text() == "1 cuda_1"
                self.installed.add(text)


@pytest.mark.parametrize("seed", range(HISTORIES))
def test_no_history_harms_an_environment_or_leaves_a_package_behind(micromamba, groups, seed):
    History(groups, micromamba, Random(seed)).play()
