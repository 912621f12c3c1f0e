"""Writing a folder as a .conda file, within the memory that the process may use.

The format is an uncompressed zip of metadata.json, pkg-*.tar.zst and info-*.tar.zst. The same files
always give the same bytes.
"""

import io
import json
import logging
import os
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO

import zstandard

from gpu_recipes.util import listing
from gpu_recipes.util.errors import BlobError, UsageError
from gpu_recipes.util.hashing import CHUNK
from gpu_recipes.util.memory import usable
from gpu_recipes.util.workers import checkpoint

log = logging.getLogger(__name__)

_MTIME = 946684800
"""Each member's time: the start of 2000, since make and zip tools mistrust the start of 1970."""
_FAST_COMMENT = b"gpu-recipes --fast"
"""The zip comment that marks a package as compressed with --fast."""
_WINDOW_LOG = 27
"""The largest window that zstd decoders accept by default."""
JOB_SIZE = 64 << 20
"""What one thread compresses at a time. It is fixed, so the bytes do not depend on the threads."""
_SMALL_PART = 1 << 20
_LARGE_TABLES = {"hash_log": 23, "ldm_min_match": 128}
"""CUDA's libraries repeat kernels far apart, so a larger hash table beats a higher level.
"""
_MEMORY_PER_CORE, _OTHER_MEMORY = 550 << 20, 250 << 20
"""In the worst case each core compresses a different package, and so has its own zstd window."""


@dataclass(frozen=True)
class Compression:
    fast: bool
    jobs: int
    epoch: int | None

    @cached_property
    def cores(self) -> int:
        """How many of the `jobs` cores may compress at once, given the usable memory."""
        memory = usable()
        cores = max(1, min(self.jobs, (memory - _OTHER_MEMORY) // _MEMORY_PER_CORE))
        if cores < self.jobs:
            log.info(
                "only %s MB of memory can be counted on, so %d of the %d cores compress",
                *(f"{memory / 1e6:,.0f}", cores, self.jobs),
            )
        return cores

    def compressor(self, part: str, size: int, threads: int) -> zstandard.ZstdCompressor:
        """A compressor for the `pkg` or `info` part, which has about `size` bytes.

        A small part gets no long window, since that is slow to set up. Nor does `info`: channel
        servers read it, some with a decoder that takes a window of 8 MiB at most.
        """
        level = 3 if self.fast else 9
        if part == "info" or size < _SMALL_PART:
            return zstandard.ZstdCompressor(level)
        parameters = zstandard.ZstdCompressionParameters.from_level(
            level,
            window_log=_WINDOW_LOG,
            enable_ldm=True,
            job_size=JOB_SIZE,
            overlap_log=4,
            threads=threads,
            **({} if self.fast else _LARGE_TABLES),
        )
        return zstandard.ZstdCompressor(compression_params=parameters)


def source_date_epoch() -> int | None:
    value = os.environ.get("SOURCE_DATE_EPOCH", "")
    if value and not value.isdecimal():
        raise UsageError(f"SOURCE_DATE_EPOCH must be a whole number of seconds, not {value!r}")
    return int(value) if value else None


def write(folder: Path, destination: Path, compression: Compression, threads: int) -> None:
    """Pack a folder as a .conda file.

    If SOURCE_DATE_EPOCH is set, it becomes each member's time and the timestamp in info/index.json.
    """
    if compression.epoch is not None:
        index = json.loads((folder / "info/index.json").read_bytes())
        index["timestamp"] = compression.epoch * 1000
        (folder / "info/index.json").write_bytes(
            json.dumps(index, indent=2, sort_keys=True).encode()
        )
    paths = listing.files_below(folder)
    names = sorted(path.relative_to(folder).as_posix() for path in paths)
    destination.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(destination, "w") as package:
        metadata = zipfile.ZipInfo("metadata.json")
        metadata.comment = _FAST_COMMENT if compression.fast else b""
        package.writestr(metadata, '{"conda_pkg_format_version": 2}')
        for part in ("pkg", "info"):
            part_names = [name for name in names if name.startswith("info/") == (part == "info")]
            size = sum((folder / name).lstat().st_size for name in part_names)
            if size > JOB_SIZE:
                log.info("compressing %s", destination.name)
            entry = zipfile.ZipInfo(f"{part}-{destination.stem}.tar.zst")
            is_huge = size > zipfile.ZIP64_LIMIT * 0.9
            with package.open(entry, "w", force_zip64=is_huge) as packed, _memory_errors():
                compressor = compression.compressor(part, size, threads)
                output = compressor.stream_writer(packed, closefd=False)
                _write_tar(folder, part_names, output, compression.epoch)
                # No `with` around `output`: after a failure or Ctrl-C, closing it would first
                # compress all that is waiting.
                output.flush(zstandard.FLUSH_FRAME)


def was_fast(path: Path) -> bool:
    """Whether the package was compressed with --fast."""
    try:
        with zipfile.ZipFile(path) as package:
            return any(entry.comment == _FAST_COMMENT for entry in package.infolist())
    except zipfile.BadZipFile as error:
        raise BlobError(
            str(path), "is not a whole conda package; `remove` it and build again"
        ) from error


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
                with _Interruptible(io.FileIO(path)) as file:
                    tar.addfile(header, file)


class _Interruptible(io.BufferedReader):
    def read(self, size: int | None = -1, /) -> bytes:
        checkpoint()
        return super().read(size)


@contextmanager
def _memory_errors() -> Iterator[None]:
    try:
        yield
    except zstandard.ZstdError as error:
        if "not enough memory" in str(error):
            raise MemoryError from error
        raise
