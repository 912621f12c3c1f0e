"""Writing a folder as a .conda file, on every core. The same files always give the same bytes.

The format is a stored zip of metadata.json, pkg-*.tar.zst and info-*.tar.zst.
"""

import json
import logging
import os
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import zstandard

from gpu_recipes.errors import BlobError, UsageError
from gpu_recipes.hashing import CHUNK

log = logging.getLogger(__name__)

_MTIME = 946684800
"""The start of 2000, since make and zip tools mistrust the start of 1970."""
_FAST = b"gpu-recipes --fast"
_WINDOW_LOG = 27
"""The largest window that zstd decoders accept by default."""
_JOB_SIZE = 32 << 20
"""Fixed, so that the bytes do not depend on the number of threads."""
_SMALL = 1 << 20
_DENSER_MATCHING = {"ldm_hash_log": 22, "ldm_hash_rate_log": 5, "ldm_bucket_size_log": 4}
"""The libraries repeat their kernels at long range, for one GPU generation after another."""


@dataclass(frozen=True)
class Compression:
    fast: bool
    jobs: int
    epoch: int | None

    def compressor(self, size: int) -> zstandard.ZstdCompressor:
        """For about so many bytes. A small part is packed before a long window is set up."""
        if size < _SMALL:
            return zstandard.ZstdCompressor(3 if self.fast else 9)
        parameters = zstandard.ZstdCompressionParameters.from_level(
            3 if self.fast else 12,
            window_log=_WINDOW_LOG,
            enable_ldm=True,
            job_size=_JOB_SIZE,
            overlap_log=4,
            threads=self.jobs,
            **({} if self.fast else _DENSER_MATCHING),
        )
        return zstandard.ZstdCompressor(compression_params=parameters)


def source_date_epoch() -> int | None:
    value = os.environ.get("SOURCE_DATE_EPOCH", "")
    if value and not value.isdecimal():
        raise UsageError(f"SOURCE_DATE_EPOCH must be a whole number of seconds, not {value!r}")
    return int(value) if value else None


def write(folder: Path, destination: Path, compression: Compression) -> None:
    """SOURCE_DATE_EPOCH becomes the time of each member, and the one in info/index.json."""
    if compression.epoch is not None:
        index = json.loads((folder / "info/index.json").read_bytes())
        index["timestamp"] = compression.epoch * 1000
        (folder / "info/index.json").write_bytes(
            json.dumps(index, indent=2, sort_keys=True).encode()
        )
    every = (path for path in folder.rglob("*") if path.is_symlink() or path.is_file())
    names = sorted(path.relative_to(folder).as_posix() for path in every)
    destination.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(destination, "w") as package:
        metadata = zipfile.ZipInfo("metadata.json")
        metadata.comment = _FAST if compression.fast else b""
        package.writestr(metadata, '{"conda_pkg_format_version": 2}')
        for part in ("pkg", "info"):
            own = [name for name in names if name.startswith("info/") == (part == "info")]
            size = sum((folder / name).lstat().st_size for name in own)
            if size > _JOB_SIZE:
                log.info("compressing %s", destination.name)
            entry = zipfile.ZipInfo(f"{part}-{destination.stem}.tar.zst")
            with (
                package.open(entry, "w", force_zip64=size > zipfile.ZIP64_LIMIT * 0.9) as packed,
                compression.compressor(size).stream_writer(packed, closefd=False) as output,
            ):
                _write_tar(folder, own, output, compression.epoch)


def _write_tar(folder: Path, names: list[str], output: IO[bytes], epoch: int | None) -> None:
    with tarfile.TarFile(fileobj=output, mode="w", copybufsize=CHUNK) as tar:
        for name in names:
            path, header = folder / name, tarfile.TarInfo(name)
            header.mtime = _MTIME if epoch is None else epoch
            header.mode = 0o755 if path.lstat().st_mode & 0o100 else 0o644
            if path.is_symlink():
                header.type, header.linkname = tarfile.SYMTYPE, os.readlink(path)
                tar.addfile(header)
            else:
                header.size = path.stat().st_size
                with path.open("rb") as file:
                    tar.addfile(header, file)


def was_fast(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as package:
            return any(entry.comment == _FAST for entry in package.infolist())
    except zipfile.BadZipFile as error:
        raise BlobError(
            str(path), "is not a whole conda package; `remove` it and build again"
        ) from error
