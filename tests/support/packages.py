"""Small conda packages."""

import io
import json
import tarfile
import zipfile

import zstandard


def make_package(folder, name="demo", files=None, subdir="linux-64", mtime=0, depends=()):
    index = {"name": name, "version": "1", "build": "0", "build_number": 0, "depends": [*depends]}
    index |= {"subdir": subdir, "timestamp": 1_700_000_000_000 + mtime}
    parts = {"pkg": files or {"a": b"a"}, "info": {"info/index.json": json.dumps(index).encode()}}
    path = folder / subdir / f"{name}-1-0.conda"
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as package:
        package.writestr("metadata.json", '{"conda_pkg_format_version": 2}')
        for part, members in parts.items():
            package.writestr(
                f"{part}-{path.stem}.tar.zst", zstandard.compress(tarred(members, mtime))
            )
    return path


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
