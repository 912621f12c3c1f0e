"""Small conda packages."""

import bz2
import hashlib
import io
import json
import os
import shutil
import tarfile
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

import yaml
import zstandard
from conda_package_streaming import url
from conda_package_streaming.extract import extract
from conda_package_streaming.package_streaming import stream_conda_info

from gpu_recipes.channel import transaction
from gpu_recipes.channel.contents import adopting
from gpu_recipes.channel.incoming import Incoming
from gpu_recipes.channel.packages import describe_built
from gpu_recipes.util.hashing import sha256_of
from support.folders import snapshot


def make_package(
    folder,
    name="demo",
    files=None,
    subdir="linux-64",
    mtime=0,
    depends=(),
    version="1",
    build="0",
    info=None,
):
    """`info` adds JSON files to info/ by their stems, or with None takes them out."""
    index = {
        "name": name,
        "version": version,
        "build": build,
        "build_number": 0,
        "depends": [*depends],
    }
    index |= {"subdir": subdir, "timestamp": 1_700_000_000_000 + mtime}
    files = files or {"a": b"a"}
    described = {"index": index, "paths": paths_json(files), **(info or {})}
    parts = {
        "pkg": files,
        "info": {f"info/{n}.json": json.dumps(e).encode() for n, e in described.items() if e},
    }
    path = folder / subdir / f"{name}-{version}-{build}.conda"
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as package:
        package.writestr(zipfile.ZipInfo("metadata.json"), '{"conda_pkg_format_version": 2}')
        for part, members in parts.items():
            package.writestr(
                zipfile.ZipInfo(f"{part}-{path.stem}.tar.zst"),
                zstandard.compress(tarred(members, mtime)),
            )
    return path


def older_format(package):
    """Turn a .conda into a .tar.bz2."""
    with tempfile.TemporaryDirectory() as folder:
        extract(package, folder)
        members = snapshot(Path(folder))
    path = package.with_suffix(".tar.bz2")
    ordered = dict(sorted(members.items(), key=lambda item: not item[0].startswith("info/")))
    path.write_bytes(bz2.compress(tarred(ordered), 1))
    package.unlink()
    return path


def records_named(names):
    keys = ("name", "version", "build")
    return {n: dict(zip(keys, n.removesuffix(".conda").rsplit("-", 2), strict=True)) for n in names}


def paths_json(files):
    def entry(data):
        if isinstance(data, str):
            return {"path_type": "softlink"}
        digest = hashlib.sha256(data).hexdigest()
        return {"path_type": "hardlink", "sha256": digest, "size_in_bytes": len(data)}

    return {"paths": [{"_path": n, **entry(e)} for n, e in files.items()], "paths_version": 1}


def package_of(prefix, folder, unlisted=None, **info):
    """What `extract` made, as one package."""
    files = snapshot(prefix)
    record = yaml.safe_load(next(e for n, e in files.items() if n.endswith("_config.yaml")))
    return make_package(
        folder,
        record["package"],
        files | (unlisted or {}),
        version=record["release"],
        info={"paths": paths_json(files), **info},
    )


def install(packages, prefix):
    """As an installer would, but with no solve and no prefix replacement."""
    (prefix / "conda-meta").mkdir(parents=True, exist_ok=True)
    for file in packages:
        extract(file, prefix)
        record = info(file, "index") | {"paths_data": info(file, "paths") or {}}
        (prefix / f"conda-meta/{record['name']}.json").write_text(json.dumps(record))
    shutil.rmtree(prefix / "info")
    return prefix


def contents(package, folder):
    """What both packers must agree on: the payload, and the metadata that installers read."""
    extract(package, folder)
    found = {
        name: (
            os.readlink(path) if path.is_symlink() else (sha256_of(path), os.access(path, os.X_OK))
        )
        for path in folder.rglob("*")
        if (path.is_symlink() or path.is_file())
        and (
            not (name := path.relative_to(folder).as_posix()).startswith("info/")
            or "/licenses/" in name
        )
    }
    for name in ("index", "paths", "run_exports"):
        path = folder / f"info/{name}.json"
        found[name] = json.loads(path.read_bytes()) if path.exists() else None
    found["index"].pop("timestamp", None)
    found["index"].pop("purls", None)  # conda-build has no way to write them.
    found["index"].get("constrains", []).sort()  # conda-build writes them in a set's order.
    shutil.rmtree(folder)
    return found


def info(package, name):
    """One of the JSON files below info/, of a path or a URL; None if there is no such file."""
    stream = url.stream_conda_info if "://" in str(package) else stream_conda_info
    for tar, member in stream(package):
        if member.name == f"info/{name}.json":
            return json.load(tar.extractfile(member))
    return None


def paths_in(package):
    return {each["_path"] for each in info(package, "paths")["paths"]}


def tarred(members, mtime=0):
    """A text value is a link's target."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.mtime = mtime
            if isinstance(data, str):
                entry.type, entry.linkname = tarfile.SYMTYPE, data
                tar.addfile(entry)
            else:
                entry.size = len(data)
                tar.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def publish_files(files, channel):
    """Move packages into a channel, with no trial. Returns those that are new."""
    with Incoming(channel) as incoming, transaction.opened(channel) as opened:
        for file, described in describe_built(files, 1).items():
            incoming.add(Path(file.parent.name, file.name), file, described)
        records = {path: described.record for path, described in incoming.infos.items()}
        after = opened.contents.with_packages(records, 1)
        opened.commit(
            replace(after, requests=adopting(after.requests, after.records, records)), incoming
        )
    return [channel / path for path in records if path not in opened.contents.records]
