"""Builds whose packages have their real records and no vendor file, so nothing is downloaded."""

from gpu_recipes.channel import downloads
from gpu_recipes.channel.packages import describe_built
from gpu_recipes.pack.flow import PlannedBuild
from gpu_recipes.pack.schedule import Schedule
from gpu_recipes.util.hashing import Hasher
from support.packages import make_package


def package(folder, record, files=None):
    """A package with that record, and those files or else one of its own."""
    name, version, build = (record[key] for key in ("name", "version", "build"))
    index = {k: v for k, v in record.items() if k not in ("md5", "sha256", "size")}
    files = files or {f"share/{name}": f"{version} {build}".encode()}
    subdir = index.setdefault("subdir", "linux-64")
    return make_package(
        folder, name, files, subdir, version=version, build=build, info={"index": index}
    )


def pack(_build, _job, task):
    return describe_built([package(task.packed, each.record) for each in task.packages], 1)


def builds(monkeypatch, pack=pack):
    monkeypatch.setattr(Schedule, "_start", lambda *_: None)
    monkeypatch.setattr(PlannedBuild, "_packed", pack)


def copies(monkeypatch, folder):
    """For the real conda-forge, whose NVIDIA packages are large."""

    def copy(pin, _, destination):
        name, version, build = pin.name.removesuffix(".conda").rsplit("-", 2)
        made = package(
            folder, {"name": name, "version": version, "build": build, "build_number": 0}
        )
        destination.write_bytes(made.read_bytes())
        return Hasher().read(made).digests()

    monkeypatch.setattr(downloads, "fetched", lambda pins, _: [None] * len(pins))
    monkeypatch.setattr(downloads, "copy_checked", copy)
