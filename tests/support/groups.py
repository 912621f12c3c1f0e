"""A site whose groups share one channel, beside a small conda-forge whose packages install."""

import json
from pathlib import Path

from support import real, tiny
from support.packages import publish_files
from support.pretend import EULA, STEPPED_ASIDE_FOR, nvidia, record
from support.truth import assert_channel_agrees

NODES = ["--cuda=12.9", "--platform=linux-64", "--glibc=2.34"]
FLAGS = ["--no-test", "--source=wheel"]


def _framework(name, *depends):
    return [
        record(name, "1", "cuda_1", ["__cuda", *depends], build_number=1),
        record(name, "1", "cpu_0"),
    ]


FORGE = [
    *(record(name, "1") for name in ("libgcc", "libstdcxx", "pip")),
    *(record("cuda-version", each, license=EULA) for each in ("12.7", "12.8", "12.9")),
    *(nvidia(name, "12.9.86") for name in STEPPED_ASIDE_FOR),
    nvidia("cuda-nvrtc", "12.9.86"),
    nvidia("cuda-nvrtc", "12.8.93", cuda="12.8"),
    nvidia("cuda-nvrtc", "12.7.1", cuda="12.7"),  # The catalog has no such release.
    nvidia("libcublas", "12.9.2.10"),
    nvidia("libcublas", "12.9.1.4"),
    record("nccl", "2.29.3.1", depends=["cuda-version 12.*"]),
    record("nccl", "2.99.0.1", depends=["cuda-version 12.*"]),  # Nor this one.
    record("demo", "1.0"),
    record("demo-user", "1", depends=["demo 1.0"]),
    *_framework("jit-128", "cuda-nvrtc 12.8.*"),
    *_framework("jit-127", "cuda-nvrtc 12.7.*"),
    *_framework("blas-new", "libcublas >=12.9.2"),
    *_framework("blas-old", "libcublas 12.9.1.4"),
    *_framework("trainer", "nccl >=2.99"),
    *_framework("old-trainer", "nccl 2.29.3.1"),
]


def make_forge(folder):
    publish_files([tiny.package(folder / "made", each) for each in FORGE], folder / "conda-forge")
    return folder / "conda-forge"


class Groups:
    def __init__(self, cli, folder, forge):
        self.cli, self.folder, self.forge, self.channel = cli, folder, forge, folder / "channel"
        self._kept_locks = set()

    def file(self, name, *specs, channels="conda-forge, nodefaults"):
        text = f"channels: [{channels}]\ndependencies: {json.dumps(specs or [name])}\n"
        (self.folder / f"{name}.yml").write_text(text)
        return f"--for={name}.yml"

    def add(self, name, *specs, flags=(), expect=0):
        """An environment of these specs, or else of the package with its name."""
        return self.cli(
            "build", self.file(name, *specs), *NODES, *FLAGS, *flags, "--json", expect=expect
        )

    def add_on_theirs(self, name, *specs, flags=()):
        """One that takes all from conda-forge, since no recipe has such a source."""
        source = "--variant=cudatoolkit_source=upstream", "--variant=nccl_source=upstream"
        return self.add(name, *specs, flags=[*source, *flags])

    def build(self, *words, expect=0):
        return self.cli("build", *words, "--platform=linux-64", *FLAGS, "--json", expect=expect)

    def core(self, version, *flags, expect=0):
        return self.build("cudatoolkit", "--core", f"--version={version}", *flags, expect=expect)

    def remove(self, *words, expect=0):
        if "--keep-files" in words:
            names = (word.removeprefix("--for=") for word in words if word.startswith("--for="))
            self._kept_locks |= {self.lock(name).name for name in names}
        return self.cli("remove", *words, "--no-test", "--json", expect=expect)

    def listing(self):
        return self.cli("list", "--channel", self.channel, "--json").json

    def packages(self):
        return assert_channel_agrees(self.channel, self._kept_locks)

    def versions(self, name):
        return {each["version"] for each in self.listing()["packages"] if each["name"] == name}

    def lock(self, name):
        return self.channel / f"locks/{name}-linux-64.lock"

    def _run(self, installer, prefix, *words, expect=0):
        variables = {"CONDA_OVERRIDE_CUDA": "12.9", "CONDA_REGISTER_ENVS": "false"}
        variables |= {
            "MAMBA_ROOT_PREFIX": prefix.with_name("root"),
            "CONDA_PKGS_DIRS": prefix.with_name("pkgs"),
        }
        return real.run(
            installer, "create", "-y", "-p", prefix, *words, env=variables, expect=expect
        )

    def solved(self, micromamba, *specs):
        """What it takes under strict priority: each name's version and build."""
        channels = ["--override-channels", "-c", self.channel.as_uri(), "-c", self.forge.as_uri()]
        words = [*channels, "--strict-channel-priority", "--dry-run", "--json", "--repodata-ttl=0"]
        said = self._run(micromamba, self._new_prefix(), *words, *specs)
        return {
            r["name"]: (r["version"], r["build"])
            for r in json.loads(said.stdout)["actions"]["LINK"]
        }

    def installed(self, installer, lock):
        """The prefix that a lock file gives, with nothing in the installer's cache."""
        self._run(installer, prefix := self._new_prefix(), "--file", lock)
        locked = [line for line in Path(lock).read_text().splitlines() if line.startswith("file:")]
        assert len([*prefix.glob("conda-meta/*.json")]) == len(locked) > 0
        return prefix

    def _new_prefix(self):
        (folder := self.folder / f"user-{len([*self.folder.glob('user-*')])}").mkdir()
        return folder / "env"
