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
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO

import zstandard

from gpu_recipes.util import listing
from gpu_recipes.util.errors import BlobError, UsageError
from gpu_recipes.util.hashing import CHUNK
from gpu_recipes.util.memory import return_large_blocks, usable
from gpu_recipes.util.wording import amount
from gpu_recipes.util.workers import abandonable, checkpoint

log = logging.getLogger(__name__)

Sizes = Mapping[Path, int]
Report = Callable[[int], None]
"""Is told the number of bytes each time that some have been read."""
_MTIME = 946684800
"""Each member's time: the start of 2000, since make and zip tools mistrust the start of 1970."""
_FAST_COMMENT = b"gpu-recipes --fast"
"""The zip comment that marks a package as compressed with --fast."""
_WINDOW_LOG = 27
"""The largest window that zstd decoders accept by default."""
_JOB_SIZE = 64 << 20
"""What one thread compresses at a time. It is fixed, so the bytes do not depend on the threads."""
_SMALL_PART = 1 << 20


@dataclass(frozen=True)
class _Effort:
    level: int
    parameters: Mapping[str, int]
    most_threads: int
    """zstd looks for long repeats in one thread, which keeps no more than this many busy."""


_FAST = _Effort(3, {"overlap_log": 4}, 4)
_THOROUGH = _Effort(9, {"overlap_log": 9, "hash_log": 22, "ldm_min_match": 128}, 16)
"""CUDA's libraries repeat kernels far apart, so a larger hash table beats a higher level."""
_LONG_REPEATS = {
    "ldm_min_match": 16,
    "ldm_hash_log": 22,
    "ldm_hash_rate_log": 5,
    "ldm_bucket_size_log": 4,
}
_FOR_DENSE = _Effort(1, {"overlap_log": 9, "hash_log": 20, "min_match": 5, **_LONG_REPEATS}, 4)
"""In kernels that the vendor has compressed, a thorough search is at its slowest, and finds little
but repeats. A finer search for only those takes a third of the time."""
_DENSE = 0.64
"""A payload is dense if samples of it keep more than this share of their size."""
_SAMPLES, _SAMPLE_SIZE = 128, 64 << 10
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
                "only %s of memory can be counted on, so %d of the %d cores compress",
                *(amount(memory), cores, self.jobs),
            )
        return cores


def _effort(files: Sizes, compression: Compression) -> _Effort:
    """Only the content and --fast decide it, so that packages are reproducible."""
    if compression.fast:
        return _FAST
    return _FOR_DENSE if sum(files.values()) > _JOB_SIZE and _is_dense(files) else _THOROUGH


def _is_dense(files: Sizes) -> bool:
    """Whether evenly spaced samples of these files, taken as one, compress poorly."""
    step, offset, samples = sum(files.values()) // _SAMPLES, 0, []
    for path, size in files.items():
        for start in range(offset, size, step):
            with path.open("rb") as file:
                file.seek(start)
                samples.append(file.read(_SAMPLE_SIZE))
        offset = (offset - size) % step
    sample = b"".join(samples)
    return len(zstandard.compress(sample, 3)) > _DENSE * len(sample)


def _compressor(part: str, size: int, effort: _Effort, threads: int) -> zstandard.ZstdCompressor:
    """A small part gets no long window, since that is slow to set up.

    Nor does `info`: channel servers read it, some with a decoder that takes 8 MiB at most.
    """
    if part == "info" or size < _SMALL_PART:
        return zstandard.ZstdCompressor(effort.level)
    parameters = zstandard.ZstdCompressionParameters.from_level(
        effort.level,
        window_log=_WINDOW_LOG,
        enable_ldm=True,
        job_size=_JOB_SIZE,
        threads=threads,
        **effort.parameters,
    )
    return zstandard.ZstdCompressor(compression_params=parameters)


def source_date_epoch() -> int | None:
    value = os.environ.get("SOURCE_DATE_EPOCH", "")
    if value and not value.isdecimal():
        raise UsageError(f"SOURCE_DATE_EPOCH must be a whole number of seconds, not {value!r}")
    return int(value) if value else None


class Writer:
    """Packs a folder as a .conda file.

    If SOURCE_DATE_EPOCH is set, it becomes each member's time and the timestamp in info/index.json.
    """

    def __init__(self, folder: Path, compression: Compression) -> None:
        self._folder, self._compression = folder, compression
        if compression.epoch is not None:
            index = json.loads((file := folder / "info/index.json").read_bytes())
            index["timestamp"] = compression.epoch * 1000
            file.write_bytes(json.dumps(index, indent=2, sort_keys=True).encode())
        names = (path.relative_to(folder).as_posix() for path in listing.files_below(folder))
        self._parts: dict[str, dict[Path, int]] = {"pkg": {}, "info": {}}
        # The config yaml comes first, so that reading it takes no more of the payload.
        for name in sorted(names, key=lambda name: (not name.endswith("_config.yaml"), name)):
            path, part = folder / name, "info" if name.startswith("info/") else "pkg"
            self._parts[part][path] = 0 if path.is_symlink() else path.stat().st_size
        self._efforts = {part: _effort(files, compression) for part, files in self._parts.items()}

    @property
    def useful_threads(self) -> int:
        whole_jobs = sum(self._parts["pkg"].values()) // _JOB_SIZE
        return max(1, min(whole_jobs, self._efforts["pkg"].most_threads, self._compression.cores))

    def write(self, destination: Path, threads: int, report: Report = lambda _: None) -> None:
        return_large_blocks()
        # zstd blocks for seconds at a time, which Ctrl-C must not wait for.
        abandonable(lambda: self._write(destination, threads, report))

    def _write(self, destination: Path, threads: int, report: Report) -> None:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(destination, "w") as package:
            metadata = zipfile.ZipInfo("metadata.json")
            metadata.comment = _FAST_COMMENT if self._compression.fast else b""
            package.writestr(metadata, '{"conda_pkg_format_version": 2}')
            for part, files in self._parts.items():
                entry = zipfile.ZipInfo(f"{part}-{destination.stem}.tar.zst")
                size = sum(files.values())
                is_huge = size > zipfile.ZIP64_LIMIT * 0.9
                with package.open(entry, "w", force_zip64=is_huge) as packed, _memory_errors():
                    compressor = _compressor(part, size, self._efforts[part], threads)
                    output = compressor.stream_writer(packed, closefd=False)
                    self._write_tar(files, output, report)
                    # No `with` around `output`: after a failure or Ctrl-C, closing it would first
                    # compress all that is waiting.
                    output.flush(zstandard.FLUSH_FRAME)

    def _write_tar(self, files: Sizes, output: IO[bytes], report: Report) -> None:
        epoch = self._compression.epoch
        with tarfile.TarFile(fileobj=output, mode="w", copybufsize=CHUNK) as tar:
            for path, size in files.items():
                header = tarfile.TarInfo(path.relative_to(self._folder).as_posix())
                header.mtime = _MTIME if epoch is None else epoch
                header.mode = 0o755 if path.lstat().st_mode & 0o100 else 0o644
                if path.is_symlink():
                    header.type, header.linkname = tarfile.SYMTYPE, os.readlink(path)
                    tar.addfile(header)
                else:
                    header.size = size
                    with _Watched(path, report) as file:
                        tar.addfile(header, file)


def was_fast(path: Path) -> bool:
    """Whether the package was compressed with --fast."""
    try:
        with zipfile.ZipFile(path) as package:
            return any(entry.comment == _FAST_COMMENT for entry in package.infolist())
    except zipfile.BadZipFile as error:
        raise BlobError(
            str(path), "is not a whole conda package; `remove` it and build again"
        ) from error


class _Watched(io.BufferedReader):
    def __init__(self, path: Path, report: Report) -> None:
        super().__init__(io.FileIO(path))
        self._report = report

    def read(self, size: int | None = -1, /) -> bytes:
        checkpoint()
        self._report(len(data := super().read(size)))
        return data


@contextmanager
def _memory_errors() -> Iterator[None]:
    try:
        yield
    except zstandard.ZstdError as error:
        if "not enough memory" in str(error):
            raise MemoryError from error
        raise
